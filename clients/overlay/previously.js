/** @import { Player, Recap, Scene, Session } from "../types.js" */
import { h } from "../view/dom.js";
import { count, outcomeOf } from "../view/words.js";
import { billing, face } from "./characters.js";
import { stackList } from "./scene.js";

const MOST_SCENES = 5;
const MOST_STACKS = 3;

/** @param {Scene} scene */
function sceneRow(scene) {
  const good = scene.outcome === "WON";
  const bad = scene.outcome === "FELTED" || scene.outcome === "RETREATED";
  return h(
    "li",
    { key: scene.id },
    h("span.one-line", { dir: "auto" }, scene.title),
    h("span.tag.one-line", { class: { good, bad } }, scene.outcome ? outcomeOf(scene) : "Unfinished"),
  );
}

/**
 * @param {Session} session
 * @param {Player} player
 */
const castMember = (session, player) =>
  h(
    "li",
    { key: player.id },
    face(session, player),
    h("b.clamped", { dir: "auto" }, billing(player)),
    player.status === "DEAD" && h("span.tag", null, "Fallen"),
  );

/**
 * Where the story stands, for the start of a stream.
 * @param {Session} session
 * @param {Recap} recap
 */
export function previously(session, { playSession, scenes }) {
  const earlier = scenes.length - MOST_SCENES;
  // The dealer may open a cliffhanger's sequel before the stream starts.
  const takenUp = session.scene && session.scene.playSession > playSession ? session.scene.follows : null;
  const hanging = takenUp ?? session.openCliffhangers.filter(({ text }) => text).at(-1);
  // The stacks belong here whatever kind of scene is on the table.
  const stacks = stackList({ ...session, scene: null }, hanging ? MOST_STACKS - 1 : MOST_STACKS);
  return h(
    ".previously.felt.railed",
    null,
    h(
      "header",
      null,
      h("span.label", null, session.scene ? `Previously · Evening ${playSession}` : "The story begins"),
      h("h1.one-line", { dir: "auto" }, session.name),
    ),
    h(
      ".previously-story",
      null,
      scenes.length > 0 &&
        h(
          "section",
          null,
          h("h2.label", null, earlier > 0 ? `After ${count(earlier, "earlier scene")}` : "What happened"),
          h("ul.previously-scenes", null, scenes.slice(-MOST_SCENES).map(sceneRow)),
        ),
      (hanging || stacks) &&
        h(
          "section",
          null,
          hanging && [
            h("h2.label", null, "Left hanging"),
            h("p.hanging.clamped", { dir: "auto" }, `“${hanging.text}”`),
          ],
          stacks && [h("h2.label", null, "The stacks"), stacks],
        ),
    ),
    h(
      "ul.cast",
      { style: { "--columns": session.players.length } },
      session.players.map((player) => castMember(session, player)),
    ),
  );
}
