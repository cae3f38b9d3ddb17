/**
 * Tells Foundry, key by key, whether a key is ours or one of its hotkeys. It cannot see into a shadow root, and goes
 * by the host's `data-keyboard-focus`.
 * @param {HTMLElement} host
 */
export function shareKeyboard(host) {
  // Someone who types or tabs needs Space and the arrows too. A click hands them back.
  let byKeyboard = true;
  host.addEventListener("pointerdown", () => {
    byKeyboard = false;
  });
  host.addEventListener("keydown", (event) => {
    const [target] = /** @type {Element[]} */ (event.composedPath());
    byKeyboard ||= event.key === "Tab" || target.matches("input, textarea, select");
    // A key that the table has acted on must not also move a token, or hit twice.
    host.dataset.keyboardFocus = String(byKeyboard || event.defaultPrevented);
  });
}
