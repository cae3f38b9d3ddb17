/** @import { Recap } from "../../types.js" */
/** @import { Child } from "../../view/dom.js" */
/** @import { View } from "../view.js" */
import { h } from "../../view/dom.js";
import { count, nameOf, outcomeOf, spoken } from "../../view/words.js";
import { brief } from "../folds.js";
import { hint } from "../forms/fields.js";
import { playsConflicts, playsWagers } from "../moves/common.js";

/** @param {string} title @param {[Child, Child][]} lines */
export const ledger = (title, lines) =>
  lines.length > 0 && [
    h("h3", null, title),
    h(
      "ul.recap",
      null,
      lines.map(([what, how]) => h("li", null, h("span.written", { dir: "auto" }, what), h("b", null, how))),
    ),
  ];

/** @param {View} view @param {Recap} recap */
function retelling(view, recap) {
  const { session } = view;
  return [
    ledger(
      "Scenes",
      recap.scenes.map((scene) => [scene.title, outcomeOf(scene)]),
    ),
    playsWagers(view) &&
      ledger(
        "Stacks",
        recap.stacks.map((stack) => [stack.name, count(stack.chips, "chip")]),
      ),
    playsWagers(view) &&
      ledger(
        "Injuries",
        recap.injuredPlayers.map(({ name, injuries }) => [
          name,
          injuries.map((i) => `${spoken(i.limb)} ${spoken(i.level)}`).join(", "),
        ]),
      ),
    playsConflicts(view) &&
      ledger(
        "Unspent epiphanies",
        recap.epiphanies.map(({ actorId, epiphany }) => [nameOf(session, actorId), `d${epiphany.sides}`]),
      ),
    ledger(
      "Left hanging",
      recap.openCliffhangers.map(({ text }) => [brief(view, text ?? ""), null]),
    ),
  ];
}

/** @param {View} view @param {"recap" | `recap?${string}`} part @returns {Recap | undefined} */
const recapOf = (view, part) => view.fetched(part, view.session.cursor, () => view.client.read(part));

/** The recap, from when an evening begins until its first scene opens. @param {View} view */
export function previously(view) {
  const { session, screen } = view;
  if (!session.scene || session.scene.playSession === session.playSession) return null;
  // A scene that was carried over belongs to tonight too, and the recap must not follow it here.
  const evening = Math.min(session.scene.lastPlaySession, session.playSession - 1);
  const recap = screen.recapSeen !== session.playSession && recapOf(view, `recap?playSession=${evening}`);
  function dismiss() {
    screen.recapSeen = session.playSession;
    view.redraw();
  }
  return (
    recap &&
    h(
      "section.previously",
      { "aria-label": "Recap" },
      h("h2", null, `Previously, at ${session.name}`),
      retelling(view, recap),
      h("button", { onclick: dismiss }, "On with the story"),
    )
  );
}

/** @param {View} view */
export function storyPanel(view) {
  const recap = recapOf(view, "recap");
  return [
    h("h2", null, recap ? `Evening ${recap.playSession}` : "The story so far"),
    recap && retelling(view, recap),
    recap?.scenes.length === 0 && hint("No scene has been played yet."),
  ];
}
