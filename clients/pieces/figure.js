/** @import { Injury, Limb } from "../types.js" */
import { h } from "../view/dom.js";

/** @type {Record<Limb, string>} Seen from behind, so that their left is on the left. Later parts lie on top. */
const PARTS = {
  LEFT_ARM: "M36 60q-13 1-16 15L8 132q-1 9 6 10t8-7l13-48z",
  RIGHT_ARM: "M84 60q13 1 16 15l12 57q1 9-6 10t-8-7L85 87z",
  LEFT_LEG: "M38 135h20l-4 86q0 7-7 7H35q-4-5 4-10z",
  RIGHT_LEG: "M82 135H62l4 86q0 7 7 7h12q4-5-4-10z",
  AIRWAYS: "M54 49h12v7l16 4q2 20-1 40H39q-3-20-1-40l16-4z",
  GUTS: "M39 102h42q0 16 1 31H38q1-15 1-31z",
  BLOOD: "M60 93c-5-6-12-9-12-16a6.2 6.2 0 0 1 12-2 6.2 6.2 0 0 1 12 2c0 7-7 10-12 16z",
  CRANIUM: "M60 3c13 0 21 9 21 21 0 13-9 23-21 23S39 37 39 24C39 12 47 3 60 3z",
  SANITY: "M45 20c0-8 6-13 15-13s15 5 15 13z",
  LEFT_EYE: "M45 29q6-8 13 0-7 8-13 0z",
  RIGHT_EYE: "M75 29q-6-8-13 0 7 8 13 0z",
};

export const LIMBS = /** @type {Limb[]} */ (Object.keys(PARTS)).sort();
/** @type {Limb[]} */
export const VITAL = ["AIRWAYS", "BLOOD", "CRANIUM", "GUTS", "SANITY"];
/** @type {Injury["level"][]} */
export const LEVELS = ["FRESH", "SCUFFED", "BROKEN", "LOST"];

/** @param {{ injuries: Injury[] }} player @param {Limb} limb */
export const levelOf = ({ injuries }, limb) => injuries.find((injury) => injury.limb === limb)?.level ?? "FRESH";

/**
 * A body, with each part in the colour of its level.
 * @param {(limb: Limb) => string} level
 * @param {(limb: Limb) => void} [pick]
 */
export const figure = (level, pick) =>
  h(
    "svg.figure",
    { viewBox: "0 0 120 232", "aria-hidden": true },
    /** @type {[Limb, string][]} */ (Object.entries(PARTS)).map(([limb, d]) =>
      h("path.part", { d, class: { [level(limb).toLowerCase()]: true }, onclick: pick && (() => pick(limb)) }),
    ),
  );
