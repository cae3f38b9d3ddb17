// What the panel needs from Roll20's page. It never sees a token.
/** @import { Answers, Question } from "./messages.js" */

/**
 * Sends a line as the user would, and leaves their draft, caret, focus and speaker as they were.
 * @param {string} line
 */
function post(line) {
  // The page replaces these, so they are never kept.
  const box = document.querySelector("#textchat-input textarea");
  const send = document.querySelector("#textchat-input button");
  const speakers = document.querySelector("#speakingas");
  if (!(box instanceof HTMLTextAreaElement && send instanceof HTMLElement)) return false;

  const { value, selectionStart, selectionEnd, selectionDirection, scrollTop, inert } = box;
  const speaker = speakers instanceof HTMLSelectElement ? speakers : { selectedIndex: 0 };
  const { selectedIndex } = speaker;
  speaker.selectedIndex = 0; // The user, rather than a character whom a GM has yet to reveal.
  box.inert = document.activeElement !== box; // Or sending could take the keyboard from whatever has it.
  box.value = line;
  send.click();
  Object.assign(box, { value, inert, scrollTop });
  box.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
  speaker.selectedIndex = selectedIndex;
  return true;
}

/** @param {Question} question @returns {Answers[keyof Answers]} */
function answerTo(question) {
  if (question.ask === "post") return post(question.line);
  if (question.ask === "campaign") return document.documentElement.dataset.stakehouseCampaign ?? null;
  document.querySelector("#stakehouse")?.toggleAttribute("data-troubled", question.troubled);
  return null;
}

chrome.runtime.onMessage.addListener((question, _, answer) => answer(answerTo(question)));
