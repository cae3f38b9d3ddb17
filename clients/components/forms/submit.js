// Sending a form, on any screen: one try at a time, and the reason if it fails.
/** @import { FormState } from "./form.js" */
import { messageOf } from "../../client/refusal.js";
import { randomKey } from "../../client/requests.js";
import { h } from "../../view/dom.js";

/**
 * @param {FormState} state
 * @param {() => void} redraw
 * @param {() => Promise<unknown>} work
 * @param {(error: unknown) => string | undefined} [explain] The words for a failure, or none if it has been dealt with.
 */
export async function submit(state, redraw, work, explain = messageOf) {
  if (state.busy) return;
  Object.assign(state, { busy: true, refusal: undefined });
  redraw();
  try {
    await work();
  } catch (error) {
    state.refusal = explain(error);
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

/** @param {FormState} state */
export const refusalOf = ({ refusal }) => refusal && h("p.refusal", { role: "alert" }, refusal);
