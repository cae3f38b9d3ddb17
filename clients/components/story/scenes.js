// An evening's scenes: how each ended, what it left hanging, and its moves.
/** @import { Cliffhanger, Move, Recap, Scene } from "../../types.js" */
/** @import { View } from "../view.js" */
import { h } from "../../view/dom.js";
import { nameOf, outcomeOf } from "../../view/words.js";
import { brief, fold } from "../folds.js";
import { hint } from "../forms/fields.js";
import { told } from "../panels/log.js";

/** @param {View} view @param {Scene} scene */
async function readMoves({ client }, scene) {
  /** @type {Move[]} */
  const moves = [];
  for (let more = true; more; ) {
    const page = await client.read(`log?sceneId=${scene.id}&first=200&after=${moves.at(-1)?.id ?? ""}`);
    moves.push(...page.nodes);
    more = page.pageInfo.hasNextPage;
  }
  return moves;
}

/** @param {View} view @param {Scene} scene */
function movesOf(view, scene) {
  const { session } = view;
  const tag = scene.id === session.scene?.id ? session.cursor : "past";
  const moves = view.fetched(`moves ${scene.id}`, tag, () => readMoves(view, scene));
  return h(
    "ol.scene-moves",
    null,
    told((moves ?? []).filter(({ playSession }) => (playSession ?? 0) <= scene.lastPlaySession)),
  );
}

/** @param {View} view @param {Recap} recap @param {Cliffhanger} cliffhanger */
function sequelOf(view, { playSession, scenes, sequels, openCliffhangers }, { id }) {
  const sequel = [...scenes, ...sequels].find(({ follows }) => follows?.id === id);
  if (!sequel) return openCliffhangers.some((open) => open.id === id) && h("small", null, "Still hanging");
  const words = ["Taken up in scene ", sequel.number, ", ", h("bdi", null, sequel.title)];
  if (sequel.playSession === playSession) return h("small", null, words);
  function onclick() {
    view.screen.evening = sequel?.playSession ?? null;
    view.redraw();
  }
  return h("button.more", { onclick }, words, ` (evening ${sequel.playSession})`);
}

/** @param {View} view @param {Recap} recap @param {Scene} scene */
function sceneItem(view, recap, scene) {
  const { id, number, title, goal, follows, cliffhanger, conflict, firstVersion } = scene;
  const won = conflict?.sides.find((side) => side.won);
  const aim = won?.stakes ?? goal;
  return h(
    "li",
    { key: id },
    h(
      "header",
      null,
      h("h4", null, h("small", null, number), h("bdi", null, title)),
      h(
        "b",
        { class: { bad: ["RETREATED", "FELTED", "SURRENDERED"].includes(scene.outcome ?? "") && !won } },
        outcomeOf(scene),
      ),
    ),
    aim && h("p.aim.written", { dir: "auto" }, brief(view, aim)),
    follows?.text && h("p.written", null, h("small", null, "It takes up: "), brief(view, follows.text)),
    cliffhanger?.text &&
      h(
        "blockquote",
        null,
        h("small", null, `${nameOf(view.session, cliffhanger.narratorId)}'s cliffhanger`),
        h("p.written", null, brief(view, cliffhanger.text)),
        cliffhanger.twist && h("p.written", null, h("small", null, "The twist: "), brief(view, cliffhanger.twist)),
        sequelOf(view, recap, cliffhanger),
      ),
    firstVersion && fold(view, `moves ${id}`, "Its moves", () => movesOf(view, scene)),
  );
}

/** @param {View} view @param {Recap} recap */
export const sceneList = (view, recap) =>
  recap.scenes.length
    ? h(
        "ol.story-scenes",
        { "aria-label": "Scenes" },
        recap.scenes.map((scene) => sceneItem(view, recap, scene)),
      )
    : hint(recap.playSession < view.session.playSession ? "No scene was played." : "No scene has been played yet.");
