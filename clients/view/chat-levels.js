// How much of a table's story goes to a chat.
/** @import { Move } from "../types.js" */
import { storyOf } from "./words.js";

/** @typedef {(typeof CHAT_LEVELS)[number]} ChatLevel */
export const CHAT_LEVELS = /** @type {const} */ (["all", "outcomes", "none"]);

// biome-ignore format: a subject to a line
const OUTCOMES = [
  "BET_WON", "BET_PUSHED", "BET_LOST",
  "SCENE_CLEARED", "SCENE_ENDED", "STACK_CLEARED", "STACK_OVERRUN", "TEAM_RETREATED", "TEAM_FELTED",
  "INJURED", "CHARACTER_DIED", "CHARACTER_REVIVED",
  "EXCHANGE_WON", "CONFLICT_WON", "SURRENDERED", "BURNOUT_ROLLED", "CLIFFHANGER_NARRATED",
  // Or an outcome that was taken back would stand in the chat.
  "UNDONE", "REDONE",
];

/** Whether a move settles something, and is not just a step on the way. @param {Move} move */
const isOutcome = (move) => move.events.some(({ kind }) => OUTCOMES.includes(kind));

/**
 * The events of a move that a chat gets. An outcome is told whole, with the cards and chips that explain it.
 * @param {Move} move
 * @param {ChatLevel} level
 */
export const storyAt = (move, level) =>
  level === "none" || (level === "outcomes" && !isOutcome(move)) ? [] : storyOf(move);
