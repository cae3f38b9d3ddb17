/** @import { View } from "../view.js" */
import { h } from "../../view/dom.js";
import { sentence, storyOf } from "../../view/words.js";
import { offered } from "../forms/offers.js";
import { NARRATING } from "../moves/sheets.js";

/** @param {View} view */
export function logPanel(view) {
  const told = view.log.filter((move) => storyOf(move).length).reverse();
  return h(
    "section.log",
    { "aria-label": "What has happened" },
    (view.dealing || view.me.playerId) && h(".narrating", null, offered(view, [NARRATING])),
    h(
      "ol",
      { tabindex: 0, "aria-label": "Moves, newest first" },
      told.map((move) =>
        h(
          "li",
          { key: move.id },
          storyOf(move).map(({ kind, summary }) => h("p.written", { "data-kind": kind }, sentence(summary))),
        ),
      ),
    ),
  );
}
