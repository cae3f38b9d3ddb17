/** @import { Actor } from "../../types.js" */
/** @import { Offer, View } from "../view.js" */
/** @import { FormState } from "./form.js" */
/** @import { Offered } from "./sending.js" */
import { h } from "../../view/dom.js";
import { nameTag } from "../../view/names.js";
import { actorsOf } from "../../view/words.js";
import { stateOf } from "./drafts.js";
import { fill, send } from "./sending.js";
import { refusalOf } from "./submit.js";

const TIME_TO_READ_MS = 6000;

/** @param {string} move Such as "placeBet". */
export const moveName = (move) => move.replace(/[A-Z]/g, "_$&").toUpperCase();

/**
 * @param {View} view
 * @param {Offer} offer
 * @param {{ legal?: string[], actor?: Actor }} options
 */
export const isOffered = (view, offer, { legal, actor }) =>
  (!legal || legal.includes(moveName(offer.move))) &&
  Boolean(!offer.useful || offer.useful(view, /** @type {Actor} */ (actor)));

/**
 * Offers, in order: a button for each, or its form if it leads or has been opened.
 * @param {View} view
 * @param {Offer[]} offers
 * @param {{ legal?: string[], actor?: Actor, whose?: string }} [options]
 *   Without `legal`, all are shown. `whose` names the mover, on a screen that plays for several.
 */
export function offered(view, offers, options = {}) {
  const { actor, whose } = options;
  const forms = offers.map((offer) => {
    const [slot, state] = stateOf(view, offer, actor);
    const wanted = isOffered(view, offer, options);
    forgetOldRefusal(view, state);
    // A form that is being typed in, or has just been refused, stays even when its move is no longer possible.
    if (wanted || (state.typed && state.open) || state.refusal) {
      return offerForm({ view, offer, actor, slot, state }, !wanted, whose);
    }
    if (!state.busy && !Object.keys(state.draft).length) view.forms.delete(slot);
    return null;
  });
  return h(".offers", { key: actor?.id }, forms);
}

/**
 * A refusal goes with its scene and its evening, or once it has been read and the table has moved on.
 * @param {View} view
 * @param {FormState} state
 */
function forgetOldRefusal({ session, redraw }, state) {
  if (!state.refusal) return;
  const now = { time: Date.now(), version: session.version, moment: `${session.playSession} ${session.scene?.id}` };
  if (!state.refusedAt) setTimeout(redraw, TIME_TO_READ_MS);
  state.refusedAt ??= now;
  const { time, version, moment } = state.refusedAt;
  if (moment !== now.moment || (version !== now.version && now.time - time >= TIME_TO_READ_MS)) {
    state.refusal = state.refusedAt = undefined;
  }
}

/**
 * @param {Offered} offering
 * @param {boolean} lapsed
 * @param {string} [whose]
 */
function offerForm(offering, lapsed, whose) {
  const { view, offer, actor, slot, state } = offering;
  /** @param {Partial<FormState> | null} changes Null forgets the form. */
  function update(changes) {
    if (changes) view.forms.set(slot, Object.assign(state, changes));
    else view.forms.delete(slot);
    view.redraw();
  }

  const label = typeof offer.label === "string" ? offer.label : offer.label(view, actor);
  const leads = !lapsed && Boolean(offer.leads?.(view, actor));
  const drafted = Object.keys(state.draft).length > 0;
  const open = Boolean(offer.fields) && (state.open ?? (leads || (lapsed && drafted)));
  const blank = { ...offering, offer: { ...offer, fields: undefined } };
  const filled = fill(open || drafted ? offering : blank, () => update({}), press);
  /** @param {object} [extra] */
  function press(extra = {}, confirmed = false) {
    send(offering, filled, extra, confirmed);
  }
  if (state.question && state.question.body !== JSON.stringify(filled.input)) state.question = undefined;
  if (state.question && !state.question.overrules && filled.form.drawing.updated) {
    const text = offer.warning?.(view, { ...filled.input, ...state.question.extra }, actor);
    state.question = text ? { ...state.question, text } : undefined;
  }
  if (!open) filled.form.drawing.placed = false;

  const button =
    typeof offer.submit === "function" ? open && offer.submit(filled.input, actor, view) : (offer.submit ?? label);
  const as = whose && h("small.whose", null, " as ", nameTag(whose, actorsOf(view.session)));
  const stranded = lapsed && open && !state.busy;
  const fold = () => update(drafted || leads ? { open: false, refusal: undefined, question: undefined } : null);
  const hold = () => view.forms.set(slot, Object.assign(state, { held: true, touchedAt: Date.now() }));
  const discard = (/** @type {string} */ words) =>
    h("button.quiet.discard", { type: "button", onclick: () => update(null) }, words);

  return h(
    "form.offer",
    {
      key: slot,
      class: { open: open || state.refusal || state.question, leads, busy: state.busy },
      "aria-label": label,
      "data-move": offer.move,
      onpointerdown: open ? () => void hold() : null,
      // A double click's second half would make the move twice.
      onclick: (/** @type {any} */ event) => {
        if (event.detail > 1 && event.target.type === "submit") event.preventDefault();
      },
      onsubmit: (/** @type {Event} */ event) => {
        event.preventDefault();
        if (offer.submit !== false) press();
      },
    },
    offer.fields
      ? h(
          "button.opener",
          {
            type: "button",
            "aria-expanded": open,
            onclick: open ? fold : () => update({ open: true, held: true, touchedAt: Date.now() }),
          },
          h("span", null, label, as, !open && drafted && h("small.drafted", null, " (draft)")),
        )
      : !lapsed && h("button", { class: { primary: leads } }, label, as),
    open && filled.fields,
    stranded && h("p.hint", null, "That cannot be done just now. What you have written is kept."),
    refusalOf(filled.form),
    state.question
      ? question(
          state.question,
          (extra) => press(extra, true),
          () => update({ question: undefined }),
        )
      : open && !stranded && button && h("button.primary", null, button, as),
    open && (stranded || state.typed) && !state.question && discard("Discard the draft"),
  );
}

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
