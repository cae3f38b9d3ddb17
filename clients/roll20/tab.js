// The panel's side of content.js. Extension messages cannot be read or forged by the page.
/** @import { Answers, Question } from "./messages.js" */

const ASK_EVERY_MS = 250;

/**
 * @template {Question} Asked
 * @param {Asked} question
 * @returns {Promise<Answers[Asked["ask"]]>}
 */
async function ask(question) {
  const tab = await chrome.tabs.getCurrent();
  return chrome.tabs.sendMessage(Number(tab?.id), question, { frameId: 0 });
}

/** The id of the campaign in this tab, once it has loaded. */
export async function campaignId() {
  for (;;) {
    const id = await ask({ ask: "campaign" });
    if (id) return id;
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
}

/** @param {string} line */
export async function postInChat(line) {
  if (!(await ask({ ask: "post", line }))) throw new Error("Roll20's chat box is not in this window.");
}

/** Shows on the frame's bar that something is wrong, since the panel may be folded. @param {boolean} troubled */
export const markFrame = (troubled) => ask({ ask: "mark", troubled });
