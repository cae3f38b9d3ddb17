/** @import { Actor, Bet, Player } from "../../types.js" */
/** @import { View } from "../view.js" */
import { hand } from "../../pieces/cards.js";
import { pile } from "../../pieces/chips.js";
import { figure, levelOf } from "../../pieces/figure.js";
import { seatColour } from "../../view/colours.js";
import { h } from "../../view/dom.js";
import { nameTag } from "../../view/names.js";
import { ranked } from "../../view/ratings.js";
import { actionIsOpen, memberOf, playsWagers } from "../../view/reading.js";
import { count, spoken, titled } from "../../view/words.js";
import { unfolder } from "../folds.js";
import { portrait } from "../portrait.js";
import { chances } from "./odds.js";

/** @param {Actor} actor */
export const epiphanies = ({ epiphanies }) =>
  epiphanies.map(({ id, sides }) => h("b.tag.gold", { key: id }, `Epiphany d${sides}`));

/** @param {View} view @param {Player} player @param {Bet | undefined} bet @param {boolean} open @param {boolean} forStakes */
const betSpot = (view, player, bet, open, forStakes) =>
  h(
    ".bet",
    null,
    bet?.hand && [hand(bet.hand), chances(view, player.id)],
    bet?.rating &&
      h(
        ".tags",
        null,
        h("b.tag.rating", null, ranked(player, bet.rating)),
        bet.save && h("b.tag.gold", null, `Saved ${bet.save.chips}`),
      ),
    h(
      ".bet-chips",
      { title: bet?.description },
      pile(bet && open ? Math.min(bet.chips, 16) : 0, `bet ${player.id}`),
      bet && open && h("b", null, h("span.unseen", null, "Bet: "), bet.chips),
      bet?.outcome &&
        h(
          "b.tag",
          { class: { bad: bet.outcome === "LOSS", gold: bet.outcome === "WIN" || bet.outcome === "CRITICAL" } },
          titled(bet.outcome),
          forStakes && Boolean(bet.payout) && ` +${bet.payout}`,
        ),
    ),
  );

/** A tap on it lists the injuries in words. @param {View} view @param {Player} player */
const injuryFigure = (view, player) =>
  unfolder(view, `injuries ${player.id}`, "injuries", [
    figure((limb) => levelOf(player, limb)),
    h("span.unseen", null, `${player.name} has ${count(player.injuries.length, "injury", "injuries")}`),
  ]);

/** @param {View} view @param {Player} player */
function seat(view, player) {
  const { scene: last, playSession } = view.session;
  const scene = last?.status === "ENDED" && last.lastPlaySession < playSession ? null : last;
  const action = scene?.action;
  const bet = action?.bets.find(({ actorId }) => actorId === player.id);
  const activity = scene?.activities.find(({ actorId }) => actorId === player.id);
  const tags = [
    player.status !== "PLAYING" && titled(player.status),
    player.canDeal && "Deals",
    scene?.surrenders.some(({ actorId }) => actorId === player.id) && "Surrendered",
    scene?.retreatVotes.includes(player.id) && "Would retreat",
    activity && titled(activity.kind),
  ];
  const own = player.id === view.me.playerId;
  return h(
    "li.seat",
    {
      key: player.id,
      class: { own, due: action?.turnActorId === player.id, absent: player.status !== "PLAYING" },
      style: { "--chip": seatColour(player) },
    },
    playsWagers(view) && !last?.conflict && betSpot(view, player, bet, actionIsOpen(view), scene?.kind === "WAGER"),
    h(
      ".plate",
      null,
      h(
        ".who",
        null,
        h(
          "b",
          { title: player.name },
          nameTag(player.name, view.session.players),
          own && h("span.unseen", null, " (you)"),
        ),
        player.character && h("small", { title: player.character, dir: "auto" }, player.character),
      ),
      h(
        ".standing",
        null,
        portrait(view, player),
        playsWagers(view) &&
          h(
            ".effort",
            null,
            player.injuries.length > 0 && injuryFigure(view, player),
            pile(Math.min(player.effort, 24), `effort ${player.id}`),
            h("span", null, h("strong", null, player.effort), h("small", null, "effort")),
          ),
      ),
      h(
        ".tags",
        null,
        tags.map((tag) => tag && h("b.tag", null, tag)),
        view.screen.unfolded.has(`injuries ${player.id}`) &&
          player.injuries.map(({ limb, level, notes }) =>
            h("b.tag.bad", { key: limb, title: notes.join("\n") }, `${titled(limb)} ${spoken(level)}`),
          ),
        epiphanies(player),
      ),
    ),
  );
}

/** The players, other than those whom a conflict already shows. @param {View} view */
export function seats(view) {
  const drawn = view.session.players.map((player) => !memberOf(view, player.id) && seat(view, player));
  return drawn.some(Boolean) && h("ul.seats", { "aria-label": "Players", tabindex: 0 }, drawn);
}
