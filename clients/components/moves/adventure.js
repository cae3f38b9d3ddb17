// The dealer's way through an adventure: each prepared scene in turn, its ending, and the end of the evening.
/** @import { OpenPreparedSceneInput, PreparedScene } from "../../types.js" */
/** @import { Form } from "../forms/form.js" */
/** @import { Fields, FormOf, Offer, OfferOf, View } from "../view.js" */
import { h } from "../../view/dom.js";
import { isFelted, members, planOf, stackOf, stakesFrom, team } from "../../view/reading.js";
import { chips, count, nameOf, series } from "../../view/words.js";
import { check, hint, named, select } from "../forms/fields.js";
import { betweenScenes, unarmed } from "./between-scenes.js";
import { BEGIN_EVENING, follows, theEvening, theScene } from "./common.js";

/** @param {View} view */
export const nextPlan = (view) => planOf(view, view.session.preparation?.nextSceneId);

/** A conflict's obstacles that are still at the table. @param {View} view @param {PreparedScene} plan */
export const obstaclesIn = ({ session }, { sides }) =>
  session.obstacles.filter(({ id }) => sides.some(({ obstacleIds }) => obstacleIds.includes(id)));

/**
 * How the adventure has come out. It is `over` once its evening has been ended. Emptying the stacks of a table with
 * no premise, finale or ending ends nothing. Only those who deal have its `words` before they are told.
 * @param {View} view
 */
export function endingOf({ session: { ending, atFinale, premise, preparation, scene, playSession }, log }) {
  if (!ending || !scene) return null;
  const won = ending === "WON";
  const words = won ? preparation?.outline.endingIfWon : preparation?.outline.endingIfLost;
  if (!words && !atFinale && !premise) return null;
  const over = scene.lastPlaySession < playSession;
  const told = over || !words || log.moves.some(({ events }) => events.some(({ text }) => text === words));
  return { won, words, told, over, verdict: won ? "The adventure is won" : "The adventure is lost" };
}

/** @param {View} view */
function readyToClose(view) {
  const ending = endingOf(view);
  return ending?.told && !ending.over;
}

/** The team, from whoever follows the last conflict's players, so that those who sat it out come first. @param {View} view */
function inRotation(view) {
  const players = team(view);
  const last = members(view).map(({ actorId }) => players.findIndex(({ id }) => id === actorId));
  const start = (last.findLast((place) => place >= 0) ?? -1) + 1;
  const played = (/** @type {(typeof players)[0]} */ player) => Number(last.includes(players.indexOf(player)));
  return [...players.slice(start), ...players.slice(0, start)].sort((a, b) => played(a) - played(b));
}

/** @param {Form<Fields<OpenPreparedSceneInput>>} form @param {View} view @param {PreparedScene} plan */
function lineUp(form, view, plan) {
  const players = inRotation(view);
  const suits = Math.min(plan.playerCount ?? Infinity, players.length);
  const picks = form.part("players");
  const boxes = players.map(({ id, name, character }, place) =>
    check(picks, id, character ? `${name} (${character})` : name, place < suits, "guess"),
  );
  const playerIds = players.map(({ id }) => id).filter((id) => picks.input[id]);
  form.give("playerIds", playerIds);
  if (!playerIds.length) form.lack("playerIds", players.length ? "Choose who is in it." : "Seat a player first.");

  const sittingOut = players.filter(({ id }) => !playerIds.includes(id));
  const parts = obstaclesIn(view, plan).map(({ id, name }) => {
    if (!sittingOut.length) return null;
    const part = form.part(id);
    const field = select(part, "playedById", `${name} is played by`, [["", "The dealer"], ...named(sittingOut)]);
    const { playedById } = part.input;
    if (playedById) form.give("playedBy", [...(form.input.playedBy ?? []), { actorId: id, playedById }]);
    return h(".fields", { key: id }, field);
  });
  const legend = suits < players.length ? `Who is in it? It suits ${count(suits, "player")}.` : "Who is in it?";
  return [h("fieldset.field", null, h("legend", null, legend), boxes), form.notes("playerIds"), parts];
}

/** @param {Form<Fields<OpenPreparedSceneInput>>} form @param {View} view @param {PreparedScene} plan */
function staking(form, view, plan) {
  const { stacks } = view.session;
  if (!plan.goal || !stacks.length || isFelted(view)) {
    form.give("gatherFirst", true);
    return hint("It opens with questions, and you place the stakes afterwards.");
  }
  const gathering = check(form, "gatherFirst", "Take questions before placing the stakes");
  if (form.input.gatherFirst) return gathering;
  const likely = plan.stackId ?? stacks.find(({ chips }) => chips)?.id;
  const which = stacks.length > 1 && select(form, "stackId", "Stack", named(stacks), likely);
  const stakes = stakesFrom(which ? stackOf(view, form.input.stackId) : stacks[0], plan);
  return [gathering, which, stakes !== undefined && hint(`Stakes: ${chips(stakes)}.`)];
}

/**
 * What is asked as a prepared scene opens.
 * @param {FormOf<"openPreparedScene">} form
 * @param {View} view
 * @param {PreparedScene | undefined} plan
 */
export const openingFields = (form, view, plan) =>
  plan && [(plan.sides.length ? lineUp : staking)(form.about(plan.id), view, plan), follows(form, view)];

/** @param {View} view */
function timeForTheNext(view) {
  const { scene, premise } = view.session;
  const waitingForPlayers = premise && !scene && !team(view).length;
  const affordable = nextPlan(view)?.sides.length || !isFelted(view);
  return betweenScenes(view) && affordable && !waitingForPlayers && !endingOf(view);
}

/** @type {OfferOf<"openPreparedScene">} */
export const OPEN_THE_NEXT = {
  move: "openPreparedScene",
  label: "Open the next scene",
  about: theScene,
  leads: timeForTheNext,
  fields(form, view) {
    const { scenes = [], nextSceneId } = view.session.preparation ?? {};
    const titles = named(scenes.map(({ id, title, finale }) => ({ id, name: finale ? `${title} (finale)` : title })));
    const which = select(form, "preparedSceneId", "Scene", titles, nextSceneId);
    const plan = planOf(view, form.input.preparedSceneId);
    const finale = plan?.finale && h("p", null, h("b", null, "This is the finale."), " It decides the adventure.");
    return [which, finale, openingFields(form, view, plan)];
  },
  warning: (view, { playerIds }) => unarmed(view, playerIds ?? []),
  submit: ({ playerIds }, _actor, { session }) =>
    playerIds?.length ? `Open it with ${series(playerIds.map((id) => nameOf(session, id)))}` : "Open it",
};

/** @param {View} view */
const inProgress = ({ session }) => !session.dealerMoves.includes("OPEN_SCENE");

/** @type {Offer[]} */
export const ENDING = [
  {
    move: "narrate",
    key: "ending",
    label: "Read the ending aloud",
    about: theEvening,
    useful: (view) => endingOf(view)?.told === false,
    leads: betweenScenes,
    fields(form, view) {
      const words = endingOf(view)?.words ?? "";
      form.give("text", words);
      return h("blockquote.aloud", { dir: "auto" }, words);
    },
    submit: "Tell it to the table",
  },
  {
    // An overrun stack ends an adventure in the middle of a scene.
    move: "endScene",
    key: "ending",
    label: "End the last scene",
    about: theScene,
    useful: (view) => readyToClose(view) && inProgress(view),
    leads: betweenScenes,
  },
  {
    ...BEGIN_EVENING,
    key: "ending",
    label: "End the evening",
    useful: (view) => readyToClose(view) && !inProgress(view),
    leads: betweenScenes,
  },
];
