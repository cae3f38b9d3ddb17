// The service sends a comment every 10 seconds.
const DEAD_AFTER_MS = 15000;

/**
 * Stands in for a graphql-transport-ws WebSocket where there is none, as in Node 20.
 * Each subscription travels as a graphql-sse stream, and the loss of any one closes the whole.
 */
export class StreamSocket {
  readyState = 1;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: { data: string }) => void) | null} */
  onmessage = null;
  /** @type {(() => void) | null} */
  onerror = null;
  /** @type {(() => void) | null} */
  onclose = null;

  #url;
  #headers = { accept: "text/event-stream", "content-type": "application/json" };
  #streams = new AbortController();

  /** @param {string} url The GraphQL endpoint. */
  constructor(url) {
    this.#url = url;
    queueMicrotask(() => this.onopen?.());
  }

  /** @param {string} text */
  send(text) {
    const { type, id, payload } = JSON.parse(text);
    if (type === "subscribe") {
      this.#stream(id, payload).then(
        () => this.onclose?.(),
        () => this.onerror?.(),
      );
    } else if (type === "connection_init") {
      Object.assign(this.#headers, payload);
      this.#deliver({ type: "connection_ack" });
    } else if (type === "ping") {
      this.#deliver({ type: "pong" }); // Each stream watches for its own silence.
    }
  }

  close() {
    this.#streams.abort();
  }

  /**
   * @param {string} id
   * @param {object} operation
   */
  async #stream(id, operation) {
    const watch = () => setTimeout(() => this.close(), DEAD_AFTER_MS);
    let watchdog = watch();
    try {
      const request = { method: "POST", headers: this.#headers, body: JSON.stringify(operation) };
      const response = await fetch(this.#url, { ...request, signal: this.#streams.signal });
      if (!response.ok || !response.body) return this.#deliver({ type: "next", id, payload: await response.json() });
      for await (const line of linesOf(response.body)) {
        clearTimeout(watchdog);
        watchdog = watch();
        if (line.startsWith("data: {")) this.#deliver({ type: "next", id, payload: JSON.parse(line.slice(6)) });
      }
    } finally {
      clearTimeout(watchdog);
    }
  }

  /** Never during `send`, as with a real socket. @param {object} message */
  #deliver(message) {
    queueMicrotask(() => this.onmessage?.({ data: JSON.stringify(message) }));
  }
}

/** @param {ReadableStream<BufferSource>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}
