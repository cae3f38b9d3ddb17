/** @import { Conflict, Die, Member, Scene } from "../../types.js" */
/** @import { View } from "../view.js" */
import { byFace, dice } from "../../pieces/dice.js";
import { h } from "../../view/dom.js";
import { nameTag } from "../../view/names.js";
import { heldBack, matchingSets, playerById, surrenderOf } from "../../view/reading.js";
import { actorOnTurn } from "../../view/turns.js";
import { actorOf, actorsOf, nameOf, percent } from "../../view/words.js";
import { brief } from "../folds.js";
import { portrait } from "../portrait.js";
import { epiphanies } from "./seats.js";

/** @param {string} label @param {Die[]} pieces @param {string} [look] */
const tray = (label, pieces, look = "") =>
  pieces.length > 0 && h(`.tray${look}`, null, h("small", null, label), dice(pieces));

/** @param {View} view @param {string} actorId */
const named = ({ session }, actorId) => nameTag(nameOf(session, actorId), actorsOf(session));

/** @param {Die[]} pieces */
export const diceOrNone = (pieces) => (pieces.length ? dice(pieces) : h("i", null, "no dice"));

/** @param {View} view @param {Member} member */
function member(view, { actorId, playedById, surrendered }) {
  const { session, me } = view;
  const actor = actorOf(session, actorId);
  const own = playedById && playedById === me.playerId;
  const character = playerById(view, actorId)?.character;
  return h(
    "li.plate.member",
    {
      key: actorId,
      class: { own, due: actorOnTurn(session)?.id === actorId, absent: surrendered },
    },
    h(
      ".standing",
      null,
      portrait(view, actor),
      h(
        ".who",
        null,
        h("b", null, named(view, actorId)),
        character && h("small", { title: character, dir: "auto" }, character),
        playedById !== actorId &&
          h("small.played-by", null, `played by ${playedById ? nameOf(session, playedById) : "the dealer"}`),
      ),
    ),
    !surrendered && tray("Hand", byFace(heldBack(view, actorId))),
    actor && tray(`Burnout · ${percent(actor.epiphanyChance)} epiphany`, actor.burnout, ".burnout"),
    tray("Burnout roll", surrenderOf(view, actorId)?.roll ?? []),
    h(".tags", null, surrendered && h("b.tag.bad", null, "Surrendered, stakes lost"), actor && epiphanies(actor)),
  );
}

/** How the last exchange went, with the winner's dice first. @param {View} view @param {Conflict} conflict */
function lastExchange(view, { lastExchange: last }) {
  if (!last) return null;
  const { actorId, targetId, dice } = last.challenge;
  const [loserId, winning, losing] =
    last.winnerId === actorId ? [targetId, dice, last.standDice] : [actorId, last.standDice, dice];
  const tie = matchingSets(view) && winning.length === losing.length;
  return h(
    ".exchange.past",
    null,
    h("p", null, h("b", null, named(view, last.winnerId)), tie ? " wins a tie with " : " beat ", named(view, loserId)),
    h("span", null, diceOrNone(winning), h("small", null, tie ? "as many as" : "against"), diceOrNone(losing)),
  );
}

/** The latest surrender and what came of its roll, until there is another exchange. @param {View} view */
export function lastSurrender(view) {
  const last = view.session.scene?.surrenders.at(-1);
  const latest = view.log.moves.findLast(({ name, undone }) => !undone && ["SURRENDER", "TAKE_STAND"].includes(name));
  if (!last || latest?.name === "TAKE_STAND") return null;
  const result = last.roll.some(({ face }) => face === 1) ? "Epiphany earned" : "Epiphany missed";
  return h(
    ".exchange.surrendered",
    null,
    h("p", null, h("b", null, named(view, last.actorId)), " surrendered"),
    last.roll.length > 0 && h("span", null, h("small", null, result)),
  );
}

/** @param {View} view @param {Conflict} conflict */
function challenge(view, { challenge }) {
  if (!challenge) return null;
  const target = challenge.targetId === view.me.playerId ? "you" : named(view, challenge.targetId);
  return h(
    ".exchange.to-beat",
    null,
    h("p", null, named(view, challenge.actorId), " challenges ", target),
    h("span", null, diceOrNone(challenge.dice)),
  );
}

/** The last exchange and the open one. A phone has them in the bar, which stays in view. @param {View} view @param {Conflict} conflict */
export const exchanges = (view, conflict) => [
  lastSurrender(view) ?? lastExchange(view, conflict),
  challenge(view, conflict),
];

/** What was said with the latest Challenge or Stand. @param {View} view @param {Conflict} conflict */
function lastWords(view, { challenge, lastExchange: last }) {
  const [actorId, words] = challenge
    ? [challenge.actorId, challenge.narration]
    : [last?.challenge.targetId ?? null, last?.standNarration];
  return (
    words && h(".notice", null, h("p.written", null, h("b", null, nameOf(view.session, actorId)), brief(view, words)))
  );
}

/** @param {View} view @param {Scene} scene @param {Conflict} conflict */
export const conflict = (view, scene, conflict) => [
  h(
    ".sides",
    null,
    conflict.sides.map((side) =>
      h(
        ".side",
        { class: { crowded: side.members.length > 3 } },
        h("h3", null, h("bdi", null, side.name), side.won && h("b.tag.gold", null, "Won")),
        h("p.goal.written", { dir: "auto" }, brief(view, side.stakes)),
        h(
          "ul",
          null,
          side.members.map((each) => member(view, each)),
        ),
      ),
    ),
  ),
  scene.status === "ACTIVE" && [h(".exchanges", null, exchanges(view, conflict)), lastWords(view, conflict)],
];
