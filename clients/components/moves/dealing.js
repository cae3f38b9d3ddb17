// The dealer's moves in the run of play, most pressing first.
/** @import { Limb, Player, SettleActionInput } from "../../types.js" */
/** @import { Form } from "../forms/form.js" */
/** @import { Fields, FormOf, Offer, View } from "../view.js" */
import { LEVELS, LIMBS, levelOf, VITAL } from "../../pieces/figure.js";
import { h } from "../../view/dom.js";
import { ranked } from "../../view/ratings.js";
import { betsOf, playerById, stackOf, whoMay } from "../../view/reading.js";
import { count, nameOf, spoken, theyHave, titled } from "../../view/words.js";
import { choice, hint, list, named, number, row, select, text, words } from "../forms/fields.js";
import { always, fatal, narration, theAction, theScene } from "./common.js";
import { OPENING, PLACE_STAKES } from "./openings.js";
import { complicationLooms, maySave, theComplication } from "./rescues.js";

/** @type {Record<string, string>} */
const INJURIES = { SCUFFED: "light", BROKEN: "serious", LOST: "lasting" };

/** @param {View} view */
const waitingQuestion = ({ session }) => session.scene?.questions.find(({ answer }) => !answer);

/** The least hurt limb of the kind that the card suggests. @param {View} view @param {Player} player */
function likelyLimb(view, player) {
  /** @type {Limb[]} */
  const limbs =
    view.session.scene?.complication?.card.suit === "HEARTS"
      ? ["GUTS", ...VITAL]
      : ["LEFT_ARM", ...LIMBS.filter((limb) => !VITAL.includes(limb))];
  return limbs.sort((a, b) => LEVELS.indexOf(levelOf(player, a)) - LEVELS.indexOf(levelOf(player, b)))[0];
}

/** Each new injury starts on the next of those who failed. @param {FormOf<"resolveComplication">} form @param {View} view */
function injuries(form, view) {
  const { action } = view.session.scene ?? {};
  const bets = action?.status === "SETTLED" ? action.bets : [];
  const failed = bets.filter(({ outcome, save }) => outcome === "LOSS" && !save);
  const exposed = failed.length ? failed : bets.filter(({ outcome, save }) => outcome === "WIN" || save);
  const living = view.session.players.filter(({ status }) => status !== "DEAD");
  return list(form, "injuries", { noun: "injury" }, (id) => {
    const entry = form.entry("injuries", id);
    const likely = exposed[Number(id.split(" ")[1]) % exposed.length]?.actorId;
    const who = select(entry, "actorId", "Who", named(living), living.some(({ id }) => id === likely) ? likely : null);
    const player = living.find(({ id }) => id === entry.input.actorId);
    if (!player) return who;
    const theirs = entry.about(player.id);
    /** @type {import("../forms/fields.js").Options} */
    const limbs = LIMBS.filter((limb) => levelOf(player, limb) !== "LOST").map((limb) => [
      limb,
      `${titled(limb)} (${spoken(levelOf(player, limb))})`,
    ]);
    return [who, select(theirs, "limb", "Where", limbs, likelyLimb(view, player)), text(theirs, "note", "What it is")];
  });
}

/** @param {View} view @param {{ injuries?: { actorId: string, limb: Limb }[] }} input */
function deaths(view, { injuries = [] }) {
  const warnings = injuries.map(({ actorId, limb }) => {
    const player = playerById(view, actorId);
    const blows = injuries.filter((other) => other.actorId === actorId && other.limb === limb).length;
    return player && LEVELS.indexOf(levelOf(player, limb)) + blows >= LEVELS.length - 1 && fatal(view, actorId, limb);
  });
  return [...new Set(warnings.filter(Boolean))].join(" ");
}

/** @param {View} view */
const suggestion = ({ session }) => session.scene?.complication?.suggestion;

/**
 * What the card suggests, less whatever has become impossible since it was drawn, and just what that will do.
 * @param {FormOf<"resolveComplication">} form
 * @param {View} view
 */
function asSuggested(form, view) {
  const { suggestedInjuries = [], suggestedStackDelta = 0 } = view.session.scene?.complication ?? {};
  const blows = suggestedInjuries.flatMap(({ actorId, limb }) => {
    const player = view.session.players.find(({ id, status }) => id === actorId && status !== "DEAD");
    const level = player && LEVELS[LEVELS.indexOf(levelOf(player, limb)) + 1];
    return level
      ? {
          injury: { actorId, limb },
          words: `${player.name} gets a ${INJURIES[level]} injury (${spoken(limb)}: ${spoken(level)}).`,
        }
      : [];
  });
  const effects = blows.map(({ words }) => words);
  form.give(
    "injuries",
    blows.map(({ injury }) => injury),
  );
  const stack = stackOf(view, view.session.scene?.stackId);
  if (stack && suggestedStackDelta) {
    form.give("stackDelta", suggestedStackDelta);
    effects.push(`“${stack.name}” will grow from ${stack.chips} to ${stack.chips + suggestedStackDelta}.`);
  }
  const words = effects.join(" ") || "This time it costs no chips and hurts nobody, so just tell what goes wrong.";
  return h("p", null, h("b", null, suggestion(view)), " ", words);
}

/** What the team would lose if downtime ended now. @param {View} view */
function unspent(view) {
  const who = (/** @type {"REST" | "MEND_INJURY"} */ move, /** @type {string} */ what) => {
    const names = whoMay(view, move);
    return names.length > 0 && `${theyHave(names)} ${what}.`;
  };
  return [who("MEND_INJURY", "healing left to give"), who("REST", "not used this downtime")].filter(Boolean).join(" ");
}

