import { whyUnreachable } from "../client/addresses.js";
import { isBlocked } from "../view/mixed-content.js";

/** @type {Map<string, boolean>} The message is asked for at every drawing. */
const blocked = new Map();

/**
 * Why a request to the service failed. Some browsers let an HTTPS page use plain HTTP at a private address, so the
 * addresses alone do not prove mixed content.
 * @param {string} url
 */
export function causeAt(url) {
  const likely = whyUnreachable(url, location.href);
  if (likely !== "MixedContent") return likely;
  if (!blocked.has(url)) blocked.set(url, isBlocked(url));
  return blocked.get(url) ? likely : "Unreachable";
}
