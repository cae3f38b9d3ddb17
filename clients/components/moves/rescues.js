// What a player can do about a failure: make a save, or spend an item.
/** @import { Actor, Bet } from "../../types.js" */
/** @import { Form } from "../forms/form.js" */
/** @import { Offer, View } from "../view.js" */
import { mostToPay, saveFor } from "../../view/ratings.js";
import { nameOf, titled } from "../../view/words.js";
import { choice, hint, named, select } from "../forms/fields.js";
import { always, asPlayer, narration, team, theAction, theScene } from "./common.js";

/** @param {View} view @returns {Bet[]} */
const betsOf = ({ session }) => session.scene?.action?.bets ?? [];

/** Whether anyone could save one of the open bets, were it lost. @param {View} view */
export const maySave = (view) =>
  view.session.scene?.kind === "WAGER" &&
  betsOf(view).some((bet) => team(view).some((player) => mostToPay(player, bet)));

/** Whether the complication of the last action is still to be faced. @param {View} view */
export const complicationLooms = ({ session: { scene } }) =>
  scene?.complication?.resolved === false && ["SETTLED", "CANCELLED"].includes(scene.action?.status ?? "");

/** @param {Form} form @param {View} view @param {Actor} actor */
function save(form, view, actor) {
  const saver = asPlayer(actor);
  const losses = betsOf(view).filter((bet) => bet.outcome === "LOSS" && mostToPay(saver, bet));
  /** @type {import("../forms/fields.js").Options} */
  const whose = losses.map(({ actorId }) => [actorId, nameOf(view.session, actorId)]);
  const who = select(form, "forActorId", "Whose loss", whose, saver.id);
  const bet = losses.find(({ actorId }) => actorId === form.input.forActorId);
  if (!bet?.rating) return who;
  const { kind, rank } = saveFor(saver, bet.rating);
  /** @type {import("../forms/fields.js").Options} */
  const prices = Array.from({ length: mostToPay(saver, bet) }, (_, less) => [less + 1, less + 1]);
  const trouble = view.session.scene?.position === "UNSAFE" ? "only a minor complication" : "no complication";
  return [
    hint(`The bet stays lost. The stakes fall by the effort that is paid, and this loss raises ${trouble}.`),
    who,
    choice(form.about(bet.actorId), "chips", `Effort to pay, with ${titled(kind)} ${rank}`, prices),
    narration(form, "How"),
  ];
}

/** @param {string} effect @returns {Offer["fields"]} */
const spending = (effect) => (form, _view, actor) => [
  hint(`${effect} The item stays spent until a rest makes it ready.`),
  select(form, "itemId", "Item", named(asPlayer(actor).items.filter(({ spent }) => !spent)), null),
  narration(form, "How it helps"),
];

/** @type {Offer[]} */
export const RESCUING = [
  {
    move: "makeSave",
    about: theAction,
    label: "Make a save",
    leads: always,
    fields: save,
    submit: ({ chips }) => (chips ? `Pay ${chips} effort` : "Pay"),
  },
  {
    move: "spendItem",
    key: "prevent",
    about: ({ session }) => session.scene?.complication?.id,
    label: "Spend an item",
    input: { use: "PREVENT_COMPLICATION" },
    useful: ({ session }) => session.scene?.complication?.resolved === false,
    leads: complicationLooms,
    fields: spending("This prevents the complication."),
    submit: "Prevent the complication",
  },
];

/** @type {Offer} */
export const MAKE_SAFE = {
  move: "spendItem",
  key: "safe",
  about: theScene,
  label: "Make it safe with an item",
  input: { use: "MAKE_SAFE" },
  useful: ({ session: { scene } }) =>
    scene?.status === "ACTIVE" &&
    scene.position === "UNSAFE" &&
    !["PLAYING", "REVEALED"].includes(scene.action?.status ?? ""),
  fields: spending("The next action is safe, for everyone who bets on it."),
  submit: "Spend it",
};
