import { backoff } from "./requests.js";
import { StreamSocket } from "./stream-socket.js";

const PING_AFTER_MS = 10000;
const DEAD_AFTER_MS = 5000;
const OPEN = 1;

/**
 * @typedef {object} SocketEvents
 * @property {(ack: { build?: string }) => void} opened
 * @property {(message: { type: string, id: string, payload: any }) => void} heard
 * @property {() => void} dropped
 */

/** A graphql-transport-ws connection that notices when it is dead, and comes back until it is closed. */
export class Socket {
  #url;
  #token;
  #events;
  /** @type {WebSocket | StreamSocket | null} */
  #webSocket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #failures = 0;
  #listening = new AbortController();

  /**
   * @param {URL} url The GraphQL endpoint, as http or https.
   * @param {string} token
   * @param {SocketEvents} events
   */
  constructor(url, token, events) {
    this.#url = url.href;
    this.#token = token;
    this.#events = events;
    // A phone that has slept should not sit out its backoff, nor trust an old socket.
    const { signal } = this.#listening;
    globalThis.addEventListener?.("online", () => this.#check(), { signal });
    globalThis.document?.addEventListener("visibilitychange", () => this.#check(), { signal });
    this.#after(0, () => this.#open());
  }

  /** @param {object} message */
  send(message) {
    if (this.#webSocket?.readyState === OPEN) this.#webSocket.send(JSON.stringify(message));
  }

  /** The connection has done its job, so the next drop is retried promptly. */
  proven() {
    this.#failures = 0;
  }

  drop() {
    this.#disconnect();
    this.#after(backoff(this.#failures++), () => this.#open());
    this.#events.dropped();
  }

  close() {
    this.#listening.abort();
    this.#disconnect();
  }

  #open() {
    this.#after(PING_AFTER_MS, () => this.drop());
    try {
      this.#webSocket = globalThis.WebSocket
        ? new WebSocket(this.#url.replace(/^http/, "ws"), "graphql-transport-ws")
        : new StreamSocket(this.#url);
    } catch {
      this.drop(); // An HTTPS page may not open a plain socket.
      return;
    }
    this.#webSocket.onopen = () =>
      this.send({ type: "connection_init", payload: { authorization: `Bearer ${this.#token}` } });
    // Node 22 tells of a refused connection with an error alone.
    this.#webSocket.onclose = this.#webSocket.onerror = () => this.drop();
    this.#webSocket.onmessage = (/** @type {{ data: string }} */ { data }) => {
      this.#after(PING_AFTER_MS, () => this.#check());
      const message = JSON.parse(data);
      if (message.type === "ping") this.send({ type: "pong" });
      else if (message.type === "connection_ack") this.#events.opened(message.payload ?? {});
      else if (message.type !== "pong") this.#events.heard(message);
    };
  }

  #check() {
    if (!this.#webSocket) {
      this.#open();
    } else if (this.#webSocket.readyState === OPEN) {
      this.send({ type: "ping" });
      this.#after(DEAD_AFTER_MS, () => this.drop());
    }
  }

  #disconnect() {
    clearTimeout(this.#timer);
    if (!this.#webSocket) return;
    this.#webSocket.onopen = this.#webSocket.onclose = this.#webSocket.onmessage = null;
    this.#webSocket.onerror = () => {}; // The `ws` package throws an error that nobody listens for.
    this.#webSocket.close();
    this.#webSocket = null;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} then
   */
  #after(milliseconds, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }
}
