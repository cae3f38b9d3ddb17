// Single keys for the usual next step. Each presses a button that is on the screen.
import { preferences } from "./attention.js";

// A form can go from under someone who is typing, and the rest of their sentence must not deal the cards.
const STILL_TYPING_MS = 1500;

/** @param {HTMLElement} page */
export function listenForKeys(page) {
  let typedAt = -Infinity;
  page.addEventListener("keydown", (event) => {
    const inField = /** @type {Element} */ (event.target).matches("input, textarea, select");
    if (event.key.length !== 1 || event.ctrlKey || event.metaKey || event.altKey) return;
    if (inField || event.timeStamp - typedAt < STILL_TYPING_MS) {
      typedAt = event.timeStamp;
      return;
    }
    if (!preferences.keys || event.repeat || !/^[nhs]$/i.test(event.key)) return;
    const key = event.key.toUpperCase();
    /** @type {HTMLElement | null} */
    const button = page.querySelector(
      key === "N" ? ".dealers-moves .leads > button.primary" : `button[aria-keyshortcuts=${key}]`,
    );
    if (!button) return;
    event.preventDefault();
    button.scrollIntoView({ block: "nearest" });
    button.click();
  });
}
