/** @import { Client } from "../client/client.js" */
/** @import { Move, Viewer } from "../types.js" */
/** @import { Keyring, Screen, View } from "./view.js" */
import { flyChips } from "../pieces/flight.js";
import { loadType } from "../pieces/type.js";
import { render } from "../view/dom.js";
import { withDistinctNames } from "../view/names.js";
import { strikesWords } from "../view/struck.js";
import { storyOf } from "../view/words.js";
import { callAttention, readyChime } from "./attention.js";
import { AwaitedMove } from "./awaited.js";
import { endPeek } from "./felt/felt.js";
import { latestLines } from "./felt/lines.js";
import { isSending, loadDrafts, saveDrafts } from "./forms/drafts.js";
import { setAsideOvertaken } from "./forms/leftovers.js";
import { listenForKeys } from "./keys.js";
import { absentTable, layout } from "./layout.js";
import { MoveLog } from "./move-log.js";
import { endingOf } from "./moves/adventure.js";
import { noteAddress } from "./panels/address.js";
import { seatRequests } from "./panels/door.js";
import { followTheTurn } from "./panels/play.js";
import { situationOf } from "./panels/situation.js";
import { StrayTaps } from "./stray-taps.js";
import { keepAwake } from "./wake-lock.js";

const STYLES = [
  "../pieces/pieces.css",
  "controls.css",
  "layout.css",
  "felt/felt.css",
  "panels/panels.css",
  "felt/conflict.css",
  "story/story.css",
];
const FETCH_AGAIN_MS = 2000;
const NOTICE_MS = 8000;
const LOOKING_FOR_MS = 1500; // Someone who has just touched the screen needs no alert.

/** `<stakehouse-table>`: the whole table, for whichever role its `client` has. */
export class TableElement extends HTMLElement {
  /** @type {Keyring} Keeps the links that a dealer makes. By default, only while the page is open. */
  keyring = new Map();
  /** @type {string | null} The address for links, if players cannot use the client's. */
  publicUrl = null;
  /** @type {string | null} The address for links that go to other devices, if it is not `publicUrl`. */
  networkUrl = null;
  /** @type {View["keepToken"]} Keeps a token in place of the client's, and sets a new `client`. */
  keepToken = null;
  /** @type {string | null} What the table is waiting for from this screen. A "turn" event follows each change. */
  turn = null;

