/** @import { Move } from "../types.js" */
/** @import { ChatLevel } from "../view/chat-levels.js" */
import { storyAt } from "../view/chat-levels.js";
import { titled } from "../view/words.js";

// Every roll, attribute, ability, query, template, link, macro, entity and style needs one of these.
const ACTIVE = /[[\]{}@%#&*`<>\\=]|(?<=:)\/\//g;
const FULL_WIDTH = 0xfee0;

/**
 * Text that Roll20 only shows. It decodes entities and reads them again, so look-alikes stand in instead.
 * @param {string} text
 */
const inert = (text) =>
  text
    .replace(/\s+/g, " ")
    .replace(ACTIVE, (marks) => String.fromCharCode(...[...marks].map((mark) => mark.charCodeAt(0) + FULL_WIDTH)));

/**
 * A move as one message in the default template, or null if it is no part of the story at this level.
 * @param {Move} move
 * @param {ChatLevel} level
 */
export function chatLine(move, level) {
  const rows = storyAt(move, level).map(({ kind, summary }, place, story) => {
    // A row replaces any earlier one with the same label.
    const earlier = story.slice(0, place).filter((event) => event.kind === kind).length;
    return `{{${titled(kind)}${earlier ? ` (${earlier + 1})` : ""}=${inert(summary)}}}`;
  });
  return rows.length ? `&{template:default} {{name=Stakehouse}} ${rows.join(" ")}` : null;
}
