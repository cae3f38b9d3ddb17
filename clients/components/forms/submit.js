// Sending a form, on any screen: one try at a time, and the reason if it fails.
/** @import { Form, FormState } from "./form.js" */
import { Refusal } from "../../client/refusal.js";
import { randomKey } from "../../client/requests.js";
import { h } from "../../view/dom.js";
import { plainWords } from "../../view/refusals.js";

/**
 * @param {FormState} state
 * @param {() => void} redraw
 * @param {() => Promise<unknown>} work
 * @param {(error: unknown) => string | undefined} [explain] The words for a failure, or none if it has been dealt with.
 */
export async function submit(state, redraw, work, explain = plainWords) {
  if (state.busy) return;
  Object.assign(state, { busy: true, refusal: undefined });
  redraw();
  try {
    await work();
  } catch (error) {
    Object.assign(state, { refusal: explain(error), field: error instanceof Refusal ? error.field : null });
  }
  state.busy = false;
  redraw();
}

/** A form's `onsubmit`. @param {() => unknown} then */
export const submitting = (then) => (/** @type {Event} */ event) => {
  event.preventDefault();
  then();
};

/**
 * The same input again gets the same idempotency key, so that a second tap after a lost answer makes no second move.
 * @param {FormState} state
 * @param {object} input
 */
export function keyFor(state, input) {
  const body = JSON.stringify(input);
  if (state.attempt?.body !== body) state.attempt = { body, key: randomKey() };
  return state.attempt.key;
}

/** The refusal, unless one of the fields drawn so far has shown it. @param {Form} form */
export const refusalOf = ({ drawing: { state, placed } }) =>
  state.refusal && !placed && h("p.refusal", { role: "alert" }, state.refusal);
