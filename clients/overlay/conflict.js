/** @import { Conflict, Die, Member, Scene, Session, Side } from "../types.js" */
import { dice } from "../pieces/dice.js";
import { h } from "../view/dom.js";
import { nameTag } from "../view/names.js";
import { actorOf, actorsOf, nameOf } from "../view/words.js";

const MOST_DICE = 7;
const MOST_IN_A_COLUMN = 3;

/** @param {Die[]} all */
const someDice = (all) => [
  dice(all.slice(0, MOST_DICE)),
  all.length > MOST_DICE && h("b.more", null, `+${all.length - MOST_DICE}`),
];

/**
 * @param {Session} session
 * @param {Scene} scene
 * @param {Member} member
 */
function memberRow(session, { conflict, surrenders }, { actorId, hand, surrendered }) {
  const burnout = actorOf(session, actorId)?.burnout.length;
  const roll = surrenders.find((surrender) => surrender.actorId === actorId)?.roll ?? [];
  const challenge = conflict?.challenge;
  const held = hand.filter(({ dieId }) => !challenge?.dice.some((die) => die.dieId === dieId));
  return h(
    "li.member",
    { key: actorId, class: { turn: actorId === (challenge?.targetId ?? conflict?.turnActorId), out: surrendered } },
    h(
      ".nameplate",
      null,
      h("span.one-line", null, nameTag(nameOf(session, actorId), actorsOf(session))),
      surrendered ? h("span.tag", null, "Surrendered") : !!burnout && h("span.tag.bad", null, `Burnout ${burnout}`),
    ),
    h(".member-dice", null, someDice(surrendered ? roll : held)),
  );
}

/**
 * @param {Session} session
 * @param {Scene} scene
 * @param {Side} side
 */
const sidePanel = (session, scene, { name, stakes, won, members }) =>
  h(
    "section.side",
    { class: { crowded: members.length > MOST_IN_A_COLUMN } },
    h(
      ".side-name",
      null,
      h("h2.label.one-line", { dir: "auto" }, name),
      won !== null && h(`span.tag.${won ? "good" : "bad"}`, null, won ? "Won" : "Lost"),
    ),
    h("p.side-stakes.clamped", { dir: "auto" }, stakes),
    h(
      "ul.members",
      null,
      members.map((member) => memberRow(session, scene, member)),
    ),
  );

/**
 * The open Challenge, or else how the last exchange went.
 * @param {Session} session
 * @param {Conflict} conflict
 */
function exchange(session, { challenge, lastExchange, turnActorId }) {
  const finished = challenge ? null : lastExchange;
  const opening = challenge ?? finished?.challenge;
  if (!opening || !turnActorId) return h(".exchange", null, h("b.versus", null, "vs"));

  /** @type {(label: string, actorId: string, put: Die[] | undefined) => import("../view/dom.js").Tag} */
  const half = (label, actorId, put) =>
    h(
      ".exchange-half",
      { class: { won: finished?.winnerId === actorId } },
      h("span.label.one-line", null, `${label} · ${nameOf(session, actorId)}`),
      h(".exchange-dice", null, put?.length ? someDice(put) : h("b.more", null, put ? "No dice" : "?")),
    );
  return h(
    ".exchange",
    null,
    half("Challenge", opening.actorId, opening.dice),
    half("Stand", opening.targetId, finished?.standDice),
  );
}

/**
 * @param {Session} session
 * @param {Scene} scene
 * @param {Conflict} conflict
 */
export function conflictTable(session, scene, conflict) {
  const [one, other] = conflict.sides.map((side) => sidePanel(session, scene, side));
  return h(".conflict.felt.railed", null, one, exchange(session, conflict), other);
}
