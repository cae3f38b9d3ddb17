// Every link that works: what it is for, and the ways to end it.
/** @import { MoveAnswer, TokenInfo } from "../../types.js" */
/** @import { View } from "../view.js" */
import { Client } from "../../client/client.js";
import { h } from "../../view/dom.js";
import { plainWords } from "../../view/refusals.js";
import { nameOf, when } from "../../view/words.js";
import { offered } from "../forms/offers.js";
import { copyable } from "./links.js";
import { isLasting, linkFor, remember, SPECTATORS } from "./tokens.js";

/** @param {View} view @param {TokenInfo} token */
function purposeOf({ session }, { role, playerId, label, seatsLeft, createdAt }) {
  if (role === "VIEWER" && label === SPECTATORS) return SPECTATORS;
  // Version 1.0 gave both the same link.
  if (role === "VIEWER" && !label) return createdAt ? "Stream overlay" : "Stream overlay and spectators";
  const invite = seatsLeft === 1 ? "Invite for one player" : "Invite";
  const whose = playerId
    ? `${nameOf(session, playerId)}'s seat`
    : role === "DEALER"
      ? "Dealer"
      : role === "VIEWER"
        ? "Spectator"
        : invite;
  return label ? `${whose} (${label})` : whose;
}

/** @param {TokenInfo} token */
const hasEnded = ({ expiresAt }) => expiresAt !== null && Date.parse(expiresAt) <= Date.now();

/** @param {View} view @param {TokenInfo} token */
export function standingOf({ me, client }, token) {
  const { id, role, moves, createdAt, expiresAt } = token;
  const inUse = client.presence?.tokenIds?.includes(id);
  // An invite or a bot can be in use without keeping the table open.
  const idle = role !== "INVITE" && !moves && client.presence && "Not in use";
  return [
    id === me.tokenId ? "This screen" : inUse ? "In use now" : idle,
    createdAt && `Made ${when(createdAt)}`,
    expiresAt && `${hasEnded(token) ? "Ended" : "Ends"} ${when(expiresAt)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * The old link ends only once the new one is safely kept, so that a lost answer cannot lock the dealer out.
 * @param {View} view
 * @param {TokenInfo} old
 * @param {MoveAnswer} answer
 */
async function finishReplacing(view, old, answer) {
  const { token = "", tokenId = "" } = answer;
  const own = old.id === view.me.tokenId;
  await remember(answer, view);
  view.screen.replacement = tokenId;
  if (own) await view.keepToken?.(token, tokenId);
  const dealer = own ? new Client({ url: view.client.url, token }) : view.client;
  await dealer
    .move("revokeToken", { tokenId: old.id })
    .catch((error) => view.tell(`The new link is made, but the old one still works. ${plainWords(error)}`));
}

/** @param {View} view @param {TokenInfo} token @param {"link" | "key"} noun */
export function endings(view, token, noun) {
  const { id, role, playerId, label, seatsLeft, moves, expiresAt } = token;
  const own = id === view.me.tokenId;
  const lastDealer = !view.session.tokens?.some((live) => live.id !== id && live.role === "DEALER" && isLasting(live));
  return offered(view, [
    {
      move: "createToken",
      label: "Replace",
      key: "replace",
      owner: id,
      input: { role, playerId, label, seats: seatsLeft, moves, expiresAt },
      useful: () => !hasEnded(token) && (!own || view.keepToken),
      warning: () =>
        `The old ${noun} stops working at once${own ? ", and this screen carries on with the new one" : ""}.`,
      done: (answer) => finishReplacing(view, token, answer),
    },
    {
      move: "revokeToken",
      label: "Revoke",
      owner: id,
      input: { tokenId: id },
      useful: () => !lastDealer && !hasEnded(token),
      warning: () => `${own ? "This is the link that you are using. It" : `That ${noun}`} stops working at once.`,
    },
  ]);
}

/** @param {View} view @param {TokenInfo} token */
function liveLink(view, token) {
  const secret = view.screen.replacement === token.id && view.keyring.get(token.id);
  const overlay = token.role === "VIEWER" && !token.label;
  return h(
    "li",
    { key: token.id },
    h("span", null, purposeOf(view, token), h("small", null, standingOf(view, token))),
    endings(view, token, "link"),
    secret &&
      copyable(view, "The new link", overlay ? `${view.publicUrl}overlay#token=${secret}` : linkFor(view, secret)),
  );
}

/** @param {View} view */
export const liveLinks = (view) =>
  h(
    "ul.tokens",
    null,
    // By purpose, so that a link's replacement takes its place.
    view.session.tokens
      ?.filter(({ wantsPlayerId, moves }) => !wantsPlayerId && !moves)
      .sort((a, b) => purposeOf(view, a).localeCompare(purposeOf(view, b)))
      .map((token) => liveLink(view, token)),
  );
