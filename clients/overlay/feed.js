/** @import { Move } from "../types.js" */
/** @import { Frame } from "./frames.js" */
/** @import { Options } from "./options.js" */
import { Delay } from "./delay.js";
import { Frames } from "./frames.js";
import { optionsFor } from "./options.js";
import { Watch } from "./watch.js";

// Moves further behind than this are being caught up on after an outage, and are no longer news.
const NEWS_VERSIONS = 10;
const RECALLED_MOVES = 100;

/**
 * @typedef {object} Listeners
 * @property {() => void} changed
 * @property {(move: Move, isNews: boolean) => void} moved
 * @property {(moves: Move[]) => void} recalled The moves just before the first frame, for the ticker's own source.
 */

/** The table as the audience may know it. Everything that is heard passes through one delay. */
export class Feed {
  /** @type {Frame | undefined} */
  frame;
  /** @type {Watch["trouble"]} */
  trouble = null;
  reconnecting = false;
  delay = new Delay();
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
    this.#frames = new Frames(this.client, (frame) => this.#later({ frame }));
    this.client.on("session", () => this.#hearState());
    this.client.on("move", (move) => {
      const isNews = (this.client.session?.version ?? 0) - move.version <= NEWS_VERSIONS;
      this.delay.hold(() => listeners.moved(move, isNews));
    });
    this.delay.set(options.delay);
  }

  /** @param {Options} options With the same token. */
  choose(options) {
    this.#options = options;
    this.delay.set(options.delay);
    this.#hearState();
  }

  stop() {
    this.#watch.stop();
    this.#frames.stop();
    this.#listeners = { changed() {}, moved() {}, recalled() {} };
    this.delay.clear();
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

  #hearStatus() {
    const { trouble } = this.#watch;
    const { session, status } = this.client;
    // What failed to load during an outage is read again.
    if (status === "live" && this.#lastStatus === "reconnecting") this.#hearState();
    this.#lastStatus = status;
    if (session) {
      this.#later({ trouble, reconnecting: status === "reconnecting" });
    } else {
      this.trouble = trouble;
      this.#listeners.changed();
    }
  }

  async #recall() {
    this.#recalling = true;
    const page = await this.client.read(`log?last=${RECALLED_MOVES}`).catch(() => null);
    if (page) this.delay.hold(() => this.#listeners.recalled(page.nodes));
  }

  /** @param {Partial<Pick<Feed, "frame" | "trouble" | "reconnecting">>} change */
  #later(change) {
    this.delay.hold(() => {
      Object.assign(this, change);
      this.#listeners.changed();
    });
  }
}
