// What a player can do about a failure: make a save, or spend an item.
/** @import { Actor, Bet, Player, Rating } from "../../types.js" */
/** @import { FormOf, Offer, View } from "../view.js" */
import { h } from "../../view/dom.js";
import { mostToPay, saveFor } from "../../view/ratings.js";
import { asPlayer, betOf, betsOf, cardsAreOut, team } from "../../view/reading.js";
import { nameOf, spoken, titled } from "../../view/words.js";
import { hint, named, row, select, sendButton } from "../forms/fields.js";
import { always, narration, theAction, theScene } from "./common.js";

/** Whether anyone could save one of the open bets, were it lost. @param {View} view */
export const maySave = (view) =>
  view.session.scene?.kind === "WAGER" &&
  betsOf(view).some((bet) => team(view).some((player) => mostToPay(player, bet)));

/** @param {View} view */
export const theComplication = ({ session: { scene } }) =>
  scene?.complication?.resolved === false ? scene.complication.id : undefined;

/** Whether the complication of the last action is still to be faced, as it is until the next deal or the ending. @param {View} view */
export const complicationLooms = (view) =>
  Boolean(theComplication(view)) && !(view.session.atFinale && view.session.ending) && !cardsAreOut(view);

/** @param {View} view @param {Bet} bet */
const savedName = ({ session, me }, { actorId }) => (actorId === me.playerId ? "yourself" : nameOf(session, actorId));

/** @param {FormOf<"makeSave">} form @param {View} view @param {Player} saver @param {Bet} bet @param {Rating} rating */
function save(form, view, saver, bet, rating) {
  const { kind, rank } = saveFor(saver, rating);
  const prices = Array.from({ length: mostToPay(saver, bet) }, (_, less) => less + 1);
  const trouble = view.session.scene?.position === "UNSAFE" ? "only a minor complication" : "no complication";
  const whom = h("small", null, ` to save ${savedName(view, bet)}`);
  return [
    hint(
      `The bet used ${titled(rating)}, which comes under ${titled(kind)}. ${titled(kind)} ${rank} allows a save of up to ${prices.length} effort. `,
      `The bet stays lost, but the stakes fall by what is paid, and this loss raises ${trouble}.`,
    ),
    narration(form, "How"),
    row(prices.map((chips) => sendButton(form, [`Pay ${chips}`, whom], { chips }))),
  ];
}

/** One for each lost bet that this actor could save, their own first. @param {View} view @param {Actor} actor @returns {Offer[]} */
export function saveOffers(view, actor) {
  if (!actor.legalMoves.includes("MAKE_SAVE")) return [];
  const saver = asPlayer(actor);
  /** @param {Bet | undefined} bet */
  const savable = (bet) => bet?.outcome === "LOSS" && mostToPay(saver, bet) > 0;
  const isOwn = (/** @type {Bet} */ { actorId }) => Number(actorId === actor.id);
  const bets = betsOf(view).toSorted((a, b) => isOwn(b) - isOwn(a));
  return bets.flatMap((bet) => {
    const { actorId, rating } = bet;
    if (!rating || !savable(bet)) return [];
    return {
      move: "makeSave",
      owner: actorId,
      about: (now) => (savable(betOf(now, actorId)) ? theAction(now) : undefined),
      label: `Make a save for ${savedName(view, bet)}`,
      input: { forActorId: actorId },
      leads: always,
      fields: (form, now) => save(form, now, saver, bet, rating),
      submit: false,
      // That one's form has gone, and this one has slid under a finger that was on its way to it.
      warning(now) {
        const other = betsOf(now).find(({ save }) => save && save.actorId !== actor.id);
        return (
          other && `${nameOf(now.session, other.actorId)} has been saved. This is for ${nameOf(now.session, actorId)}.`
        );
      },
    };
  });
}

/** @param {FormOf<"spendItem">} form @param {Actor} actor @param {string} effect */
const spending = (form, actor, effect) => [
  select(form, "itemId", "Item", named(asPlayer(actor).items.filter(({ spent }) => !spent)), null),
  hint(`${effect} The item stays spent until a rest makes it ready.`),
  narration(form, "How it helps"),
];

/** @type {Offer} */
export const PREVENT = {
  move: "spendItem",
  key: "prevent",
  about: theComplication,
  label: "Spend an item",
  input: { use: "PREVENT_COMPLICATION" },
  useful: theComplication,
  leads: complicationLooms,
  fields(form, { session: { scene } }, actor) {
    const { severity = "", suggestion } = scene?.complication ?? {};
    return spending(form, actor, `This prevents a ${spoken(severity)} complication. ${suggestion ?? ""}`);
  },
  submit: "Prevent the complication",
};

/** @type {Offer} */
export const MAKE_SAFE = {
  move: "spendItem",
  key: "safe",
  about: theScene,
  label: "Make it safe with an item",
  input: { use: "MAKE_SAFE" },
  useful: (view) =>
    view.session.scene?.status === "ACTIVE" && view.session.scene.position === "UNSAFE" && !cardsAreOut(view),
  fields: (form, _view, actor) => spending(form, actor, "The next action is safe, for everyone who bets on it."),
  submit: "Spend it",
};
