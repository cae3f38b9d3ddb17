// A ready-made character, as the invite, a blank sheet and the Prepare tab show one.
/** @import { ReadyCharacter } from "../types.js" */
import { h } from "../view/dom.js";
import { titled } from "../view/words.js";

/** Their best ratings first, and then their traits. @param {ReadyCharacter} character */
const strengths = ({ ratings, traits }) => [
  ...ratings.toSorted((a, b) => b.rank - a.rank).map(({ rating, rank }) => `${titled(rating)} ${rank}`),
  ...traits.map(({ name }) => name),
];

/** It holds no blocks, so that it can be the face of a button. @param {ReadyCharacter} character */
export const readyCharacter = (character) =>
  h(
    "span.ready-character",
    null,
    h("b", { dir: "auto" }, character.name),
    h("span.written", { dir: "auto" }, character.summary),
    h("small", { dir: "auto" }, strengths(character).join(" · ")),
  );
