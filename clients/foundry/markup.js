/**
 * HTML that reads as `text` and does nothing. Foundry's enrichers, and those that systems add, look for patterns such
 * as `[[1d6]]` or `@UUID[…]` within one text node, so each punctuation mark gets an element of its own.
 * @param {string} text
 */
export const inert = (text) =>
  text.replace(/[!-/:-@[-`{-~]/g, (mark) => `<span>&#${mark.charCodeAt(0)};</span>`).replaceAll("\n", "<br>");

/** @param {string} text */
export const paragraph = (text) => `<p>${inert(text)}</p>`;

/** What some HTML reads as, on one line. Nothing in it loads or runs. @param {string} html */
export function textOf(html) {
  const { body } = new DOMParser().parseFromString(html.replace(/<(br|p|li)\b/gi, " $&"), "text/html");
  return body.textContent ?? "";
}