/** @param {FormOf<"finishDowntime">} form @param {View} view */
function downtimeTally(form, { session: { scene, stacks } }) {
  const tally = (/** @type {string[]} */ ...outcomes) =>
    scene?.activities.filter(({ outcome }) => outcomes.includes(outcome ?? "")).length ?? 0;
  const lead = tally("WIN", "CRITICAL") - tally("LOSS");
  if (!lead || !stacks.length) return hint("No stack moves.");
  return select(form, "stackId", `The stack that ${lead > 0 ? "loses" : "gains"} a chip`, named(stacks), null);
}

/** @param {View} view */
const isRevealed = ({ session }) => session.scene?.action?.status === "REVEALED";

/** @param {Form<Pick<Fields<SettleActionInput>, "outcomes">>} form @param {View} view */
const outcomes = (form, view) =>
  betsOf(view).map(({ actorId, chips, description, outcome, rating, save }) => {
    const entry = form.entry("outcomes", actorId);
    entry.give("actorId", actorId);
    const player = playerById(view, actorId);
    const label = [nameOf(view.session, actorId), count(chips, "chip"), player && rating && ranked(player, rating)];
    const options = words("CRITICAL", "WIN", "PUSH", "LOSS");
    const field = choice(entry, "outcome", label.filter(Boolean).join(", "), options, outcome, "overruling");
    const fate = entry.input.outcome === "LOSS" ? "comes off the stakes" : "goes back to them";
    return h(
      ".fields",
      { key: actorId },
      field,
      description && hint("“", h("bdi", null, description), "”"),
      save && hint(`${nameOf(view.session, save.actorId)} has paid ${save.chips} to save it, which ${fate}.`),
    );
  });

/** @param {View} view */
function couldPrevent(view) {
  const names = whoMay(view, "SPEND_ITEM");
  return names.length > 0 && hint(`${theyHave(names)} an item that could prevent it.`);
}

/** @type {Offer[]} */
export const DEALING = [
  {
    move: "answerQuestion",
    label: "Answer a question",
    about: (view) => waitingQuestion(view)?.id,
    leads: always,
    fields(form, view) {
      const question = waitingQuestion(view);
      form.give("questionId", question?.id);
      return [
        question &&
          h(
            "blockquote",
            null,
            h("b", null, nameOf(view.session, question.actorId)),
            " asks: ",
            h("bdi", null, question.text),
          ),
        text(form, "answer", "The answer", { value: question?.proposedAnswer, required: true, long: true }),
      ];
    },
    submit: "Answer",
  },
  { move: "deal", label: "Deal the cards", about: theAction, leads: (view) => !complicationLooms(view) },
  {
    move: "reportOutcomes",
    label: "Report your own outcomes",
    about: theAction,
    useful: maySave,
    fields: (form, view) => [outcomes(form, view), hint("The players can then make saves, before you pay out.")],
    submit: "Show the outcomes",
  },
  {
    move: "settleAction",
    label: (view) => (isRevealed(view) ? "Settle the bets" : "Report your own outcomes"),
    about: theAction,
    useful: (view) => isRevealed(view) || !maySave(view),
    leads: isRevealed,
    fields: (form, view) => [outcomes(form, view), narration(form, "How it plays out")],
    submit: (_input, _actor, view) => (whoMay(view, "MAKE_SAVE").length ? "Pay out with no more saves" : "Pay out"),
  },
  {
    move: "resolveComplication",
    key: "suggested",
    oneOf: "ways to resolve",
    label: "Resolve the complication",
    about: theComplication,
    useful: suggestion,
    leads: complicationLooms,
    fields: (form, view) => [asSuggested(form, view), couldPrevent(view), narration(form, "What happens")],
    warning: deaths,
    submit: "Do what the card suggests",
  },
  {
    move: "resolveComplication",
    label: (view) => (suggestion(view) ? "Resolve it another way" : "Resolve the complication"),
    oneOf: "ways to resolve",
    about: theComplication,
    leads: (view) => complicationLooms(view) && !suggestion(view),
    fields: (form, view) => [
      hint(suggestion(view) ? `In place of this: ${suggestion(view)}` : "A severe one: what it means is up to you."),
      couldPrevent(view),
      narration(form, "What happens"),
      row(
        view.session.dealerMoves.includes("ADJUST_STAKES") && number(form, "stakesDelta", "Change the stakes"),
        stackOf(view, view.session.scene?.stackId) && number(form, "stackDelta", "Change the stack"),
      ),
      injuries(form, view),
    ],
    warning: deaths,
    submit: "Resolve",
  },
  PLACE_STAKES,
  {
    move: "finishDowntime",
    label: "Finish the downtime",
    about: theScene,
    leads: (view) => !unspent(view),
    fields: downtimeTally,
    warning: unspent,
    submit: "Finish",
  },
  ...OPENING,
  .../** @type {const} */ (["SAFE", "UNSAFE"]).map((position) => ({
    move: /** @type {const} */ ("setPosition"),
    label: `Make it ${position.toLowerCase()}`,
    key: position,
    about: theScene,
    input: { position },
    useful: (/** @type {View} */ { session: { scene } }) => (scene?.madeSafe ? "UNSAFE" : scene?.position) !== position,
  })),
  {
    move: "retreat",
    label: "Retreat the team",
    about: theScene,
    input: { forTeam: true },
    fields: (form) => narration(form, "How they get away"),
    submit: "Retreat now",
  },
  { move: "endScene", label: "End the scene", about: theScene },
];
