// Foundry's hotkeys, which work unless it thinks that something is being typed.
const actions = [];

/** The digits that have run a macro from the hotbar. */
globalThis.hotkeys = [];

export const keybindings = {
  register(_module, _action, action) {
    if (game.ready) throw new Error("You cannot register a Keybinding after the init hook.");
    actions.push(action);
  },
};

function hasFocus() {
  const focused = document.activeElement;
  const said = focused.dataset.keyboardFocus;
  return said === undefined ? focused.matches("input, select, textarea, form button") : said !== "false";
}

addEventListener("keydown", (event) => {
  if (hasFocus() || event.repeat) return;
  const pressed = ({ key, modifiers }) => key === event.code && modifiers.includes("Shift") === event.shiftKey;
  const isDigit = /^\d$/.test(event.key);
  if (isDigit) hotkeys.push(event.key);
  if (isDigit || actions.some(({ editable, onDown }) => editable.some(pressed) && onDown({ event }))) {
    event.preventDefault();
  }
});
