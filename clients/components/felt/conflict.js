/** @import { Conflict, Die, Member, Scene } from "../../types.js" */
/** @import { View } from "../view.js" */
import { dice } from "../../pieces/dice.js";
import { h } from "../../view/dom.js";
import { nameTag } from "../../view/names.js";
import { actorOf, actorsOf, nameOf, percent } from "../../view/words.js";
import { brief } from "../folds.js";
import { heldBack } from "../moves/common.js";
import { portrait } from "../portrait.js";
import { epiphanies } from "./seats.js";

/** @param {string} label @param {Die[]} pieces @param {string} [look] */
const tray = (label, pieces, look = "") =>
  pieces.length > 0 && h(`.tray${look}`, null, h("small", null, label), dice(pieces));

/** @param {View} view @param {Scene} scene @param {Member} member */
function member(view, scene, { actorId, playedById, surrendered }) {
  const { session, me } = view;
  const actor = actorOf(session, actorId);
  const character = session.players.find(({ id }) => id === actorId)?.character;
  const { challenge, turnActorId } = scene.conflict ?? {};
  const roll = scene.surrenders.find((surrender) => surrender.actorId === actorId)?.roll ?? [];
  return h(
    "li.plate.member",
    {
      key: actorId,
      class: {
        own: playedById && playedById === me.playerId,
        due: (challenge?.targetId ?? turnActorId) === actorId,
        absent: surrendered,
      },
    },
    h(
      ".standing",
      null,
      portrait(view, actor),
      h(
        ".who",
        null,
        h("b", null, nameTag(nameOf(session, actorId), actorsOf(session))),
        character && h("small", { title: character, dir: "auto" }, character),
        playedById !== actorId &&
          h("small.played-by", null, `played by ${playedById ? nameOf(session, playedById) : "the dealer"}`),
      ),
    ),
    !surrendered && tray("Hand", heldBack(view, actorId)),
    actor && tray(`Burnout · ${percent(actor.epiphanyChance)} epiphany`, actor.burnout, ".burnout"),
    tray("Burnout roll", roll),
    h(".tags", null, surrendered && h("b.tag.bad", null, "Surrendered"), actor && epiphanies(actor)),
  );
}

/** @param {View} view @param {Conflict} conflict */
function exchange(view, { challenge, lastExchange, turnActorId }) {
  const { session } = view;
  if (challenge) {
    return h(
      ".exchange",
      null,
      h("b", null, `${nameOf(session, challenge.actorId)} challenges ${nameOf(session, challenge.targetId)}`),
      dice(challenge.dice),
      challenge.narration && h("i.written", null, brief(view, challenge.narration)),
    );
  }
  return (
    lastExchange &&
    turnActorId &&
    h(
      ".exchange.past",
      null,
      h("b", null, `${nameOf(session, lastExchange.winnerId)} won the exchange`),
      h(
        "span",
        null,
        dice(lastExchange.challenge.dice),
        " against ",
        lastExchange.standDice.length ? dice(lastExchange.standDice) : "no dice",
      ),
    )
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
        { class: { won: side.won, crowded: side.members.length > 3 } },
        h("h3", null, h("bdi", null, side.name), side.won && h("b.tag.gold", null, "Won")),
        h("p.goal.written", { dir: "auto" }, brief(view, side.stakes)),
        h(
          "ul",
          null,
          side.members.map((each) => member(view, scene, each)),
        ),
      ),
    ),
  ),
  exchange(view, conflict),
];
