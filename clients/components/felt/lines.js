// The story's words on the felt: the premise, and then whatever the dealer last narrated.
/** @import { Move } from "../../types.js" */
/** @import { View } from "../view.js" */
import { h } from "../../view/dom.js";
import { storyOf } from "../../view/words.js";
import { unfolder } from "../folds.js";
import { endingOf } from "../moves/adventure.js";

const PLAY_MOVES_ON = ["DEAL", "REPORT_OUTCOMES", "SETTLE_ACTION", "MAKE_CHALLENGE"];
const WORTH_FOLDING = 160; // About what three lines of a phone hold.

/** @param {Move} move */
const narratedIn = (move) =>
  storyOf(move).flatMap(({ kind, actorId, text }) => (kind === "NARRATED" && !actorId && !move.struck && text) || []);

/** @param {Move} move */
const opensAScene = (move) => storyOf(move).some(({ kind }) => kind === "SCENE_OPENED");

/**
 * The dealer's latest narration, until play moves on. It is `framing` if it opens a scene or follows its end.
 * @param {View} view
 */
export function latestLines({ log, session }) {
  const move = log.moves.findLast(
    (move) => narratedIn(move).length || opensAScene(move) || (move.inStory && PLAY_MOVES_ON.includes(move.name)),
  );
  const texts = move ? narratedIn(move) : [];
  if (!move || !texts.length) return null;
  // A scene with no stakes is won as it opens, and its lines have still to be read.
  const wonAtOnce = move.events.some(({ kind }) => kind === "SCENE_CLEARED");
  if (session.scene?.outcome && opensAScene(move) && !wonAtOnce) return null;
  return { id: move.id, texts, framing: opensAScene(move) || Boolean(session.scene?.outcome) };
}

/** Whether the dealer has still to say these words, which were written ahead. @param {View} view @param {string} text */
function isScripted({ session: { preparation } }, text) {
  const { onTable: plan, outline } = preparation ?? {};
  return [outline?.premise, plan?.readAloud, plan?.readIfWon, plan?.readIfLost].includes(text);
}

/** @param {View} view @param {string} key @param {string[]} texts @param {boolean} [inTheWay] */
function passage(view, key, texts, inTheWay) {
  const aloud = texts.some((text) => isScripted(view, text));
  const foldable = inTheWay && !aloud && texts.join("").length > WORTH_FOLDING;
  const folded = foldable && !view.screen.unfolded.has(key);
  return h(
    "figure.lines",
    { key, class: { folded } },
    aloud && h("figcaption.marks", null, "Read this aloud"),
    h("blockquote.written", { dir: "auto" }, texts.join("\n\n")),
    foldable && unfolder(view, key, "more", folded ? "Read it all" : "Less"),
  );
}

/** @param {View} view */
export const premise = (view) => view.session.premise && passage(view, "premise", [view.session.premise]);

/** @param {View} view @param {boolean} [awaited] Whether the table waits for this screen. A phone then folds them. */
export function lines(view, awaited) {
  const latest = latestLines(view);
  return latest && passage(view, `lines ${latest.id}`, latest.texts, awaited && !endingOf(view));
}
