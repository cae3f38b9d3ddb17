// The links that a dealer has made, of which this browser knows those that it made itself.
/** @import { TokenInfo } from "../../types.js" */
/** @import { Offer, View } from "../view.js" */

export const SPECTATORS = "Spectators";

/** @param {View} view @param {string} token */
export const linkFor = (view, token) => `${view.networkUrl}#token=${token}`;

/** Whether it has neither limits nor an end. @param {TokenInfo} token */
export const isLasting = ({ moves, expiresAt }) => !moves && !expiresAt;

/** @type {NonNullable<Offer["done"]>} */
export const remember = ({ tokenId, token }, view) => tokenId && token && view.keyring.set(tokenId, token);

/**
 * The newest live token of a kind that this browser knows, and the offer to make one.
 * @param {View} view
 * @param {string} words For the button.
 * @param {{ role: TokenInfo["role"], playerId?: string, label?: string }} kind
 * @returns {[string | undefined, Offer]}
 */
export function tokenFor(view, words, kind) {
  const { role, playerId = null, label = null } = kind;
  const token = (view.session.tokens ?? [])
    .filter((live) => live.role === role && live.playerId === playerId && live.seatsLeft === null)
    .filter(isLasting)
    .filter((live) => role !== "VIEWER" || live.label === label)
    .map(({ id }) => view.keyring.get(id))
    .filter(Boolean)
    .pop();
  const key = `${role} ${label}`;
  return [
    token,
    { move: "createToken", label: words, key, owner: kind.playerId, input: kind, useful: () => !token, done: remember },
  ];
}
