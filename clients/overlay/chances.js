/** @import { Actor, Odds } from "../types.js" */
/** @import { Child } from "../view/dom.js" */
import { h } from "../view/dom.js";
import { handPercent } from "../view/odds.js";
import { percent } from "../view/words.js";

/**
 * @param {string} what
 * @param {string} chance
 */
const reading = (what, chance) =>
  h(`span.chance.${what}`, null, h("b", null, chance.replace("over ", ">").replace("under ", "<")), ` ${what}`);

/**
 * A hand's chance of winning if it stands, and on its turn of a bust, over a bar of wins and pushes.
 * @param {Odds} odds
 * @param {boolean} onTurn
 */
export const handOdds = ({ win, push, bust }, onTurn) =>
  h(
    ".odds",
    { style: { "--win": win, "--push": push } },
    reading("win", handPercent(win)),
    onTurn && reading("bust", handPercent(bust)),
  );

/** The chance that their Burnout pool would roll an epiphany. @param {Actor} actor @returns {Child} */
export const epiphanyOdds = ({ burnout, epiphanyChance }) =>
  burnout.length > 0 &&
  h(
    ".odds.wondrous",
    { style: { "--win": epiphanyChance, "--push": 0 } },
    reading("epiphany", percent(epiphanyChance)),
  );
