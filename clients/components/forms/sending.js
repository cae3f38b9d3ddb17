// From a press of the button to an accepted move, which is the one that the screen showed.
/** @import { Actor, MoveAnswer } from "../../types.js" */
/** @import { Offer, View } from "../view.js" */
/** @import { FormState } from "./form.js" */
import { NO_ANSWER, Refusal } from "../../client/refusal.js";
import { withDistinctNames } from "../../view/names.js";
import { plainWords } from "../../view/refusals.js";
import { actorOf } from "../../view/words.js";
import { formFor, same } from "./form.js";
import { keyFor, submit } from "./submit.js";

const CHECKED_TRIES = 6;
const OVERTAKEN = "The table changed just before this was sent. Look again.";

/** @typedef {{ view: View, offer: Offer, actor: any, slot: string, state: FormState }} Offered */

/**
 * An offer's fields as they stand, and the input that they make.
 * @param {Offered} offered
 * @param {() => void} redraw
 * @param {(extra?: object) => void} [send]
 */
export function fill({ view, offer, actor, state }, redraw, send) {
  const form = formFor(state, redraw, { send, version: view.session.version });
  const fields = [offer.fields?.(form, view, actor), form.finish()];
  return { form, fields, input: { ...(actor && { actorId: actor.id }), ...offer.input, ...form.input } };
}

/**
 * @param {Offered} offered
 * @param {ReturnType<typeof fill>} filled
 * @param {object} extra
 * @param {boolean} confirmed
 */
export async function send(offered, { form, input: shown }, extra, confirmed) {
  const { view, offer, actor, slot, state } = offered;
  if (state.busy) return;
  const [input, body] = [{ ...shown, ...extra }, JSON.stringify(shown)];
  view.forms.set(slot, Object.assign(state, { held: true, question: undefined, refusedAt: undefined }));

  const { waiting, lacking } = form.drawing;
  const unready = waiting ? { text: "The table has changed. See to the note above first.", field: null } : lacking[0];
  const warning = offer.warning?.(view, input, actor);
  if (unready) Object.assign(state, { refusal: unready.text, field: unready.field });
  else if (warning && !confirmed) state.question = { text: warning, label: "Yes, go ahead", extra, body };
  if (unready || state.question) return view.redraw();

  const pressed = structuredClone(state);
  let gone = false; // The form has gone with the thing that it was about, and the person must still hear of it.
  /** Whether the form, as it was pressed, would mean the same at the table as it is now. */
  function stillMeant() {
    const now = { ...view, session: withDistinctNames(view.client.session ?? view.session) };
    /** @type {Actor | undefined} */
    const mover = actor && actorOf(now.session, actor.id);
    gone = (actor && !mover) || offer.about?.(now, /** @type {Actor} */ (mover)) !== state.about;
    if (gone) return null;
    const again = fill({ ...offered, view: now, actor: mover, state: structuredClone(pressed) }, () => {});
    const newWarning = offer.warning?.(now, input, /** @type {Actor} */ (mover));
    const unchanged =
      !again.form.drawing.waiting && same(again.input, shown) && (!newWarning || newWarning === warning);
    return unchanged ? now.session.version : null;
  }

  async function move() {
    const answer = await pinned(offered, input, stillMeant);
    if (!carryOver(pressed, state) && view.forms.get(slot) === state) view.forms.delete(slot);
    await offer.done?.(answer, view);
  }

  /** @param {unknown} error */
  function explain(error) {
    const code = error instanceof Refusal ? error.code : "";
    const { overrule } = offer;
    if (!NO_ANSWER.includes(code)) state.attempt = undefined;
    if (overrule?.code === code) {
      state.question = { text: plainWords(error), label: overrule.label, extra: overrule.input, body, overrules: true };
      return;
    }
    if (!gone) return code === "VERSION_CONFLICT" ? OVERTAKEN : plainWords(error);
    view.tell("The table moved on just before that was sent, so it was not done.");
  }
  await submit(state, view.redraw, move, explain);
}

/**
 * Makes the move on the version that the person saw. Others' moves get in first all the time, so then it is sent
 * again, for as long as they leave its meaning as it was.
 * @param {Offered} offered
 * @param {object} input
 * @param {() => number | null} stillMeant The version to try next.
 * @returns {Promise<MoveAnswer>}
 */
async function pinned({ view, offer, state }, input, stillMeant) {
  const key = keyFor(state, input);
  /** @type {number | null} */
  let expectedVersion = view.session.version;
  for (let tries = 1; ; tries++) {
    try {
      return await view.client.move(offer.move, { ...input, expectedVersion }, { key, minimal: true });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "VERSION_CONFLICT")) throw error;
      await view.client.catchUp((expectedVersion ?? 0) + 1);
      const version = stillMeant();
      if (version === null) throw error;
      expectedVersion = tries < CHECKED_TRIES ? version : null; // Or a slow phone could lose every race.
    }
  }
}

/**
 * Keeps what was typed while a move was on its way, which its success must not wipe.
 * @param {FormState} pressed
 * @param {FormState} state
 * @returns {boolean} Whether there was any.
 */
function carryOver(pressed, state) {
  const typed = Object.entries(state.draft)
    .filter(([path, text]) => typeof text === "string" && text !== pressed.draft[path])
    .filter(([path, text]) => text.startsWith(pressed.draft[path]))
    .map(([path, text]) => [path, pressed.starts?.[path]?.value ? text : text.slice(pressed.draft[path].length)]);
  Object.assign(state, { draft: Object.fromEntries(typed), starts: {}, attempt: undefined });
  return typed.length > 0;
}
