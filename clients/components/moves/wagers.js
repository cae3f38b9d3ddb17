// A player's moves in the wager game, most pressing first.
/** @import { Actor, Injury, Player } from "../../types.js" */
/** @import { Options } from "../forms/fields.js" */
/** @import { FormOf, Offer, View } from "../view.js" */
import { pile } from "../../pieces/chips.js";
import { LEVELS, VITAL } from "../../pieces/figure.js";
import { h } from "../../view/dom.js";
import { nameTag } from "../../view/names.js";
import { isRated, ranked } from "../../view/ratings.js";
import { asPlayer, betOf, mendable, playsWagers, team } from "../../view/reading.js";
import { count, spoken, titled } from "../../view/words.js";
import { bodyPicker } from "../forms/body.js";
import { choice, hint, named, number, row, select, sendButton, text } from "../forms/fields.js";
import { endingOf } from "./adventure.js";
import { always, narration, theAction, theEvening, theScene } from "./common.js";
import { MAKE_SAFE, PREVENT } from "./rescues.js";

const RECOVERED_EFFORT = 3;
const USUAL_QUESTIONS = [
  "What could hurt us here?",
  "Where is what we came for?",
  "What common knowledge helps us?",
  "What rare knowledge helps us?",
  "What do we want of someone here?",
  "What are we after, in the end?",
];
/** @type {Options} */
const [HEALING, WORK] = [
  ["HEAL", "Healing"],
  ["WORK", "Other work"],
];

/** @param {Player | undefined} player @returns {Options} */
const hurtLimbs = (player) => mendable(player).map(({ limb, level }) => [limb, `${titled(limb)} (${spoken(level)})`]);

/** The limb nearest to being lost, and of those a vital one. @param {Player | undefined} player */
const worstHurt = (player) => mendable(player).sort((a, b) => danger(b) - danger(a))[0]?.limb;

/** @param {Injury} injury */
const danger = ({ limb, level }) => 2 * LEVELS.indexOf(level) + Number(VITAL.includes(limb));

/** @param {Player} player */
const spentItems = ({ items }) => items.filter(({ spent }) => spent);

/** Only at a table that has ratings. It starts on the character's best, as a bet with none cannot be saved. @param {FormOf<"placeBet">} form @param {View} view @param {Player} player */
function whichRating(form, view, player) {
  if (!team(view).some(isRated)) return null;
  const best = player.ratings.toSorted((a, b) => b.rank - a.rank);
  /** @type {Options} */
  const options = best.map(({ rating }) => [rating, ranked(player, rating)]);
  const field = select(
    form.about(`rated ${isRated(player)}`),
    "rating",
    "Rating that fits what you do",
    [...options, ["", "None"]],
    isRated(player) ? best[0].rating : "",
  );
  if (!form.input.rating) delete form.input.rating;
  return field;
}

/** The last answer is here too, as a phone may have scrolled the felt away. @param {FormOf<"askQuestion">} form @param {View} view @param {Actor} actor */
function question(form, { session }, actor) {
  const last = session.scene?.questions.findLast(({ actorId }) => actorId === actor.id);
  /** @type {Options} */
  const usual = USUAL_QUESTIONS.map((words) => [words, words]);
  const pick = select(form, "_usual", "Which question", [["", "One of my own"], ...usual]);
  const { _usual: value } = form.shown;
  const asked = value ? form.about(value) : form;
  return [
    last?.answer && h("blockquote", null, h("b", null, "The dealer answers: "), h("bdi", null, last.answer)),
    pick,
    text(asked, "text", "Your question", { value, required: true }),
    text(form, "proposedAnswer", "Suggest an answer (optional)"),
  ];
}

/** What a rest can do for this player, the most useful first. @param {View} view @param {Player} player @returns {Options} */
function benefits({ session }, player) {
  const recovered = Math.min(RECOVERED_EFFORT, session.houseRules.startingEffort - player.effort);
  /** @type {Options} */
  const options = [];
  if (recovered > 1) options.push(["RECOVER_EFFORT", `Recover ${recovered} effort`]);
  if (mendable(player).length) options.push(["MEND_LIMB", "Mend a limb"]);
  if (spentItems(player).length) options.push(["READY_ITEM", "Ready an item"]);
  return [...options, ["EXTRA_EFFORT", "Gain 1 effort"]];
}

/** @param {View} view @param {Actor} actor */
const theDeath = (view, actor) => (asPlayer(actor).status === "DEAD" ? theEvening(view) : undefined);

