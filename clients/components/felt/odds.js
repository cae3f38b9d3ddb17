/** @import { View } from "../view.js" */
import { h } from "../../view/dom.js";
import { handPercent, readOdds } from "../../view/odds.js";

/**
 * A hand's chances, at a table whose dealer has turned them on. Their room is kept while they are fetched.
 * @param {View} view
 * @param {string} actorId
 */
export function chances({ session, client, fetched }, actorId) {
  const action = session.scene?.action;
  if (!session.houseRules.showOdds || action?.status !== "PLAYING") return null;
  const read = fetched("odds", session.cursor, () => readOdds(client));
  const odds = read?.cursor === session.cursor && read.odds.find((each) => each.actorId === actorId);
  return h(
    ".odds",
    null,
    odds &&
      h("span", { title: "The chance of winning if this hand stands" }, h("b", null, handPercent(odds.win)), " win"),
    odds &&
      action.turnActorId === actorId &&
      h(
        "span.risk",
        { title: "The chance of a bust on one more card" },
        h("b", null, handPercent(odds.bust)),
        " bust if hit",
      ),
  );
}
