/** @import { View } from "../view.js" */
import { isLoopback } from "../../client/addresses.js";
import { h } from "../../view/dom.js";
import { unfolder } from "../folds.js";

const QUIET_ZONE = 3;
const COPIED_FOR_MS = 2000;

/** Plain-HTTP pages have no clipboard API. @param {HTMLElement} button @param {string} text */
function copyBySelecting(button, text) {
  const field = Object.assign(button.ownerDocument.createElement("input"), { value: text });
  field.style.cssText = "position: fixed; opacity: 0"; // Chromium copies nothing from a field with no room.
  button.after(field);
  field.select();
  const copied = button.ownerDocument.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

/**
 * A link with a button to copy it. It is shown only on request, since dealers share their screens.
 * @param {View} view
 * @param {string} label
 * @param {string} link
 * @param {{ qr?: boolean, ref?: (row: Element) => void }} [options] With `qr`, showing it shows a QR code too.
 */
export function copyable(view, label, link, { qr = true, ref } = {}) {
  const { screen } = view;
  const shown = screen.unfolded.has(link);
  /** @param {any} event */
  async function copy({ currentTarget }) {
    try {
      await navigator.clipboard.writeText(link);
      screen.copied = link;
    } catch {
      if (copyBySelecting(currentTarget, link)) screen.copied = link;
      else screen.unfolded.add(link);
    }
    view.redraw();
    setTimeout(() => {
      if (screen.copied === link) screen.copied = null;
      view.redraw();
    }, COPIED_FOR_MS);
  }
  return h(
    ".link",
    { role: "group", "aria-label": label, ref },
    h("span", null, label),
    unfolder(view, link, "plain", shown ? "Hide" : "Show"),
    h(
      "button.primary",
      { type: "button", onclick: copy, "aria-live": "polite" },
      screen.copied === link ? "Copied" : "Copy",
    ),
    shown && [h("input", { readonly: true, value: link, "aria-label": "Address" }), qr && qrCode(view, link)],
  );
}

/** @param {View} view @param {string} link */
export function qrCode(view, link) {
  if (isLoopback(link)) return null; // No phone could use it.
  /** @type {string[] | undefined} */
  const rows = view.fetched(`qr ${link}`, "", async () => (await view.client.fetch("qr", { body: { link } })).json());
  if (!rows) return null;
  const size = rows.length + 2 * QUIET_ZONE;
  const d = rows.flatMap((row, y) => [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return h(
    "svg.qr",
    { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`, role: "img", "aria-label": "The link as a QR code" },
    h("path", { d }),
  );
}
