/** @import { Move } from "../types.js" */
/** @import { Frame } from "./frames.js" */
/** @import { Options } from "./options.js" */
import { strikesWords } from "../view/struck.js";
import { Delay } from "./delay.js";
import { Frames } from "./frames.js";
import { optionsFor } from "./options.js";
import { Strike } from "./strike.js";
import { Watch } from "./watch.js";

// Moves further behind than this are being caught up on after an outage, and are no longer news.
const NEWS_VERSIONS = 10;
const RECALLED_MOVES = 200;

/**
 * @typedef {object} Listeners
 * @property {() => void} changed
 * @property {(move: Move, isNews: boolean) => void} moved
 * @property {(moves: Move[]) => void} recalled The moves so far, for the ticker: at the start, and again after a strike.
 * @property {() => void} struck Any move so far may hold words that must go. This does not wait for the delay.
 */

/** The table as the audience may know it. Everything that is heard passes through one delay, except a strike. */
export class Feed {
  /** @type {Watch["trouble"]} */
  trouble = null;
  reconnecting = false;
  delay = new Delay();
  /** @type {Frame | undefined} The one whose time has come. */
  #due;
  /** @type {Frame | undefined} */
  #newest;
  /** @type {Strike | undefined} The latest. */
  #strike;
  #recalling = false;
  #lastStatus = "idle";
  #options;
  #listeners;
  #watch;
  #frames;

  /**
   * @param {Options} options
   * @param {Listeners} listeners
   */
  constructor(options, listeners) {
    this.#options = options;
    this.#listeners = listeners;
    this.#watch = new Watch(options.token, () => this.#hearStatus());
    this.trouble = this.#watch.trouble;
    this.client = this.#watch.client;
    this.#frames = new Frames(this.client, (frame) => this.#hearFrame(frame));
    this.client.on("session", () => this.#hearState());
    this.client.on("move", (move) => this.#hearMove(move));
    this.client.on("reset", () => this.#hearReset());
    this.delay.set(options.delay);
  }

  get frame() {
    return this.#due && (this.#strike?.frame(this.#due) ?? this.#due);
  }

  /** @param {Options} options With the same token. */
  choose(options) {
    this.#options = options;
    this.delay.set(options.delay);
    this.#hearState();
  }

  /** What is already on its way still arrives, but nobody hears of it. */
  stop() {
    this.#watch.stop();
    this.#listeners = { changed() {}, moved() {}, recalled() {}, struck() {} };
  }

  #hearState() {
    const { session } = this.client;
    if (!session) return;
    const { odds, piece } = this.#options;
    this.#frames.make(session, {
      odds: odds && optionsFor(this.#options).includes("odds"),
      recap: piece === "previously",
    });
    if (piece === "ticker" && !this.#recalling) this.#recall();
  }

  /** @param {Frame} frame */
  #hearFrame(frame) {
    const [strike, before] = [this.#strike, this.#newest];
    this.#newest = frame;
    this.#later(() => {
      this.#due = frame;
    });
    if (strike && (!before || before.session.version < strike.version)) {
      strike.learnFrame(frame);
      this.#listeners.changed();
    }
  }

  /** @param {Move} move */
  #hearMove(move) {
    const isNews = (this.client.session?.version ?? 0) - move.version <= NEWS_VERSIONS;
    if (strikesWords(move)) this.#hearStrike(new Strike(move.version));
    this.delay.hold(() => this.#listeners.moved(this.#strike?.move(move) ?? move, isNews));
  }

  /** @param {Strike} strike */
  async #hearStrike(strike) {
    this.#strike = strike;
    strike.learnFrame(this.#newest);
    this.#listeners.struck();
    strike.learnMoves(await this.#recall());
    this.#listeners.changed();
  }

  /** After a restore, versions from before the strike are used again. */
  #hearReset() {
    const strike = this.#strike;
    this.delay.hold(() => {
      if (strike && strike === this.#strike) this.#strike = this.#due = undefined;
    });
  }

  #hearStatus() {
    const { trouble } = this.#watch;
    const { session, status } = this.client;
    // What failed to load during an outage is read again.
    if (status === "live" && this.#lastStatus === "reconnecting") this.#hearState();
    this.#lastStatus = status;
    if (session) {
      this.#later(() => Object.assign(this, { trouble, reconnecting: status === "reconnecting" }));
    } else {
      this.trouble = trouble;
      this.#listeners.changed();
    }
  }

  async #recall() {
    this.#recalling = true;
    const strike = this.#strike;
    const page = await this.client.read(`log?last=${RECALLED_MOVES}`).catch(() => null);
    if (page) this.delay.hold(() => strike === this.#strike && this.#listeners.recalled(page.nodes));
    return page?.nodes ?? [];
  }

  /** @param {() => unknown} change */
  #later(change) {
    this.delay.hold(() => {
      change();
      this.#listeners.changed();
    });
  }
}
