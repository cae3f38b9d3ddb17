/** @import { Cliffhanger, Scene, Session, Stack } from "../types.js" */
import { hand, playingCard } from "../pieces/cards.js";
import { pile } from "../pieces/chips.js";
import { h } from "../view/dom.js";
import { actionsLeftIn, outcomeOf, titled } from "../view/words.js";
import { actionOf } from "./bets.js";
import { verdict } from "./conflict.js";
import { rolling } from "./rolling.js";

const LONG_TITLE = 26;

// Line drawings from -20 to 20, for a medallion with no number to show.
const EMBLEMS = {
  WAGER: "M-19 0Q0-21 19 0 0 21-19 0zM0-6a6 6 0 1 0 .1 0z",
  CONFLICT: "M-16-16 15 15M16-16-15 15M3 14 14 3M-3 14-14 3",
  DOWNTIME: "M-1-17A17 17 0 1 0 17 4 14 14 0 0 1-1-17z",
  NONE: "M0-18Q3-3 18 0 3 3 0 18-3 3-18 0-3-3 0-18z",
};

/**
 * A great chip with the stakes on its face, ringed by the share that is left.
 * @param {Scene | null} scene
 * @param {number | null} stakes
 */
export function medallion(scene, stakes) {
  const left = stakes === null ? 1 : stakes / Math.max(scene?.initialStakes ?? 0, stakes, 1);
  return h(
    ".medallion",
    { style: { "--digits": String(stakes).length } },
    h(
      "svg",
      { viewBox: "-50 -50 100 100", "aria-hidden": true },
      h("circle.medallion-edge", { r: 49 }),
      h("circle.medallion-inlays", { r: 45, pathLength: 80 }),
      h("circle.medallion-face", { r: 41 }),
      h("circle.medallion-track", { r: 36.5 }),
      h("circle.medallion-left", { r: 36.5, pathLength: 1, style: { "stroke-dashoffset": 1 - left } }),
      stakes === null && h("path.medallion-emblem", { d: EMBLEMS[scene?.kind ?? "NONE"] }),
    ),
    stakes !== null && [h("b", { "data-testid": "stakes" }, stakes), h("span.label", null, "Stakes")],
  );
}

/** @param {Scene} scene */
function tags(scene) {
  const good = scene.outcome === "WON" || scene.conflict?.sides.some(({ won }) => won);
  if (good || scene.outcome) return h("span.tag.one-line", { class: { good } }, outcomeOf(scene));
  return [
    scene.kind !== "WAGER" && h("span.tag", null, titled(scene.kind)),
    scene.kind === "WAGER" && scene.status === "GATHERING" && h("span.tag", null, "Gathering information"),
    actionsLeftIn(scene) && h("span.tag.bad", null, actionsLeftIn(scene)),
    scene.ultimate && h("span.tag.good", null, "Ultimate"),
    scene.pressure && scene.pressure !== "NORMAL" && h("span.tag", null, `${titled(scene.pressure)} pressure`),
    scene.position === "UNSAFE" && h("span.tag.bad", null, "Unsafe"),
    scene.madeSafe && h("span.tag.good", null, "Safe for one action"),
  ];
}

/** @param {Cliffhanger} cliffhanger */
export const wordsOf = ({ text, twist }) => (twist ? `“${text}” The twist: “${twist}”` : `“${text}”`);

/**
 * @param {Scene} scene
 * @param {string} layout
 */
function aim({ goal, conflict, cliffhanger }, layout) {
  if (layout === "stakes") {
    return conflict?.sides.map((side) =>
      h(
        ".side-aim",
        { class: { beaten: side.won === false } },
        verdict(side),
        h("p.goal.clamped", { dir: "auto" }, h("b", null, side.name), " ", h("bdi", null, side.stakes)),
      ),
    );
  }
  if (cliffhanger?.text) return rolling("p.goal", wordsOf(cliffhanger));
  return goal && h("p.goal.clamped", { dir: "auto" }, goal);
}

/**
 * @param {Session} session
 * @param {number | null} stakes The number to show, which trails the scene's while it counts.
 * @param {string} layout
 */
export function scenePlaque({ scene, name, playSession }, stakes, layout) {
  const title = scene?.title ?? name;
  const heading = scene ? `Scene ${scene.number}` : `Evening ${playSession}`;
  return h(
    "header.plaque",
    null,
    medallion(scene, stakes),
    h(
      ".plaque-board.felt",
      null,
      h(
        ".plaque-words",
        { key: scene?.id },
        h(".plaque-tags", null, h("span.label", null, heading), scene && tags(scene)),
        h("h1.clamped", { dir: "auto", class: { long: title.length > LONG_TITLE } }, title),
        scene && aim(scene, layout),
      ),
      stakes !== null && h(".plaque-chips", null, pile(stakes, "stakes")),
    ),
  );
}

/**
 * @param {Stack} stack
 * @param {Scene | null} scene
 */
const stackRow = ({ id, name, chips, status }, scene) =>
  h(
    "li.stack",
    { key: id, class: { current: id === scene?.stackId } },
    h(".stack-chips", null, pile(chips, `stack ${id}`)),
    h("span.one-line", { dir: "auto" }, name),
    ["CLEARED", "OVERRUN"].includes(status) && h(`span.tag.${status === "CLEARED" ? "good" : "bad"}`, null, status),
    h("b", null, chips),
  );

/**
 * @param {Session} session
 * @param {number} most
 */
export function stackList({ stacks, scene, games }, most) {
  if (!stacks.length || !games.includes("WAGERS") || scene?.conflict) return null;
  const currentFirst = [...stacks].sort((a, b) => Number(b.id === scene?.stackId) - Number(a.id === scene?.stackId));
  const shown = currentFirst.slice(0, most);
  return h(
    "ul.stacks.felt",
    { "aria-label": "Stacks" },
    stacks.filter((stack) => shown.includes(stack)).map((stack) => stackRow(stack, scene)),
  );
}

/**
 * The dealer's hand, a complication and the stacks.
 * @param {Session} session
 * @param {string} layout
 */
export function dealerSide(session, layout) {
  const action = actionOf(session.scene);
  const complication = session.scene?.complication;
  // A complication can stay unresolved for ever, so it gives way to the next action.
  const trouble = action?.status === "SETTLED" && complication?.resolved === false && complication;
  const most = layout === "full" ? 4 : 2;
  return h(
    ".dealer-side",
    { class: { troubled: trouble }, style: { "--stacks": Math.min(session.stacks.length, most) } },
    stackList(session, most),
    action?.dealerHand && h(".dealer.felt", null, h("span.label", null, "Dealer"), hand(action.dealerHand)),
    trouble &&
      h(
        ".complication.felt",
        { key: trouble.id },
        h("span.label", null, trouble.severity, h("br"), "complication"),
        playingCard(trouble.card),
      ),
  );
}
