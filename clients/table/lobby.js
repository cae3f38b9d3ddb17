/** @import { NewSession, Viewer } from "../types.js" */
/** @import { Child } from "../view/dom.js" */
/** @import { FormState } from "../components/forms/form.js" */
import { Client, Refusal } from "../client/index.js";
import { messageOf } from "../client/refusal.js";
import { send } from "../client/requests.js";
import { hint, row, text } from "../components/forms/fields.js";
import { Form } from "../components/forms/form.js";
import { keyFor, refusalOf, submit, submitting } from "../components/forms/submit.js";
import { whichGames } from "../components/moves/corrections.js";
import { playingCard } from "../pieces/cards.js";
import { pile } from "../pieces/chips.js";
import { die } from "../pieces/dice.js";
import { h, render } from "../view/dom.js";
import { titled } from "../view/words.js";
import { sampleTable } from "./sample.js";
import { forgetTable, HERE, keyring, savedTables } from "./saved.js";

const IMPORT_PATIENCE_MS = 300000;
const GAMES = /** @type {Record<string, string>} */ ({
  WAGERS: "Bet effort chips against a scene, as in Jackrealms.",
  CONFLICTS: "Trade Challenges and Stands until one side gives in, as in Agora.",
  "WAGERS,CONFLICTS": "Wager scenes and conflicts, at one table.",
});

const stillLife = () =>
  h(
    ".still-life",
    { "aria-hidden": true },
    pile(21),
    h(".fan", null, playingCard({ rank: "ACE", suit: "SPADES" }), playingCard({ rank: "QUEEN", suit: "HEARTS" })),
    die({ sides: 8, face: 1, wild: false }),
    die({ sides: 6, face: 5, wild: false }),
  );

/**
 * Shows a page of forms, and keeps it drawn.
 * @param {Element} page
 * @param {FormState} state
 * @param {(form: Form, attempt: (work: () => Promise<void>) => void, redraw: () => void) => Child} draw
 */
function show(page, state, draw) {
  const lobby = document.createElement("div");
  lobby.className = "lobby";
  page.replaceChildren(lobby);
  const redraw = () => render(lobby, draw(new Form(state, redraw, () => {}), attempt, redraw));
  /** @param {unknown} error */
  function explain(error) {
    state.draft.locked ||= error instanceof Refusal && error.code === "UNAUTHENTICATED";
    return messageOf(error);
  }
  /** @param {() => Promise<void>} work */
  const attempt = (work) => submit(state, redraw, work, explain);
  redraw();
}

/** @param {() => void} redraw */
function yourTables(redraw) {
  const tables = savedTables();
  /** @param {import("./saved.js").SavedTable} table */
  function forget({ id, name, role }) {
    if (
      !confirm(`Forget “${name}”? You will need ${role === "DEALER" ? "the dealer's" : "a new"} link to get back in.`)
    )
      return;
    forgetTable(id);
    redraw();
  }
  return (
    tables.length > 0 &&
    h(
      "section.box",
      null,
      h("h2", null, "Your tables"),
      h(
        "ul.saved",
        null,
        tables.map((table) =>
          h(
            "li",
            { key: table.id },
            h("a", { href: `#table=${table.id}` }, table.name, h("small", null, titled(table.role))),
            h("button.quiet", { "aria-label": `Forget ${table.name}`, onclick: () => forget(table) }, "×"),
          ),
        ),
      ),
    )
  );
}

/**
 * @param {Element} page
 * @param {(token: string) => Promise<void>} enter
 * @param {string} [trouble] Why a link did not work.
 * @param {() => void} [retry] Tries the link again, if that might help.
 */
