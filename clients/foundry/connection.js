/** @import { Link } from "./foundry.js" */
import { Client, Refusal } from "../client/index.js";
import { keysFor, linked, sameTable } from "./saved.js";
import { say, unreachable } from "./words.js";

/** This tab's client, kept in step with the world's link and this browser's token. */
class Connection {
  /** @type {Link | null} */
  link = null;
  /** @type {Client | null} */
  client = null;

  /** @type {string | undefined} */
  #token;
  /** @type {string | undefined} The last move that the hook was called for. */
  #cursor;
  /** @type {string | null} */
  #pairingTrouble = null;
  #changes = new EventTarget();

  /** @param {() => void} listener Called when the client, its status or its session may have changed. */
  watch(listener) {
    this.#changes.addEventListener("change", listener);
  }

  /** Reads the settings again. */
  refresh() {
    const link = linked();
    const token = link ? keysFor(link).token : undefined;
    const moved = !sameTable(link, this.link);
    this.link = link;
    if (moved) this.#cursor = undefined;
    if (moved || token !== this.#token) {
      const old = this.client;
      this.#token = token;
      this.#pairingTrouble = null;
      this.client = link && token ? this.#follow(new Client({ url: link.url, token })) : null;
      old?.close();
    }
    this.#changed();
  }

  /** @param {string} why */
  pairingFailed(why) {
    this.#pairingTrouble = why;
    this.#changed();
  }

  /** Why the table cannot be played just now, and what to do about it. */
  get trouble() {
    const { client } = this;
    if (client?.ending) return say(client.ending.code === "NOT_FOUND" ? "Trouble.Deleted" : "Trouble.Revoked");
    return client?.status === "reconnecting" ? unreachable(client.url) : this.#pairingTrouble;
  }

  /** The client, for something that cannot be done without one. */
  paired() {
    if (!this.client) throw new Refusal("UNAUTHENTICATED", say("Trouble.Unpaired"));
    return this.client;
  }

  /** The client, while it is live with the dealer's own token. */
  get dealer() {
    return this.client?.status === "live" && this.client.session?.tokens ? this.client : null;
  }

  /** @param {Client} client */
  #follow(client) {
    client.on("status", () => this.#changed());
    client.on("session", (session) => {
      this.#changed();
      Hooks.callAll("stakehouse.session", session);
    });
    client.on("move", (move) => {
      this.#cursor = move.id;
      Hooks.callAll("stakehouse.move", move);
    });
    return client.follow({ after: this.#cursor });
  }

  #changed() {
    this.#changes.dispatchEvent(new Event("change"));
  }
}

export const connection = new Connection();
