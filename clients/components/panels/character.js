/** @import { Player } from "../../types.js" */
/** @import { View } from "../view.js" */
import { isRated, ranked, ratingsUnder } from "../../view/ratings.js";
import { titled } from "../../view/words.js";
import { fold } from "../folds.js";
import { offered } from "../forms/offers.js";
import { CHARACTER } from "../moves/character.js";
import { ledger } from "./ledger.js";

/**
 * Folded, so that a table that plays without ratings and items sees one line of them.
 * @param {View} view
 * @param {Player} player
 * @param {string} [whose]
 */
export function characterOf(view, player, whose) {
  /** @param {number} place */
  const listed = (place) =>
    ratingsUnder(player, place)
      .map(({ rating }) => ranked(player, rating))
      .join(" · ");
  return fold(view, `character ${player.id}`, whose ? `${whose}'s ratings and items` : "Ratings and items", () => [
    isRated(player) &&
      ledger(
        "Ratings and saves",
        player.saves.map(({ kind, rank }, place) => [listed(place), `${titled(kind)} ${rank}`]),
      ),
    ledger(
      "Items",
      player.items.map(({ name, spent }) => [name, spent ? "spent" : "ready"]),
    ),
    offered(view, CHARACTER, { legal: player.legalMoves, actor: player, whose }),
  ]);
}
