// Two players may have the same name, or long ones that start alike. A screen must still tell them apart.
/** @import { Session } from "../types.js" */
import { h } from "./dom.js";
import { lettersOf } from "./letters.js";

const ALWAYS_IN_VIEW = 6; // Letters of a name, in the narrowest place that shows one.
const VISIBLE = /[^\p{Z}\p{C}\p{M}\u115f\u1160\u2800\u3164\uffa0]/u;

/** A name as it is compared. @param {string} name */
export const folded = (name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim().replaceAll("’", "'");

/**
 * The same things, with a character's name or a number after any name that is not theirs alone.
 * @template {{ name: string, character?: string | null }} T
 * @param {T[]} things
 * @returns {T[]}
 */
export function toldApart(things) {
  const names = things.map(({ name }) => (VISIBLE.test(name) ? name : "Unnamed"));
  const keys = names.map(folded);
  return things.map((thing, place) => {
    const namesakes = things.filter((_, other) => keys[other] === keys[place]);
    if (namesakes.length === 1) return { ...thing, name: names[place] };
    const { character } = thing;
    const telling = character && namesakes.filter((other) => other.character === character).length === 1;
    return { ...thing, name: `${names[place]} (${telling ? character : namesakes.indexOf(thing) + 1})` };
  });
}

/** @type {WeakMap<Session, Session>} */
const worked = new WeakMap();

/** @param {Session} session @returns {Session} */
export function withDistinctNames(session) {
  const known = worked.get(session);
  if (known) return known;
  /** @type {any[]} */
  const actors = toldApart([...session.players, ...session.obstacles]);
  const seats = session.players.length;
  const stacks = toldApart(session.stacks);
  const distinct = { ...session, players: actors.slice(0, seats), obstacles: actors.slice(seats), stacks };
  worked.set(session, distinct);
  return distinct;
}

/**
 * A name on one line. Where it has to be cut short, the part that differs from its neighbours' stays in view.
 * @param {string} name
 * @param {{ name: string }[]} among
 */
export function nameTag(name, among) {
  // Finding letters is slow, and every drawing does this for every name.
  const alike = among.filter((other) => other.name !== name && other.name.startsWith(name.slice(0, ALWAYS_IN_VIEW)));
  const letters = alike.length ? lettersOf(name) : [];
  const shared = alike.map((other) => {
    const theirs = lettersOf(other.name);
    return [...letters, null].findIndex((letter, place) => letter !== theirs[place]);
  });
  const differs = Math.max(0, ...shared);
  if (differs < ALWAYS_IN_VIEW || differs === letters.length) {
    return h("span.name-tag", { dir: "auto" }, h("span", null, name));
  }
  const wordStart = letters.lastIndexOf(" ", differs);
  const cut = wordStart > 0 && differs - wordStart < ALWAYS_IN_VIEW - 2 ? wordStart : differs - 1;
  return h(
    "span.name-tag",
    { dir: "auto" },
    h("span.shared", null, letters.slice(0, cut).join("")),
    h("span.telling", null, letters.slice(cut).join("")),
  );
}
