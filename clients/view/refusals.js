// The service words its refusals for programs too. These are the words for a person at a table.
import { messageOf, Refusal } from "../client/refusal.js";

const FOR_PROGRAMS = /`|\bversion \d|idempotency|[a-z]_[0-9a-f]{6}|\b[A-Z]+_[A-Z]+\b/;
const QUOTED_OR_TERM = /“[^”]*”|\b(token|session)(?=s?\b)/g;
const SENTENCES = /(?:“[^”]*”|`[^`]*`|[^.!?]|[.!?](?=\S))+[.!?]?/g;

/** @type {Record<string, string>} What to say in place of a sentence that is left out. */
const ADVICE = {
  NOT_FOUND: "That is no longer at the table. Choose again.",
  UNAUTHENTICATED: "This link does not work. Ask the dealer for a new one.",
  UNAVAILABLE: "Try again in a moment. Nothing will be done twice.",
  VERSION_CONFLICT: "Someone else moved first. Look again.",
};

/** @param {unknown} error */
export function plainWords(error) {
  if (!(error instanceof Refusal)) return messageOf(error);
  const sentences = error.message.replace(/^`[^`]*`/, "This").match(SENTENCES) ?? [];
  if (!sentences.some((sentence) => FOR_PROGRAMS.test(sentence))) return inOurTerms(sentences.join(""));
  const kept = error.code === "NOT_FOUND" ? [] : sentences.filter((sentence) => !FOR_PROGRAMS.test(sentence));
  return inOurTerms(`${kept.join("")} ${ADVICE[error.code] ?? "Look over the form, and try again."}`.trim());
}

/** @param {string} text */
const inOurTerms = (text) =>
  text.replace(QUOTED_OR_TERM, (found, term) => (term ? (term === "token" ? "link" : "table") : found));
