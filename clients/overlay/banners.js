/** @import { Move, MoveEvent } from "../types.js" */
import { dice } from "../pieces/dice.js";
import { h } from "../view/dom.js";
import { sentence } from "../view/words.js";

/** @typedef {"triumph" | "defeat" | "wonder"} Mood */
/** @typedef {{ key: string, title: string, mood: Mood, event: MoveEvent, lasts: number }} Banner */

/** @type {Record<string, [string, Mood] | undefined>} */
const HEADLINES = {
  SCENE_CLEARED: ["Cleared", "triumph"],
  STACK_CLEARED: ["Stack cleared", "triumph"],
  CONFLICT_WON: ["Stakes won", "triumph"],
  SAVE_MADE: ["Saved", "triumph"],
  ITEM_SPENT: ["Item spent", "wonder"],
  TEAM_FELTED: ["Felted", "defeat"],
  TEAM_RETREATED: ["Retreat", "defeat"],
  STACK_OVERRUN: ["Overrun", "defeat"],
  CHARACTER_DIED: ["Fallen", "defeat"],
  SURRENDERED: ["Surrender", "defeat"],
  EPIPHANY_KEPT: ["Epiphany", "wonder"],
  CLIFFHANGER_NARRATED: ["Cliffhanger", "wonder"],
};
const MOST_WAITING = 5;

/** @param {string} text */
const millisecondsToRead = (text) => Math.min(2500 + 35 * text.length, 12000);

/** The big moments, one at a time. Timers move the queue on, so a banner cannot wait for a frame that never comes. */
export class Banners {
  /** @type {Banner | undefined} */
  showing;
  /** @type {Banner[]} */
  #waiting = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    document.addEventListener("visibilitychange", () => this.clear());
  }

  /** @param {Move} move */
  announce(move) {
    if (document.hidden) return;
    for (const [place, event] of move.events.entries()) {
      if (event.kind === "UNDONE") this.clear();
      const headline = HEADLINES[event.kind];
      if (!headline) continue;
      const [title, mood] = headline;
      this.#waiting.push({ key: `${move.id} ${place}`, title, mood, event, lasts: millisecondsToRead(event.summary) });
    }
    this.#waiting = this.#waiting.slice(-MOST_WAITING);
    if (!this.showing && this.#waiting.length) this.#next();
  }

  clear() {
    this.#waiting = [];
    this.#next();
  }

  #next() {
    clearTimeout(this.#timer);
    this.showing = this.#waiting.shift();
    if (this.showing) this.#timer = setTimeout(() => this.#next(), this.showing.lasts);
    this.#changed();
  }
}

/** @param {Banner} banner */
export const banner = ({ key, title, mood, event, lasts }) =>
  h(
    `.banner.${mood}`,
    { key, style: { "--lasts": `${lasts}ms` } },
    h("h2", null, title),
    h(".banner-detail", null, event.dice.length > 0 && dice(event.dice), h("p.clamped", null, sentence(event.summary))),
  );
