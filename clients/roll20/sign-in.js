// From a pasted link or code to a seat.
/** @import { Seat } from "./panel.js" */
/** @import { FormState } from "../components/forms/form.js" */
/** @import { Child } from "../view/dom.js" */
import { whyUnreachable } from "../client/addresses.js";
import { Client, Refusal, readLink } from "../client/index.js";
import { text } from "../components/forms/fields.js";
import { Form } from "../components/forms/form.js";
import { keyFor, refusalOf, submit, submitting } from "../components/forms/submit.js";
import { h, render } from "../view/dom.js";

const ROLL20 = "https://app.roll20.net";

/** @param {string} typed */
function addressOf(typed) {
  const address = typed.trim();
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) return address;
  throw new Error("Give the service's whole address, such as https://table.example.org.");
}

/** Why the service does not answer, and what to do. @param {string} url */
function unreachable(url) {
  const { host } = new URL(url);
  return whyUnreachable(url, ROLL20) === "MixedContent"
    ? `Roll20 uses HTTPS, so the browser blocks plain HTTP to ${host}. Put the service behind HTTPS, and use that address.`
    : `The service at ${host} does not answer. Check that it is running. If it lists origins, it needs --allow-origin ${location.origin}`;
}

/** @param {Record<string, string>} typed @returns {Promise<Seat>} */
async function seatFor({ pasted, address }) {
  const link = readLink(pasted);
  if (!link && pasted.includes("://")) throw new Error("That link holds no seat. Copy one from the table's Share tab.");
  const url = link?.url ?? addressOf(address);
  try {
    const { token, role } = link ? { ...link, ...(await new Client(link).viewer()) } : await Client.pair(url, pasted);
    return { url, token, role };
  } catch (error) {
    throw error instanceof Refusal && error.code === "UNREACHABLE" ? new Error(unreachable(url)) : error;
  }
}

/**
 * Asks until a form's answers have been accepted.
 * @template T
 * @param {Element} page
 * @param {{ title: string, hint: string, button: string, fields: (form: Form) => Child }} words
 * @param {(typed: Record<string, string>, state: FormState) => Promise<T>} accept
 * @param {() => void} [back]
 * @returns {Promise<T>}
 */
function askFor(page, { title, hint, button, fields }, accept, back) {
  const place = document.createElement("div");
  page.replaceChildren(place);
  /** @type {FormState} */
  const state = { draft: {} };
  return new Promise((resolve) => {
    function draw() {
      const form = new Form(state, draw, () => {});
      render(
        place,
        h(
          "form.sign-in",
          { onsubmit: submitting(() => submit(state, draw, () => accept(form.input, state).then(resolve))) },
          h("img", { src: "../pieces/icon.svg", alt: "", width: 56, height: 56 }),
          h("h1", null, title),
          h("p.hint", null, hint),
          fields(form),
          refusalOf(state),
          h("button.primary", { disabled: state.busy }, button),
          back && h("button.quiet", { type: "button", onclick: back }, "Use another link"),
        ),
      );
    }
    draw();
  });
}

/**
 * @param {Element} page
 * @param {Seat} invitation
 * @returns {Promise<Seat | null>} Null if the user turns back.
 */
function join(page, invitation) {
  const invite = new Client(invitation);
  const words = {
    title: "You are invited",
    hint: "Tell the table who is joining.",
    button: "Take a seat",
    fields: (/** @type {Form} */ form) => [
      text(form, "name", "Your name", { required: true }),
      text(form, "character", "Your character (optional)"),
    ],
  };
  /** @param {Record<string, string>} input @param {FormState} state */
  async function sit(input, state) {
    const { token = "" } = await invite.move("joinSession", input, { key: keyFor(state, input) });
    return { url: invitation.url, token, role: "PLAYER" };
  }
  return new Promise((resolve) => askFor(page, words, sit, () => resolve(null)).then(resolve));
}

/**
 * @param {Element} page
 * @param {string} address The service that the extension came from.
 * @returns {Promise<Seat>}
 */
export async function findSeat(page, address) {
  const words = {
    title: "Bring your table",
    hint: "Paste a link or a pairing code from the table's Share tab. You do this once for each campaign.",
    button: "Connect",
    fields: (/** @type {Form} */ form) => [
      text(form, "pasted", "Link or code", { required: true }),
      text(form, "address", "The service's address, for a code", { value: address }),
    ],
  };
  const seat = await askFor(page, words, seatFor);
  return seat.role === "INVITE" ? ((await join(page, seat)) ?? findSeat(page, address)) : seat;
}
