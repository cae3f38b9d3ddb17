/** @import { Child } from "../../view/dom.js" */
import { h } from "../../view/dom.js";

/**
 * A titled list of names and values, or nothing when it is empty.
 * @param {string} title
 * @param {[Child, Child][]} lines
 */
export const ledger = (title, lines) =>
  lines.length > 0 && [
    h("h3", null, title),
    h(
      "ul.recap",
      null,
      lines.map(([what, how]) => h("li", null, h("span.written", { dir: "auto" }, what), h("b", null, how))),
    ),
  ];