/** @type {Offer[]} */
export const WAGERING = [
  {
    move: "playHand",
    // With its size, so that two people who hit at once for one hand draw one card.
    about: (view, actor) => `${theAction(view)} ${betOf(view, actor.id)?.hand?.cards.length}`,
    label: "Play the hand",
    leads: always,
    submit: false,
    fields(form, { me, session }, actor) {
      const as = actor.id !== me.playerId && h("small.whose", null, " as ", nameTag(actor.name, session.players));
      return row(
        sendButton(form, ["Hit", as], { play: "HIT" }, { shortcut: "H" }),
        sendButton(form, ["Stand", as], { play: "STAND" }, { shortcut: "S" }),
      );
    },
  },
  PREVENT,
  {
    move: "placeBet",
    about: theScene,
    label: ({ session }) => (session.scene?.kind === "DOWNTIME" ? "Heal or work" : "Place a bet"),
    leads: ({ session, hosting }) => hosting || session.scene?.kind === "WAGER",
    fields(form, view, actor) {
      const { maxBet } = asPlayer(actor);
      const [chips, notes] = number(form, "chips", `Chips, up to ${maxBet}`, { value: 1, min: 1, max: maxBet });
      return [
        view.session.scene?.kind === "DOWNTIME" &&
          choice(
            form,
            "activity",
            "For",
            team(view).some((player) => mendable(player).length) ? [HEALING, WORK] : [WORK],
          ),
        h(
          ".row.wager",
          null,
          chips,
          h("button", { type: "button", onclick: () => form.set("chips", maxBet) }, "Max"),
          pile(Math.max(0, Math.min(8, Math.trunc(form.shown.chips) || 0))),
        ),
        notes,
        whichRating(form, view, asPlayer(actor)),
        text(form, "description", "What do you do? (optional)"),
      ];
    },
    submit: ({ chips = 0 }) => `Bet ${count(chips, "chip")}`,
  },
  {
    move: "buyIn",
    about: (view, actor) => (asPlayer(actor).effort ? undefined : theEvening(view)),
    label: "Buy in",
    useful: playsWagers,
    leads: (view) => !view.session.scene?.conflict && view.session.scene?.kind !== "DOWNTIME" && !endingOf(view),
    overrule: { code: "FATAL_INJURY", label: "Accept death", input: { acceptDeath: true } },
    fields: (form, { session }, actor) => [
      hint("Tap where the injuries land."),
      bodyPicker(form, asPlayer(actor), session.houseRules.buyInInjuries),
    ],
    submit: (_input, _actor, { session: { houseRules } }) =>
      `Take ${count(houseRules.buyInInjuries, "injury", "injuries")} for ${houseRules.buyInEffort} effort`,
  },
  {
    move: "mendInjury",
    about: theScene,
    label: "Mend an injury",
    leads: always,
    fields(form, view, actor) {
      const hurt = team(view).filter((player) => mendable(player).length);
      const levels = view.session.scene?.activities.find(({ actorId }) => actorId === actor.id)?.levelsToMend ?? 0;
      const who = select(form, "playerId", "Who", named(hurt));
      const patient = hurt.find(({ id }) => id === form.input.playerId);
      const limb = patient && select(form.about(patient.id), "limb", "Limb", hurtLimbs(patient), worstHurt(patient));
      return [hint(`${count(levels, "level")} left to mend.`), who, limb];
    },
    submit: "Mend one level",
  },
  {
    move: "rest",
    about: theScene,
    label: "Rest",
    leads: always,
    fields(form, view, actor) {
      const player = asPlayer(actor);
      return [
        choice(form, "benefit", "What the rest does", benefits(view, player)),
        form.input.benefit === "MEND_LIMB" && select(form, "limb", "Limb", hurtLimbs(player), worstHurt(player)),
        form.input.benefit === "READY_ITEM" && select(form, "itemId", "Item", named(spentItems(player))),
      ];
    },
    submit: "Rest now",
  },
  {
    move: "shareEffort",
    about: theDeath,
    label: "Leave the effort to the team",
    leads: (view) => !endingOf(view),
    fields(form, view, actor) {
      const [{ effort }, heirs] = [asPlayer(actor), team(view)];
      const shares = heirs.map(({ id, name }, place) => {
        const share = form.part(id);
        const evenly = Math.floor(effort / heirs.length) + Number(place < effort % heirs.length);
        const field = number(share, "chips", name, { value: evenly, min: 0 });
        if (share.input.chips)
          form.give("shares", [...(form.input.shares ?? []), { playerId: id, chips: share.input.chips }]);
        return h(".fields", { key: id }, field);
      });
      if (!form.input.shares) form.lack("shares", "Give someone at least one chip.");
      return [hint(`There is ${effort} effort to share.`), shares, form.notes("shares")];
    },
    submit: "Share it out",
  },
  {
    move: "newCharacter",
    about: theDeath,
    label: "Make a new character",
    leads: (view, actor) => !actor.legalMoves.includes("SHARE_EFFORT") && !endingOf(view),
    fields: (form) => text(form, "character", "Their name"),
    submit: "Join the team",
  },
  {
    move: "askQuestion",
    about: theScene,
    label: "Ask a question",
    leads: ({ session, hosting }) => !hosting && session.scene?.status === "GATHERING",
    fields: question,
    submit: "Ask",
  },
  MAKE_SAFE,
  { move: "withdrawBet", about: theAction, label: "Withdraw the bet" },
  {
    move: "retreat",
    about: theScene,
    label: "Vote to retreat",
    fields: (form) => narration(form, "Why"),
    submit: "Vote",
  },
];
