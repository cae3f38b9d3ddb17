/** @import { Actor } from "../../types.js" */
/** @import { Offer, View } from "../view.js" */
/** @import { FormState } from "./form.js" */
import { messageOf, NO_ANSWER, Refusal } from "../../client/refusal.js";
import { h } from "../../view/dom.js";
import { Form } from "./form.js";
import { keyFor, submit } from "./submit.js";

/** @param {string} move Such as "placeBet". */
export const moveName = (move) => move.replace(/[A-Z]/g, "_$&").toUpperCase();

/**
 * Offers, in order: a button for each, or its form if it leads or has been opened.
 * @param {View} view
 * @param {Offer[]} offers
 * @param {{ legal?: string[], actor?: Actor, about?: string }} [options]
 *   Without `legal`, all are shown. `about` keeps apart the drafts of one offer made for several things.
 */
export function offered(view, offers, { legal, actor, about } = {}) {
  const drawn = offers.map((offer) => {
    const key = [offer.move, offer.key ?? JSON.stringify(offer.input), actor?.id, about].join(" ");
    const possible = !legal || legal.includes(moveName(offer.move));
    const wanted = possible && (!offer.useful || offer.useful(view, /** @type {Actor} */ (actor)));
    // A form that has been typed in, or refused, stays even when its move is no longer possible.
    const state = view.forms.get(key);
    if (wanted || state?.typed || state?.refusal) return offerForm(view, offer, key, actor, !wanted);
    if (!state?.busy) view.forms.delete(key); // So that it starts afresh when it is next possible.
    return null;
  });
  return h(".offers", { key: `${actor?.id} ${about}` }, drawn);
}

/**
 * @param {View} view
 * @param {Offer} offer
 * @param {string} key
 * @param {any} actor
 * @param {boolean} lapsed
 */
function offerForm(view, offer, key, actor, lapsed) {
  /** @type {FormState} */
  const state = view.forms.get(key) ?? { draft: {}, actorId: actor?.id };
  /** @param {Partial<FormState> | null} changes Null forgets the form. */
  function update(changes) {
    if (changes) view.forms.set(key, Object.assign(state, changes));
    else view.forms.delete(key);
    view.redraw();
  }

  /** @param {object} [extra] @param {boolean} [confirmed] */
  async function send(extra = {}, confirmed = false) {
    if (state.busy) return;
    const input = { ...(actor && { actorId: actor.id }), ...offer.input, ...form.input, ...extra };
    const lacking = offer.lacks?.(input);
    if (lacking) return update({ refusal: lacking });
    const warning = !confirmed && offer.warning?.(view, input);
    if (warning) return update({ question: { text: warning, label: "Yes, go ahead", extra } });

    const sent = { ...state.draft };
    async function move() {
      const answer = await view.client.move(offer.move, input, { key: keyFor(state, input) });
      offer.done?.(answer, view);
      const draft = typedSince(sent, state.draft);
      if (Object.keys(draft).length) Object.assign(state, { draft, attempt: undefined });
      else view.forms.delete(key);
    }
    view.forms.set(key, Object.assign(state, { question: undefined }));
    await submit(state, view.redraw, move, explain);
  }

  /** @param {unknown} error */
  function explain(error) {
    const code = error instanceof Refusal ? error.code : "";
    const { overrule } = offer;
    if (!NO_ANSWER.includes(code)) state.attempt = undefined;
    if (overrule?.code !== code) return messageOf(error);
    state.question = { text: messageOf(error), label: overrule.label, extra: overrule.input };
  }

  const form = new Form(state, () => update({}), send);
  const label = typeof offer.label === "string" ? offer.label : offer.label(view, actor);
  const leads = !lapsed && Boolean(offer.leads?.(view, actor));
  const open = Boolean(offer.fields) && (state.typed || (state.open ?? leads));
  const fields = open && offer.fields?.(form, view, actor);
  const button = typeof offer.submit === "function" ? open && offer.submit(form.input) : (offer.submit ?? label);
  const stranded = lapsed && state.typed && !state.busy;
  const close = () => update(leads ? { open: false, typed: false, refusal: undefined } : null);

  return h(
    "form.offer",
    {
      key,
      class: { open: open || state.refusal || state.question, leads, busy: state.busy },
      "aria-label": label,
      // A double click's second half would make the move twice.
      onclick: (/** @type {any} */ event) => {
        if (event.detail > 1 && event.target.type === "submit") event.preventDefault();
      },
      onsubmit: (/** @type {Event} */ event) => {
        event.preventDefault();
        if (offer.submit !== false) send();
      },
    },
    offer.fields
      ? h(
          "button.opener",
          { type: "button", "aria-expanded": open, onclick: open ? close : () => update({ open: true }) },
          label,
        )
      : !lapsed && h("button", { class: { primary: leads } }, label),
    fields,
    stranded && h("p.hint", null, "The game has moved on. Your words are kept until you can use them."),
    state.refusal &&
      h(
        "p.refusal",
        { role: "alert" },
        state.refusal,
        h(
          "button.quiet",
          { type: "button", "aria-label": "Dismiss", onclick: () => update({ refusal: undefined }) },
          "×",
        ),
      ),
    state.question
      ? question(
          state.question,
          (extra) => send(extra, true),
          () => update({ question: undefined }),
        )
      : stranded
        ? h("button", { type: "button", onclick: close }, "Discard them")
        : open && button && h("button.primary", null, button),
  );
}

/**
 * What was typed while a move was on its way, which its success must not wipe.
 * @param {FormState["draft"]} sent
 * @param {FormState["draft"]} now
 */
const typedSince = (sent, now) =>
  Object.fromEntries(
    Object.entries(now)
      .filter(([name, text]) => typeof text === "string" && text !== sent[name] && text.startsWith(sent[name]))
      .map(([name, text]) => [name, text.slice(sent[name].length)]),
  );

/**
 * @param {NonNullable<FormState["question"]>} question
 * @param {(extra: object) => void} yes
 * @param {() => void} no
 */
const question = ({ text, label, extra }, yes, no) =>
  h(
    ".question",
    null,
    h("p", { role: "alert" }, text),
    h(
      ".row",
      null,
      h("button", { type: "button", onclick: no }, "No, go back"),
      h("button.danger", { type: "button", onclick: () => yes(extra) }, label),
    ),
  );
