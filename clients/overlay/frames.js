/** @import { Client } from "../client/client.js" */
/** @import { Odds, Recap, Session } from "../types.js" */
import { readOdds } from "../view/odds.js";

/** @typedef {{ session: Session, odds?: Odds[], recap?: Recap }} Frame A state, and what was read to go with it. */

const PATIENCE_MS = 1000;

/**
 * The latest evening that has been played, which is the same before the dealer begins the next and after.
 * A new evening counts once one of its scenes has ended, since a dealer may open the first before going live.
 * @param {Client} client
 * @param {Session} session
 */
async function readRecap(client, { scene, playSession }) {
  const of = (/** @type {number} */ evening) => client.read(`recap?playSession=${evening}`);
  if (!scene || scene.outcome) return of(scene?.lastPlaySession ?? playSession);
  const tonight = await of(playSession);
  const underWay = tonight.scenes.some(({ outcome }) => outcome);
  return underWay || playSession === 1 ? tonight : of(playSession - 1);
}

/** Turns states into frames. A state waits a moment for its odds, so that they change with the cards and never blink. */
export class Frames {
  /** @type {Session | undefined} The newest state. */
  #session;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #patience;
  #client;
  #ready;

  /**
   * @param {Client} client
   * @param {(frame: Frame) => void} ready
   */
  constructor(client, ready) {
    this.#client = client;
    this.#ready = ready;
  }

  /**
   * @param {Session} session
   * @param {{ odds: boolean, recap: boolean }} wanted
   */
  make(session, wanted) {
    this.#session = session;
    if (wanted.recap) this.#addRecap(session);
    else if (wanted.odds && session.scene?.action?.status === "PLAYING") this.#addOdds(session);
    else this.#finish({ session });
  }

  /** @param {Session} session */
  async #addOdds(session) {
    this.#patience ??= setTimeout(() => this.#session && this.#finish({ session: this.#session }), PATIENCE_MS);
    const answer = await readOdds(this.#client).catch(() => null);
    // Odds of another state mean that a newer one is on its way, and this one is passed over.
    if (answer?.cursor === session.cursor) this.#finish({ session, odds: answer.odds });
  }

  /** For every state, since any move may be a strike that has changed it. @param {Session} session */
  async #addRecap(session) {
    const recap = await readRecap(this.#client, session).catch(() => null);
    if (recap) this.#finish({ session, recap });
  }

  /** @param {Frame} frame */
  #finish(frame) {
    if (frame.session !== this.#session) return;
    clearTimeout(this.#patience);
    this.#patience = undefined;
    this.#ready(frame);
  }
}
