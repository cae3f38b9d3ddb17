import { isLoopback } from "../client/addresses.js";
import { messageOf, Refusal } from "../client/refusal.js";
import { isBlocked } from "../view/mixed-content.js";

/** @type {Map<string, boolean>} By the service's address. The message is asked for at every drawing. */
const blocked = new Map();

/**
 * A string from the language file.
 * @param {string} key
 * @param {Record<string, string>} [values]
 */
export const say = (key, values = {}) => game.i18n.format(`STAKEHOUSE.${key}`, values);

/**
 * @param {"info" | "warn"} level
 * @param {string} text
 */
export const notify = (level, text) => ui.notifications[level](foundry.utils.escapeHTML(text));

/**
 * A browser tells a script only that a request failed, so the likely cause is worked out from the two addresses.
 * @param {string} url The service's.
 */
function causeAt(url) {
  if (isLoopback(url)) return isLoopback(location.href) ? "Trouble.Unreachable" : "Trouble.Loopback";
  const mixed = location.protocol === "https:" && new URL(url).protocol === "http:";
  // Some browsers let an HTTPS page use plain HTTP at a private address, so the addresses alone are no proof.
  if (mixed && !blocked.has(url)) blocked.set(url, isBlocked(url));
  return blocked.get(url) ? "Trouble.MixedContent" : "Trouble.Unreachable";
}

/** Why the service does not answer, and what to do. @param {string} url */
export const unreachable = (url) => say(causeAt(url), { url, origin: location.origin });

/**
 * @param {unknown} error
 * @param {string} url The service that was asked.
 */
export const explain = (error, url) =>
  error instanceof Refusal && error.code === "UNREACHABLE" ? unreachable(url) : messageOf(error);