  /** @type {Client | null} */
  #client = null;
  /** @type {(() => void)[]} */
  #listeners = [];
  #log = new MoveLog();
  /** @type {Screen} */
  #screen = {
    tab: "Play",
    actingFor: null,
    passedAt: 0,
    unfolded: new Set(),
    notes: null,
    peeking: false,
    recapSeen: 0,
    evening: null,
    copied: null,
    notice: null,
    code: null,
    replacement: null,
    sharingMore: false,
  };
  /** @type {View["forms"] | null} Null until it is known whose they are. */
  #forms = null;
  /** @type {Map<string, { tag: string | null, value?: any }>} */
  #fetches = new Map();
  /** @type {Set<string>} The keys of those that the last drawing used. */
  #onScreen = new Set();

  /** @type {View["tunnel"]} */
  #tunnel = null;
  #drawing = false;
  #step = "";
  #passage = "";
  #version = 0;
  #touchedAt = Date.now();
  /** @type {WeakSet<Element>} */
  #alertsSeen = new WeakSet();

  #root = this.attachShadow({ mode: "open" });
  #page = Object.assign(document.createElement("div"), { className: "stakehouse page", hidden: true, tabIndex: -1 });
  #air = Object.assign(document.createElement("div"), { className: "air" });
  #voice = Object.assign(document.createElement("div"), { className: "unseen", ariaLive: "polite" });
  #strayTaps = new StrayTaps(this.#page);
  #awaited = new AwaitedMove(this.#page);

  constructor() {
    super();
    const links = STYLES.map((path) =>
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL(path, import.meta.url).href }),
    );
    const loading = links.map(
      (link) => new Promise((resolve) => Object.assign(link, { onload: resolve, onerror: resolve })),
    );
    const meanwhile = Object.assign(document.createElement("p"), { textContent: "Finding the table…" });
    Object.assign(meanwhile.style, { display: "grid", placeContent: "center", height: "100%", margin: 0 });
    Promise.all(loading).then(() => {
      meanwhile.remove();
      this.#page.removeAttribute("hidden");
      this.#redraw();
      if (this.autofocus) this.#page.focus({ preventScroll: true });
    });
    listenForKeys(this.#page);
    this.#page.addEventListener("click", (/** @type {any} */ { target }) => {
      this.#touchedAt = Date.now();
      readyChime();
      if (target.closest(".mine .status")) this.#goToTheMove();
    });
    this.#root.append(...links, meanwhile, this.#page, this.#air, this.#voice);
  }

  get client() {
    return this.#client;
  }

  /** The element starts it following, and never closes it. */
  set client(client) {
    this.disconnectedCallback();
    this.#client = client;
    this.#log = new MoveLog();
    this.#forms = null;
    this.#fetches.clear();
    if (this.isConnected) this.connectedCallback();
  }

  /** Takes the service's answer at `/reach`. @param {{ url: string | null, tunnel: View["tunnel"] }} reach */
  showReach({ url, tunnel }) {
    if ((url ?? "") === (this.networkUrl ?? "") && tunnel === this.#tunnel) return;
    this.networkUrl = url;
    this.#tunnel = tunnel;
    this.#redraw();
  }

  /** Firefox ESR takes a custom element's prototype away when it moves to another window. */
  adoptedCallback() {
    Object.setPrototypeOf(this, TableElement.prototype);
  }

  connectedCallback() {
    loadType(this.ownerDocument);
    const client = this.#client;
    if (!client) return;
    this.#listeners = [
      client.on("session", () => this.#redraw()),
      client.on("move", (move) => this.#hear(move)),
      client.on("reset", () => this.#forgetHistory()),
      client.on("status", () => this.#redraw()),
      client.on("presence", () => this.#redraw()),
      keepAwake(client, this.ownerDocument),
      client.on("webhooks", () => this.#redraw()),
    ];
    this.#forgetHistory(); // Moves may have been made, or words struck, while the element was out of the page.
    if (client.status !== "ended") client.follow();
    this.#redraw();
  }

  disconnectedCallback() {
    for (const stop of this.#listeners.splice(0)) stop();
  }

  #forgetHistory() {
    this.#log = new MoveLog();
    for (const key of this.#fetches.keys()) if (key !== "viewer") this.#fetches.delete(key);
  }

  /** What is on the screen is read again in its place. The rest would show struck words when it was next opened. */
  #forgetUnseen() {
    for (const key of this.#fetches.keys()) if (!this.#onScreen.has(key)) this.#fetches.delete(key);
  }

  /** @param {Move} move */
  #hear(move) {
    this.#log.hear(move);
    if (strikesWords(move)) this.#forgetUnseen();
    this.#voice.textContent = storyOf(move)
      .map(({ summary }) => summary)
      .join(" ");
    this.#redraw();
    flyChips(this.#air, this.#page, move);
  }

  /** @type {View["fetched"]} */
  #fetched = (key, tag, load) => {
    const held = this.#fetches.get(key);
    this.#onScreen.add(key);
    if (held?.tag === tag || !this.isConnected) return held?.value;
    const fetch = { tag, value: held?.value };
    this.#fetches.set(key, fetch);
    load().then(
      (value) => {
        fetch.value = value;
        this.#redraw();
      },
      () =>
        setTimeout(() => {
          Object.assign(fetch, { tag: null });
          if (this.isConnected && this.#client?.status !== "idle") this.#redraw();
        }, FETCH_AGAIN_MS),
    );
    return fetch.value;
  };

  /** @param {Client} client @returns {View | null} */
  #view(client) {
    this.#onScreen.clear();
    const session = client.session && withDistinctNames(client.session);
    /** @type {Viewer | undefined} */
    const me = this.#fetched("viewer", "", () => client.viewer());
    if (!session || !me) return null;
    this.#fetched("log", String(this.#log.strikes), () => this.#log.readLatest(client));
    const address = (/** @type {string | null} */ url) => (url || this.publicUrl || client.url).replace(/\/*$/, "/");
    if (!this.#forms) {
      this.#forms = loadDrafts(me);
      this.#foldSecrets();
    }
    return {
      client,
      session,
      me,
      dealing: session.preparation !== null,
      hosting: session.tokens !== null,
      log: this.#log,
      keyring: this.keyring,
      publicUrl: address(null),
      networkUrl: address(this.networkUrl),
      tunnel: this.#tunnel,
      keepToken: this.keepToken,
      screen: this.#screen,
      forms: this.#forms,
      fetched: this.#fetched,
      redraw: () => this.#redraw(),
      show: (tab) => this.#show(tab),
      tell: (text, kind = "refusal", about) => this.#tell({ text, kind, about }),
    };
  }

  /** @param {string} tab */
  #show(tab) {
    Object.assign(this.#screen, { tab, replacement: null });
    this.#foldSecrets();
    this.#redraw();
  }

  #goToTheMove() {
    if (this.#screen.tab !== "Play") this.#show("Play");
    this.#awaited.show();
  }

  /** A secret that was shown must not be waiting there next time. */
  #foldSecrets() {
    this.#screen.unfolded.clear();
    this.#screen.notes = null;
    for (const state of this.#forms?.values() ?? []) {
      if (state.subject.secret) state.handling.open = false;
    }
  }

  /** @param {View["screen"]["notice"]} notice */
  #tell(notice) {
    this.#screen.notice = notice;
    this.#redraw();
    setTimeout(() => {
      if (this.#screen.notice === notice) this.#screen.notice = null;
      this.#redraw();
    }, NOTICE_MS);
  }

  /** @param {View | null} view */
  #noteTurn(view) {
    const situation = view && situationOf(view);
    const turn =
      view && seatRequests(view).length ? "Someone asks for a seat" : situation?.mine ? situation.headline : null;
    if (turn === this.turn) return;
    if (turn && Date.now() - this.#touchedAt > LOOKING_FOR_MS) callAttention();
    this.turn = turn;
    this.dispatchEvent(new Event("turn"));
  }

  /** A refusal is no use below the edge of a phone, and a question takes the keyboard to its safe answer. */
  #revealAlerts() {
    for (const alert of this.#page.querySelectorAll("[role=alert]")) {
      if (this.#alertsSeen.has(alert)) continue;
      this.#alertsSeen.add(alert);
      const question = alert.closest(".question");
      (question ?? alert.closest(".leftover") ?? alert).scrollIntoView({ block: "nearest" });
      question?.querySelector("button")?.focus({ preventScroll: true });
    }
  }

  /** After this screen's own move, the next step starts from the top. @param {View} view */
  #startNextStep(view) {
    const { scene, playSession } = view.session;
    const step = `${playSession} ${scene?.id} ${scene?.action?.status} ${scene?.surrenders.length}`;
    if (step !== this.#step && isSending(view) && this.#screen.tab === "Play") {
      for (const part of [this.#page, this.#page.querySelector(".moves")]) part?.scrollTo({ top: 0 });
    }
    this.#step = step;
  }

  /** A scene's opening and closing lines, and the end of an adventure, come before any move. @param {View} view */
  #showNewPassage(view) {
    const lines = latestLines(view);
    const { id, outcome } = view.session.scene ?? {}; // The scene can arrive before its lines, or after them.
    const passage = endingOf(view)?.over ? "the end" : lines?.framing ? `${lines.id} ${id} ${outcome}` : "";
    if (passage && passage !== this.#passage && this.#screen.tab === "Play") this.#awaited.showTheFelt();
    this.#passage = passage;
  }

  /** If the control in use has gone, the keyboard carries on from the moves, not the top. @param {Element} lost */
  #refocus(lost) {
    const next = lost.isConnected ? lost : this.#page.querySelector(".moves");
    /** @type {HTMLElement | null} */ (next)?.focus({ preventScroll: true });
  }

  #redraw() {
    const client = this.#client;
    // Removing the focused element fires its blur handler, which may ask for a drawing of its own.
    if (!client || this.#drawing) return;
    this.#drawing = true;
    try {
      const focused = this.#root.activeElement;
      const view = client.ending ? null : this.#view(client);
      this.#strayTaps.look();
      if (view) for (const settle of [setAsideOvertaken, followTheTurn, endPeek]) settle(view);
      const watched = view?.session.version !== this.#version && this.#awaited.inView;
      this.#version = view?.session.version ?? 0;
      const page = view ? layout(view) : absentTable(client);
      this.#awaited.aroundTheWriter(() => render(this.#page, page));
      if (focused && focused !== this.#root.activeElement) this.#refocus(focused);
      if (view) {
        this.#startNextStep(view);
        this.#awaited.follow(Boolean(situationOf(view).mine), watched);
        this.#showNewPassage(view);
        saveDrafts(view);
        noteAddress(view);
      }
      this.#revealAlerts();
      this.#noteTurn(view);
    } finally {
      this.#drawing = false;
    }
  }
}

if (!customElements.get("stakehouse-table")) customElements.define("stakehouse-table", TableElement);
