/** @import { Move, Session } from "../types.js" */
import { h } from "../view/dom.js";
import { saysAnything } from "../view/struck.js";
import { handOnTurn } from "../view/turns.js";
import { marked } from "../view/undone.js";
import { actorOf } from "../view/words.js";
import { billing, portrait } from "./characters.js";
import { Queue } from "./queue.js";

/** @typedef {{ key: string, actorId: string | null, verb: string, text: string }} Words */
/** @typedef {Words & { version: number, lasts: number }} Line */

/** @type {Record<string, string | undefined>} The events whose text is part of the story, and how it is introduced. */
const VERBS = {
  NARRATED: "",
  QUESTION_ASKED: "asks",
  QUESTION_ANSWERED: "answers",
  COMPLICATION_RESOLVED: "resolves the complication",
  CHALLENGE_MADE: "challenges",
  STAND_TAKEN: "takes a Stand",
};
const LINE_WIDTH = 145; // In Latin letters. It fills two rows of the ticker.
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Extended_Pictographic}]/gu;
const MOST_WAITING = 30;
const MOST_REMEMBERED = 100;

/** @param {string} text */
const widthOf = (text) => text.length + (text.match(WIDE)?.length ?? 0);

/** Cuts a text into parts of about the same length that each fit the ticker, between words if it can. @param {string} text */
function parts(text) {
  const share = widthOf(text) / Math.ceil(widthOf(text) / LINE_WIDTH);
  const words = text.match(/\S{1,20}\s?/gu) ?? [];
  const made = [""];
  for (const word of words) {
    if (widthOf(made[made.length - 1]) >= share) made.push("");
    made[made.length - 1] += word;
  }
  return made.map((part, place) => `${place ? "…" : ""}${part.trim()}${place < made.length - 1 ? "…" : ""}`);
}

/** @param {Move} move @returns {Line[]} */
const linesOf = ({ id, version, events }) =>
  events.flatMap(({ kind, actorId, text: whole }, place) => {
    const verb = VERBS[kind];
    if (verb === undefined || !saysAnything(whole)) return [];
    const key = `${id} ${place}`;
    return parts(whole).map((text) => ({ key, version, actorId, verb, text, lasts: 4000 + 45 * widthOf(text) }));
  });

/** @param {Move} move */
const saysSomething = ({ events }) => events.some(({ kind, text }) => kind in VERBS && saysAnything(text));

/** What is said at the table, a line at a time. */
export class Ticker {
  /** @type {Move[]} The latest that said something, whether or not its time has come or it still stands. */
  #said = [];
  /** @type {Queue<Line>} */
  #queue;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#queue = new Queue(MOST_WAITING, changed);
  }

  /** The line that is being read. */
  get showing() {
    return this.#queue.showing;
  }

  /** The last line of the last thing said that still stands. */
  get latest() {
    const last = this.#said.filter(({ undone }) => !undone).at(-1);
    return last && linesOf(last).at(-1);
  }

  /**
   * @param {Move} move
   * @param {boolean} isNews
   */
  hear(move, isNews) {
    this.#said = marked([...this.#said, move])
      .filter(saysSomething)
      .slice(-MOST_REMEMBERED);
    this.#queue.correct(move);
    const putBack = this.#said.filter(({ version }) => move.putsBack.includes(version));
    if (isNews) this.#queue.add([...putBack, move].flatMap(linesOf));
  }

  /** @param {Move[]} moves Those up to now, which may include some that have been heard. */
  recall(moves) {
    this.#said = [];
    for (const move of moves) this.hear(move, false);
  }

  /** Skips whatever has not been read. */
  skip() {
    this.#queue.clear();
  }
}

/**
 * What the player on turn is attempting, in full, for when nobody has anything else to say.
 * @param {Session} session
 * @returns {Words | undefined}
 */
export function attemptOnTurn(session) {
  const bet = handOnTurn(session);
  if (!bet || !saysAnything(bet.description)) return undefined;
  return { key: bet.actorId, actorId: bet.actorId, verb: "attempts", text: parts(bet.description)[0] };
}

/**
 * @param {Session} session
 * @param {Words} words
 */
export function tickerLine(session, { key, actorId, verb, text }) {
  const actor = actorOf(session, actorId);
  const speaker = actor ? billing(actor) : actorId ? "Someone" : "The dealer";
  return h(
    ".ticker",
    { role: "status" },
    actor && portrait(actor),
    h(
      ".ticker-words",
      { key: `${key} ${text}` },
      h("span.label.one-line", null, h("bdi", null, speaker), ` ${verb}`),
      h("p.clamped", { dir: "auto" }, text),
    ),
  );
}
