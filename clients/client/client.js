/** @import { Move, MoveAnswer, NewSession, Pairing, PairingCode, Presence, Session, Viewer } from "../types.js" */

import { MOVE_MADE, PRESENCE_CHANGED, SESSION_CHANGED } from "./queries.js";
import { Refusal } from "./refusal.js";
import { randomKey, send } from "./requests.js";
import { Socket } from "./socket.js";

const FINAL = ["UNAUTHENTICATED", "FORBIDDEN", "NOT_FOUND"];

/** @typedef {"idle" | "connecting" | "live" | "reconnecting" | "ended"} Status */
/** @typedef {{ session: Session, move: Move, presence: Presence, status: Status, reset: null }} Events */

/** @param {string | URL} url */
const baseOf = (url) => new URL(String(url).trim().replace(/\/*$/, "/"));

/** One token's connection to its session. */
export class Client {
  /** @type {Session | null} The newest state heard, from a move's answer or from following. */
  session = null;
  /** @type {Status} */
  status = "idle";
  /** @type {Refusal | null} Why following has ended for good. */
  ending = null;
  /** @type {string | null} Changes when the service's browser code does. */
  build = null;
  /** @type {Presence | null} Who has the table open. Null until heard, which takes a listener for "presence". */
  presence = null;

  #token;
  #sessionId;
  #events = new EventTarget();
  /** @type {Socket | null} */
  #socket = null;
  /** @type {string | null} The last move announced. */
  #cursor = null;
  #followingMoves = false;
  #wantsPresence = false;
  #historyLost = false;

  /** @param {{ url: string | URL, token: string }} where `url` is the service's address, with any path prefix. */
  constructor({ url, token }) {
    this.url = baseOf(url).href;
    this.#token = token.trim();
    this.#sessionId = this.#token.split("_")[1] ?? "none";
  }

  /**
   * @param {string | URL} url
   * @param {object} input As for the `createSession` mutation.
   * @param {string} [operatorKey] For a server that needs it.
   * @returns {Promise<NewSession>}
   */
  static async createSession(url, input, operatorKey) {
    return (await send(new URL("v1/sessions", baseOf(url)), { token: operatorKey, body: input })).json();
  }

  /**
   * Trades a pairing code for a token.
   * @param {string | URL} url
   * @param {string} code
   * @returns {Promise<Pairing>}
   */
  static async pair(url, code) {
    return (await send(new URL("v1/pair", baseOf(url)), { body: { code } })).json();
  }

  /**
   * Makes a code that can be traded once, within ten minutes, for a token. For the dealer's token alone.
   * @param {{ role: string, playerId?: string | null, label?: string, seats?: number }} input
   * @returns {Promise<PairingCode>}
   */
  async pairingCode(input) {
    return (await this.fetch(`v1/sessions/${this.#sessionId}/pairing-codes`, { body: input })).json();
  }

  /** @returns {Promise<Viewer>} */
  async viewer() {
    return (await this.fetch("v1/viewer")).json();
  }

  /**
   * Makes a move once, however often it has to be sent.
   * @param {string} name The mutation's name, such as "placeBet".
   * @param {object} [input] Its input, without `sessionId`.
   * @param {{ key?: string }} [options] Pass the same `key` to try again after UNREACHABLE or UNAVAILABLE.
   * @returns {Promise<MoveAnswer>}
   */
  async move(name, input = {}, { key = randomKey() } = {}) {
    const slug = encodeURIComponent(name.replace(/[A-Z]/g, "-$&").toLowerCase());
    const response = await this.fetch(`v1/sessions/${this.#sessionId}/moves/${slug}`, { body: input, key });
    const answer = await response.json().catch(() => {
      throw new Refusal("UNREACHABLE", "The connection was lost before the answer came. Try again.");
    });
    if (answer.session) this.#hold(answer.session);
    return answer;
  }

  /**
   * Reads a part of the session over REST.
   * @param {string} [part] Such as "log?last=20" or "recap". Without it, the session.
   * @returns {Promise<any>}
   */
  async read(part) {
    return (await this.fetch(`v1/sessions/${this.#sessionId}${part ? `/${part}` : ""}`)).json();
  }

  /**
   * Any other route, with this token. The token is never sent outside the service's address.
   * @param {string} path Relative to `url`.
   * @param {Omit<import("./requests.js").Sending, "token">} [sending]
   */
  fetch(path, sending = {}) {
    const url = new URL(path, this.url);
    if (!url.href.startsWith(this.url)) throw new TypeError(`${path} is not a path of ${this.url}`);
    return send(url, { ...sending, token: this.#token });
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(detail: Events[Name]) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(name, listener) {
    const hear = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.#events.addEventListener(name, hear);
    if (name === "presence" && !this.#wantsPresence) {
      this.#wantsPresence = true;
      if (this.#followingMoves) this.#subscribe("presence", PRESENCE_CHANGED, {});
    }
    return () => this.#events.removeEventListener(name, hear);
  }

  /**
   * Starts hearing the session and its moves, and reconnects for ever. Calling it again does nothing.
   * @param {{ after?: string }} [options] The cursor to hear moves after. Without it, from now.
   */
  follow({ after } = {}) {
    if (this.#socket) return this;
    this.#cursor = after ?? null;
    this.ending = null;
    this.#socket = new Socket(new URL("graphql", this.url), this.#token, {
      opened: (ack) => {
        this.build = ack.build ?? null;
        this.#followingMoves = false;
        this.#subscribe("session", SESSION_CHANGED, {});
      },
      heard: (message) => this.#hear(message),
      dropped: () => {
        this.#followingMoves = false;
        this.presence = null;
        this.#setStatus("reconnecting");
      },
    });
    this.#setStatus("connecting");
    return this;
  }

  close() {
    this.#socket?.close();
    this.#socket = null;
    this.#setStatus(this.ending ? "ended" : "idle");
  }

  /** @param {{ type: string, id: string, payload: any }} message */
  #hear({ type, id, payload }) {
    if (type !== "next" || !payload.data) {
      this.#interrupted(type === "error" ? payload[0] : payload?.errors?.[0]);
    } else if (id === "moves") {
      this.#cursor = payload.data.moveMade.id;
      this.#emit("move", payload.data.moveMade);
    } else if (id === "presence") {
      this.presence = payload.data.presenceChanged;
      this.#emit("presence", payload.data.presenceChanged);
    } else {
      const session = payload.data.sessionChanged;
      if (!this.#followingMoves) {
        this.#followingMoves = true;
        this.#cursor ??= session.cursor;
        this.#subscribe("moves", MOVE_MADE, { after: this.#cursor });
        if (this.#wantsPresence) this.#subscribe("presence", PRESENCE_CHANGED, {});
      }
      this.#socket?.proven();
      this.#hold(session);
      if (this.#socket) this.#setStatus("live");
    }
  }

  /** @param {{ message: string, extensions?: { code?: string } } | undefined} error */
  #interrupted(error) {
    const code = error?.extensions?.code ?? "";
    if (error && FINAL.includes(code)) {
      this.ending = new Refusal(code, error.message);
      this.close();
      return;
    }
    if (code === "CURSOR_UNKNOWN") {
      // The server has lost moves that we saw, as after a restore. Its state is the truth, even if older.
      this.#cursor = null;
      this.#historyLost = true;
    }
    this.#socket?.drop();
  }

  /** @param {Session} session */
  #hold(session) {
    const reset = this.#historyLost;
    if (this.session && session.version <= this.session.version && !reset) return;
    this.#historyLost = false;
    this.session = session;
    if (reset) this.#emit("reset", null);
    this.#emit("session", session);
  }

  /**
   * @param {string} id
   * @param {string} query
   * @param {object} variables
   */
  #subscribe(id, query, variables) {
    this.#socket?.send({ type: "subscribe", id, payload: { query, variables: { id: this.#sessionId, ...variables } } });
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.#emit("status", status);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} detail
   */
  #emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
