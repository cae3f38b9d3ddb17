/** @import { Move } from "./api.js" */
/** @import { Client } from "./client.js" */
import { randomKey } from "./requests.js";

// Longer than the server's lease, so that a client that cannot post leaves the way clear for one that can.
const STAND_ASIDE_MS = 15000;

/**
 * Offers to post the session's moves in a chat. However many clients offer, each move goes to one, in order.
 * @param {Client} client The dealer's or a player's. It must be following.
 * @param {string} chat The same name for every client that posts to that chat.
 * @param {(move: Move) => unknown} post If it throws or rejects, the move is offered again.
 * @param {(error: unknown) => void} [failed] Hears why a post or a claim failed. It is tried again regardless.
 * @returns {() => void} Stops offering.
 */
export function announce(client, chat, post, failed = console.warn) {
  const announcer = randomKey();
  let [busy, again, stopped, standingAside] = [false, false, false, false];
  let announcedVersion = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {number} milliseconds */
  function offerAfter(milliseconds) {
    timer = setTimeout(() => {
      standingAside = false;
      offer();
    }, milliseconds);
    // In Node, only following keeps the program running, so that it can exit once the client is closed.
    Object(timer).unref?.();
  }

  async function postAll() {
    // A move that was posted is reported even after stopping, or the next announcer would post it again.
    while ((!stopped || announcedVersion) && client.session) {
      // A claim is safe to send twice, and the key says so.
      const sending = { body: { chat, announcer, announcedVersion }, key: announcer };
      const claim = await (await client.fetch(`v1/sessions/${client.session.id}/announcements`, sending)).json();
      announcedVersion = 0;
      if (stopped) return;
      if (!claim.move) return claim.retryAfterMs && offerAfter(claim.retryAfterMs);
      standingAside = true;
      await post(claim.move);
      standingAside = false;
      announcedVersion = claim.move.version;
    }
  }

  async function offer() {
    again = true;
    if (busy || standingAside) return;
    busy = true;
    try {
      while (again) {
        again = false;
        clearTimeout(timer);
        await postAll();
      }
    } catch (error) {
      if (stopped || client.ending) return;
      offerAfter(STAND_ASIDE_MS);
      failed(error);
    } finally {
      busy = false;
    }
  }

  const listeners = [client.on("session", offer), client.on("status", (status) => status === "live" && offer())];
  offer();
  return () => {
    stopped = true;
    clearTimeout(timer);
    for (const stop of listeners) stop();
  };
}
