// An evening's scenes: how each ended, what it left hanging, and its moves.
/** @import { Cliffhanger, Move, PlayerStatistics, Recap, Scene } from "../../types.js" */
/** @import { View } from "../view.js" */
import { h } from "../../view/dom.js";
import { actorOf, cliffhangerTitle, outcomeOf, titleIn } from "../../view/words.js";
import { brief, fold } from "../folds.js";
import { hint } from "../forms/fields.js";
import { told } from "../panels/log.js";

/** It stands in for a reading, which is tried again until it arrives. */
export const onItsWay = () => hint("Loading… If the connection is down, this comes once it is back.");

/** @param {Move} move */
const opening = ({ events }) => events.findIndex(({ kind }) => kind === "SCENE_OPENED");

/** What a move tells before it opens a scene belongs to the last one. @param {View} view @param {Scene} scene */
async function readMoves({ client }, scene) {
  /** @type {Move[]} */
  const moves = [];
  for (let more = true; more; ) {
    const page = await client.read(`log?sceneId=${scene.id}&first=200&after=${moves.at(-1)?.id ?? ""}`);
    moves.push(...page.nodes);
    more = page.pageInfo.hasNextPage;
  }
  const [first, ...rest] = moves;
  const { nodes: next } = await client.read(`log?first=1&after=${moves.at(-1)?.id}`);
  return [
    { ...first, events: first.events.slice(opening(first)) },
    ...rest,
    ...next
      .filter((move) => opening(move) > 0)
      .map((move) => ({ ...move, events: move.events.slice(0, opening(move)) })),
  ];
}

/** Those that stand, and belong to this evening. @param {View} view @param {Recap} recap @param {Scene} scene */
function movesOf(view, recap, scene) {
  const moves = view.fetched(`moves ${scene.id}`, view.session.cursor, () => readMoves(view, scene));
  if (!moves) return onItsWay();
  // A move's own `playSession` may name an evening whose beginning was taken back.
  let evening = scene.playSession;
  const standing = moves.filter(({ name, undone }) => {
    if (undone || name === "UNDO") return false;
    if (name === "BEGIN_PLAY_SESSION") evening++;
    return evening === recap.playSession;
  });
  return h("ol.scene-moves", null, told(view, standing));
}

/** How a scene stood when the evening ended, or stands tonight. @param {View} view @param {Recap} recap @param {Scene} scene */
export const outcomeIn = ({ session }, recap, scene) =>
  !scene.outcome && recap.playSession < session.playSession ? "Unfinished" : outcomeOf(scene);

/** By the name that the evening's card and chart use. @param {View} view @param {PlayerStatistics[]} players @param {Cliffhanger} cliffhanger */
function whose({ session }, players, cliffhanger) {
  const { narratorId, narratorName } = cliffhanger;
  const player = players.find(({ playerId }) => playerId === narratorId);
  return cliffhangerTitle(cliffhanger, player?.name ?? narratorName ?? actorOf(session, narratorId)?.name);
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

/** @param {View} view @param {Recap} recap @param {PlayerStatistics[]} players @param {Scene} scene */
const leftHanging = (view, recap, players, { cliffhanger }) =>
  cliffhanger?.text &&
  h(
    "blockquote",
    null,
    h("small", null, whose(view, players, cliffhanger)),
    h("p.written", null, brief(view, cliffhanger.text)),
    cliffhanger.twist && h("p.written", null, h("small", null, "The twist: "), brief(view, cliffhanger.twist)),
    sequelOf(view, recap, cliffhanger),
  );

/** Its ending belongs to its own evening. @param {View} view @param {Recap} recap @param {PlayerStatistics[]} players @param {Scene} scene */
const toldLate = (view, recap, players, scene) =>
  h(
    "li",
    { key: scene.id },
    h("p.aim", null, "After ", h("bdi", null, `“${scene.title}”`), `, which ended in evening ${scene.lastPlaySession}`),
    leftHanging(view, recap, players, scene),
  );

/** @param {View} view @param {Recap} recap @param {PlayerStatistics[]} players @param {Scene} scene */
function sceneItem(view, recap, players, scene) {
  const { id, number, goal, follows, conflict, firstVersion } = scene;
  const won = conflict?.sides.find((side) => side.won);
  const aim = won?.stakes ?? goal;
  return h(
    "li",
    { key: id },
    h(
      "header",
      null,
      h("h4", null, h("small", null, number), h("bdi", null, titleIn(scene, recap.playSession))),
      h(
        "b",
        { class: { bad: ["RETREATED", "FELTED", "SURRENDERED"].includes(scene.outcome ?? "") && !won } },
        outcomeIn(view, recap, scene),
      ),
    ),
    aim && h("p.aim.written", { dir: "auto" }, brief(view, aim)),
    follows?.text && h("p.written", null, h("small", null, "It takes up: "), brief(view, follows.text)),
    leftHanging(view, recap, players, scene),
    firstVersion && fold(view, `moves ${id}`, "Its moves", () => movesOf(view, recap, scene)),
  );
}

/** @param {View} view @param {Recap} recap @param {PlayerStatistics[]} players That evening's. */
export const sceneList = (view, recap, players) =>
  recap.scenes.length || recap.lateCliffhangerScene
    ? h(
        "ol.story-scenes",
        { "aria-label": "Scenes" },
        recap.lateCliffhangerScene && toldLate(view, recap, players, recap.lateCliffhangerScene),
        recap.scenes.map((scene) => sceneItem(view, recap, players, scene)),
      )
    : hint(recap.playSession < view.session.playSession ? "No scene was played." : "No scene has been played yet.");
