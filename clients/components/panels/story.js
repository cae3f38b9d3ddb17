// The campaign: every evening's scenes, chart and records.
/** @import { Part, Reading, Recap } from "../../types.js" */
/** @import { View } from "../view.js" */
import { h } from "../../view/dom.js";
import { toldApart } from "../../view/names.js";
import { playsConflicts, playsWagers } from "../../view/reading.js";
import { count, nameOf, spoken, titleIn } from "../../view/words.js";
import { revealOnce } from "../awaited.js";
import { brief } from "../folds.js";
import { hint } from "../forms/fields.js";
import { endingOf } from "../moves/adventure.js";
import { chart } from "../story/chart.js";
import { recordCard, recordsOnScreen } from "../story/records.js";
import { recordsAsPicture } from "../story/records-picture.js";
import { onItsWay, outcomeIn, sceneList } from "../story/scenes.js";
import { downloadButton, save } from "./downloads.js";
import { ledger } from "./ledger.js";

const CAMPAIGN = 0;

/**
 * A part of the session, read again after each move.
 * @template {Part} Path
 * @param {View} view
 * @param {Path} part
 * @returns {Reading<Path> | undefined}
 */
const current = (view, part) => view.fetched(part, view.session.cursor, () => view.client.read(part));

/** @param {View} view @param {Recap} recap */
function howThingsStand(view, recap) {
  const { session } = view;
  return [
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

/** @param {View} view @param {number} evening */
const statisticsOf = (view, evening) => current(view, `statistics?playSession=${evening || ""}`);

/** The players' records, and the button that makes a picture of them. @param {View} view @param {number} evening */
export function records(view, evening) {
  const statistics = statisticsOf(view, evening);
  const card = statistics && recordCard(view, statistics);
  if (!card) return null;
  const onclick = async () => save(await recordsAsPicture(card), `${card.table} - ${card.title}.png`);
  return [recordsOnScreen(card), h("button", { onclick }, "Save the card as a picture")];
}

/** The dealer who has just ended an evening may be far down the page. @param {View} view @param {Element} recap */
function revealIfJustEnded({ dealing, log }, recap) {
  if (dealing && log.moves.at(-1)?.name === "BEGIN_PLAY_SESSION") revealOnce(recap);
}

/** The card and the recap of the evening that was last ended. @param {View} view */
export function previously(view) {
  const { session, screen } = view;
  if (!session.scene) return null;
  // A scene that was carried over belongs to tonight too, and the recap must not follow it here.
  const evening = Math.min(session.scene.lastPlaySession, session.playSession - 1);
  const over = endingOf(view)?.over; // The card then lies on the felt, and no story follows.
  const [recap, statistics] = [current(view, `recap?playSession=${evening}`), statisticsOf(view, evening)];
  function dismiss() {
    screen.recapSeen = session.playSession;
    view.redraw();
  }
  return (
    recap &&
    statistics &&
    h(
      "section.previously",
      {
        key: evening,
        "aria-label": "Recap",
        ref: (/** @type {Element} */ element) => over || revealIfJustEnded(view, element),
      },
      !over && records(view, evening),
      h("h2", null, over ? "How it went" : `Previously, at ${session.name}`),
      ledger(
        "Scenes",
        recap.scenes.map((scene) => [titleIn(scene, evening), outcomeIn(view, recap, scene)]),
      ),
      !over && [howThingsStand(view, recap), h("button", { onclick: dismiss }, "On with the story")],
    )
  );
}

/** @param {View} view @param {number} shown */
function chooser({ session, screen, redraw }, shown) {
  /** @param {number} evening */
  function choose(evening) {
    screen.evening = evening;
    redraw();
  }
  /** @param {number} evening @param {string} label @param {string} sign */
  const step = (evening, label, sign) => {
    const disabled = shown === CAMPAIGN || evening < 1 || evening > session.playSession;
    return h("button.step", { "aria-label": label, disabled, onclick: () => choose(evening) }, sign);
  };
  const evenings = Array.from({ length: session.playSession }, (_, back) => session.playSession - back);
  return h(
    ".evenings",
    null,
    step(shown - 1, "The evening before", "‹"),
    h(
      "select",
      { "aria-label": "Evening", value: shown, onchange: (/** @type {any} */ { target }) => choose(+target.value) },
      h("option", { value: CAMPAIGN }, "The whole campaign"),
      evenings.map((evening) => h("option", { key: evening, value: evening }, `Evening ${evening}`)),
    ),
    step(shown + 1, "The evening after", "›"),
  );
}

/** @param {View} view @param {number} evening */
function oneEvening(view, evening) {
  const [recap, statistics] = [current(view, `recap?playSession=${evening}`), statisticsOf(view, evening)];
  const timeline = playsWagers(view) ? current(view, `timeline?playSession=${evening}`) : null;
  if (!recap || !statistics) return onItsWay();
  const players = toldApart(statistics.players);
  const file = `${view.session.name} - Evening ${evening}.md`;
  return [
    timeline && chart(timeline, players, recap.scenes),
    sceneList(view, recap, players),
    records(view, evening),
    statistics.since
      ? downloadButton(view, "Save this evening's transcript", `transcript?playSession=${evening}`, file)
      : hint("Stakehouse kept no records yet when this was played. Its moves are in the log."),
  ];
}

/** @param {View} view */
function wholeCampaign(view) {
  const recap = current(view, "recap");
  return [
    records(view, CAMPAIGN),
    recap ? howThingsStand(view, recap) : onItsWay(),
    downloadButton(view, "Save the whole transcript", "transcript", `${view.session.name}.md`),
  ];
}

/** @param {View} view */
export function storyPanel(view) {
  const { session, screen } = view;
  const latest = session.scene?.cliffhanger?.playSession ?? session.scene?.lastPlaySession ?? session.playSession;
  const evening = Math.min(screen.evening ?? latest, session.playSession); // An undo may have taken it away.
  return h(
    ".story",
    null,
    chooser(view, evening),
    h(".story", { key: evening }, evening === CAMPAIGN ? wholeCampaign(view) : oneEvening(view, evening)),
  );
}