export function showLobby(page, enter, trouble, retry) {
  /** @type {FormState} */
  const state = { draft: {} };
  show(page, state, (form, attempt, redraw) => {
    /** @param {(operatorKey?: string) => Promise<NewSession>} found */
    const start = (found) =>
      attempt(async () => {
        state.draft.pairing = false;
        const made = await found(form.peek("_key", "").trim());
        const secrets = /** @type {Record<string, string>} */ ({
          DEALER: made.dealerToken,
          INVITE: made.inviteToken,
          VIEWER: made.viewerToken,
        });
        for (const { id, role } of made.session.tokens ?? []) keyring.set(id, secrets[role]);
        await enter(made.dealerToken);
      });
    const create = () => {
      const stacks = form.input.games.includes("WAGERS") ? [{ name: "Tonight's job", chips: 8 }] : [];
      start((key) => Client.createSession(HERE, { ...form.input, stacks }, key));
    };
    const pair = () =>
      attempt(async () => {
        state.draft.pairing = true;
        await enter((await Client.pair(HERE, form.peek("_code", ""))).token);
      });
    const refusal = refusalOf(state);
    /** @param {any} event */
    const upload = ({ target }) => {
      const [body] = target.files;
      if (!body) return;
      target.value = "";
      start(async (token) =>
        (await send(new URL("v1/sessions/import", HERE), { token, body, patience: IMPORT_PATIENCE_MS })).json(),
      );
    };
    return [
      h(
        "header.welcome",
        null,
        stillLife(),
        h("h1", null, "Stakehouse"),
        h("p", null, "One table for every screen, for games with something at stake."),
      ),
      trouble && h("p.refusal", { role: "alert" }, trouble, retry && h("button", { onclick: retry }, "Try again")),
      yourTables(redraw),
      h(
        "form.box",
        { "aria-label": "Start a table", onsubmit: submitting(create) },
        h("h2", null, "Start a table"),
        text(form, "name", "Table name", { required: true, example: "Friday night" }),
        whichGames(form),
        hint(GAMES[form.input.games]),
        state.draft.locked && text(form, "_key", "This server's operator key", { secret: true }),
        !state.draft.pairing && refusal,
        h("button.primary", null, "Open the table"),
        row(
          h("button", { type: "button", onclick: () => start(sampleTable) }, "Try a sample table"),
          h("label.upload", null, "Import an export", h("input.unseen", { type: "file", onchange: upload })),
        ),
      ),
      h(
        "form.box.joining",
        { "aria-label": "Join with a code", onsubmit: submitting(pair) },
        text(form, "_code", "Have a pairing code?", { required: true, example: "7K3M-Q9TD" }),
        h("button", null, "Join"),
        state.draft.pairing && refusal,
      ),
      h(
        "footer.hint",
        null,
        h("a", { href: "graphql" }, "GraphQL"),
        " · ",
        h("a", { href: "openapi.json" }, "OpenAPI"),
        " · Unofficial support for Jackrealms and Agora",
      ),
    ];
  });
}

/**
 * @param {Element} page
 * @param {Client} invite
 * @param {Viewer} viewer
 * @param {(token: string) => Promise<void>} enter
 */
export function showJoining(page, invite, viewer, enter) {
  /** @type {FormState} */
  const state = { draft: {} };
  const seats = savedTables().filter(({ sessionId, role }) => sessionId === viewer.sessionId && role === "PLAYER");
  show(page, state, (form, attempt) => {
    async function join() {
      await enter((await invite.move("joinSession", form.input, { key: keyFor(state, form.input) })).token ?? "");
    }
    return [
      h("header.welcome", null, stillLife(), h("p", null, "You are invited to"), h("h1", null, viewer.sessionName)),
      seats.length > 0 &&
        h("p.box", null, h("a", { href: `#table=${seats[0].id}` }, "You have a seat here already. Go back to it.")),
      h(
        "form.box",
        { onsubmit: submitting(() => attempt(join)) },
        text(form, "name", "Your name", { required: true }),
        text(form, "character", "Your character (optional)"),
        refusalOf(state),
        h("button.primary", null, "Take a seat"),
      ),
    ];
  });
}
