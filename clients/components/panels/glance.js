// The stakes, and one actor's pile and hand, in a line. It repeats the felt, which a phone cannot keep in view.
/** @import { Actor, Scene } from "../../types.js" */
/** @import { Child } from "../../view/dom.js" */
/** @import { View } from "../view.js" */
import { hand } from "../../pieces/cards.js";
import { dice } from "../../pieces/dice.js";
import { h } from "../../view/dom.js";
import { actorOf } from "../../view/words.js";
import { dealersCards } from "../felt/felt.js";
import { heldBack, playsWagers } from "../moves/common.js";

/** @param {string} name @param {string} label @param {Child} value */
const fact = (name, label, value) => h(`.fact.${name}`, null, h("small", null, label), h("b", null, value));

/** @param {View} view @param {Scene | null} scene @param {Actor | undefined} actor */
function wager(view, scene, actor) {
  const live = scene?.status === "ENDED" ? null : scene;
  const action = live?.action?.status === "SETTLED" || live?.action?.status === "CANCELLED" ? null : live?.action;
  const bet = action?.bets.find(({ actorId }) => actorId === actor?.id);
  const own = actor?.id === view.me.playerId;
  const dealers = action && dealersCards(action);
  return [
    live && live.stakes !== null && fact("at-stake", "Stakes", live.stakes),
    actor && "effort" in actor && fact("own-pile", own ? "Effort" : "Their effort", actor.effort),
    bet && fact("own-bet", "Bet", bet.chips),
    bet?.hand && h(".fact.own-hand", null, hand(bet.hand)),
    dealers &&
      h(
        ".fact.dealers-hand",
        null,
        h("small", null, "Dealer"),
        hand({ ...dealers, cards: dealers.cards.filter(Boolean) }),
      ),
  ];
}

/** @param {View} view */
export function glance(view) {
  const { session, screen, me } = view;
  const { scene } = session;
  const actor = actorOf(session, screen.actingFor ?? me.playerId);
  const side = scene?.conflict?.sides.find(({ members }) => members.some(({ actorId }) => actorId === actor?.id));
  const conflict = side &&
    scene?.status === "ACTIVE" && [
      h(".fact.at-stake.words", null, h("small", null, "At stake"), h("span", { dir: "auto" }, side.stakes)),
      h(".fact.own-hand", null, dice(heldBack(view, actor?.id))),
    ];
  return h(".glance", { "aria-hidden": true }, conflict || (playsWagers(view) && wager(view, scene, actor)));
}
