import { run } from "./commands.js";
import { toggleWindow } from "./window.js";

/**
 * @param {string} action
 * @param {string} name
 * @param {string} key With Shift, since Foundry and game systems have most of the bare letters.
 * @param {() => unknown} act
 */
function bind(action, name, key, act) {
  const onDown = () => {
    act();
    return true;
  };
  const modifiers = [foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS.SHIFT];
  game.keybindings.register("stakehouse", action, { name, editable: [{ key, modifiers }], onDown });
}

export function registerKeybindings() {
  bind("table", "STAKEHOUSE.Keys.Table", "KeyB", toggleWindow);
  bind("hit", "STAKEHOUSE.Keys.Hit", "KeyH", () => run("hit"));
  // Shift+S turns a token.
  bind("stand", "STAKEHOUSE.Keys.Stand", "KeyJ", () => run("stand"));
}
