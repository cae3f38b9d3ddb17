/** @import { Actor } from "../types.js" */
/** @import { View } from "./view.js" */
import { h } from "../view/dom.js";

/**
 * An actor's portrait, if they have one. It has no text of its own, since their name is always beside it.
 * @param {View} view
 * @param {Actor | undefined} actor
 */
export const portrait = ({ client }, actor) =>
  actor?.portraitPath && h("img.portrait", { src: new URL(actor.portraitPath, client.url).href, alt: "" });
