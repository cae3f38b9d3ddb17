/** @import { Bet, Player, Scene, Session } from "../types.js" */
import { hand } from "../pieces/cards.js";
import { pile } from "../pieces/chips.js";
import { h } from "../view/dom.js";
import { nameTag } from "../view/names.js";
import { ranked } from "../view/ratings.js";
import { titled } from "../view/words.js";

const MOST_IN_A_ROW = 11;
const MOST_WITH_ROOM = 5;
const CHIP_COLOURS = 8;

/** @param {Bet} bet */
function result({ outcome, payout, hand, save }) {
  if (save) return h("span.tag.good", null, `Saved ${save.chips}`);
  const bust = (hand?.value ?? 0) > 21;
  if (outcome === "LOSS" || (bust && !outcome)) return h("span.tag.bad", null, bust ? "Bust" : "Loss");
  const won = outcome === "WIN" || outcome === "CRITICAL";
  return outcome && h("span.tag", { class: { good: won } }, titled(outcome), payout ? ` +${payout}` : "");
}

/**
 * The one thing most worth saying about a player.
 * @param {Player} player
 * @param {Scene | null} scene
 * @param {Bet | undefined} bet
 */
function remark({ id, status }, scene, bet) {
  if (status !== "PLAYING") return h("span.tag", { class: { bad: status === "DEAD" } }, titled(status));
  if (scene?.surrenders.some(({ actorId }) => actorId === id)) return h("span.tag", null, "Surrendered");
  if (!scene || scene.status === "ENDED") return null;
  if (scene.retreatVotes.includes(id)) return h("span.tag", null, "Would retreat");
  if (scene.action?.turnActorId === id) return h("span.tag.good", null, "Hit or stand?");
  const activity = scene.activities.find(({ actorId }) => actorId === id);
  return (bet && result(bet)) || (activity && h("span.tag", null, titled(activity.kind)));
}

/**
 * @param {Player} player
 * @param {number} place
 * @param {Pick<Session, "players" | "scene">} session
 */
function seat(player, place, { players, scene }) {
  const action = scene?.status === "ENDED" || scene?.action?.status === "CANCELLED" ? null : scene?.action;
  const bet = action?.bets.find(({ actorId }) => actorId === player.id);
  const atRisk = bet && action?.status !== "SETTLED" ? bet.chips : 0;
  return h(
    `li.seat.colour-${place % CHIP_COLOURS}`,
    {
      key: player.id,
      class: { turn: action?.turnActorId === player.id, dealt: bet?.hand, out: player.status !== "PLAYING" },
    },
    h(
      ".seat-hand",
      { style: { "--cards": bet?.hand?.cards.length } },
      bet?.hand && hand(bet.hand),
      bet?.rating && h("span.tag.rating", null, ranked(player, bet.rating)),
    ),
    h(
      ".seat-chips",
      null,
      h(".seat-effort", null, pile(player.effort, `effort ${player.id}`)),
      h(
        ".seat-bet",
        { class: { placed: atRisk > 0 } },
        pile(atRisk, `bet ${player.id}`),
        atRisk > 0 && h("b.bet", { title: "Bet" }, atRisk),
      ),
    ),
    h(".seat-remark", null, remark(player, scene, bet)),
    h(
      ".nameplate",
      null,
      h("span.one-line", null, nameTag(player.name, players)),
      h("b.effort", { title: "Effort" }, player.effort),
    ),
  );
}

/**
 * The players' edge of the table.
 * @param {Session} session
 */
export function wagerTable({ players, scene, games }) {
  if (!players.length || !(games.includes("WAGERS") || scene)) return null;
  const columns = Math.ceil(players.length / Math.ceil(players.length / MOST_IN_A_ROW));
  return h(
    "ul.seats.felt.railed",
    { "aria-label": "Players", class: { roomy: columns <= MOST_WITH_ROOM }, style: { "--columns": columns } },
    players.map((player, place) => seat(player, place, { players, scene })),
  );
}
