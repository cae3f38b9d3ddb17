import { readToken } from "../client/links.js";

const LAYOUTS = ["full", "lower-third", "stakes"];
const THEMES = ["felt", "midnight", "parchment"];

/**
 * What a link's fragment asks for. A mistyped option falls back to its default, since the overlay may be on air.
 * @param {string} fragment
 */
export function readOptions(fragment) {
  const given = new URLSearchParams(fragment.replace(/^#/, ""));
  const text = (/** @type {string} */ name) =>
    given
      .get(name)
      ?.replace(/\\|[\s.,!?)>]+$/g, "")
      .trim() ?? "";
  /** @type {(name: string, choices: string[]) => string} */
  const oneOf = (name, choices) => choices.find((choice) => choice === text(name).toLowerCase()) ?? choices[0];
  const scale = Number.parseFloat(text("scale").replace(",", "."));
  return {
    token: readToken(text("token")) ?? "",
    layout: oneOf("layout", LAYOUTS),
    theme: oneOf("theme", THEMES),
    scale: scale > 0 ? Math.min(Math.max(scale, 0.5), 2) : 1,
  };
}
