/** @import { Move } from "../types.js" */
import { placeOf } from "./saved.js";

// Other events carry dice too, which are only played or put away.
const ROLLS = ["ROLLED_IN", "DICE_RESTORED", "BURNOUT_ROLLED"];
const MODELS = [4, 6, 8, 10, 12, 20];

/** Dice So Nice applies this choice only to Foundry's own rolls. It has kept it under two names. */
function wantsOnlyOwnDice() {
  const { visibility, onlyShowOwnDice } = game.user.getFlag("dice-so-nice", "settings") ?? {};
  return visibility ? visibility === "mine" : onlyShowOwnDice;
}

/**
 * Has Dice So Nice throw a move's dice on this screen, in the colours of whoever rolled them.
 * @param {Move} move
 */
export function showDice(move) {
  // Other modules install a `game.dice3d` of their own.
  if (!game.modules.get("dice-so-nice")?.active) return;
  const dice = move.events
    .flatMap(({ kind, dice }) => (ROLLS.includes(kind) ? dice : []))
    .filter(({ sides }) => MODELS.includes(sides))
    .map(({ sides, face }) => ({ type: `d${sides}`, result: face, resultLabel: face, vectors: [], options: {} }));
  const roller = game.users.find((user) => placeOf(user) === move.actorId) ?? game.users.activeGM;
  if (!dice.length || (roller !== game.user && wantsOnlyOwnDice())) return;
  game.dice3d?.show({ throws: [{ dice }] }, roller ?? game.user);
}
