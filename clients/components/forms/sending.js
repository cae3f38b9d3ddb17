// From a press of the button to an accepted move, which is the one that the screen showed.
/** @import { AnyOffer, View } from "../view.js" */
/** @import { FormState } from "./state.js" */
import { messageOf, NO_ANSWER, Refusal } from "../../client/refusal.js";
import { withDistinctNames } from "../../view/names.js";
import { actorOf } from "../../view/words.js";
import { warningOf } from "./asking.js";
import { formFor } from "./form.js";
import { afterSending, isBlank, same, whileSending } from "./reconcile.js";
import { keyFor, submit } from "./submit.js";

const CHECKED_TRIES = 6;
const OVERTAKEN = "The table changed just before this was sent. Look again.";

/** @typedef {{ view: View, offer: AnyOffer, actor: any, slot: string, state: FormState }} Offered */

/**
 * An offer's fields as they stand, and the input that they make.
 * @param {Offered} offered
 * @param {() => void} redraw
 * @param {Parameters<typeof formFor>[2]} [options]
 */
export function fill({ view, offer, actor, state }, redraw, options) {
  const form = formFor(state, redraw, { ...options, version: view.session.version });
  const fields = [offer.fields?.(form, view, actor), form.finish()];
  return { form, fields, input: { ...(actor && { actorId: actor.id }), ...offer.input, ...form.input } };
}

/**
 * The same offer at the table as it is now, unless the thing that it was about has gone.
 * @param {Offered} offered
 * @returns {Offered | null}
 */
function asItIsNow(offered) {
  const { offer, state, view: then } = offered;
  const view = { ...then, session: withDistinctNames(then.client.session ?? then.session) };
  const actor = offered.actor && actorOf(view.session, offered.actor.id);
  const gone = (offered.actor && !actor) || offer.about?.(view, actor) !== state.subject.about;
  return gone ? null : { ...offered, view, actor };
}

/**
 * @param {Offered} offered
 * @param {ReturnType<typeof fill>} filled
 * @param {object} extra
 * @param {boolean} confirmed
 */
export async function send(offered, { form, input: shown }, extra, confirmed) {
  const { view, offer, slot, state } = offered;
  const { sending } = state;
  if (sending.busy) return;
  const [input, body] = [{ ...shown, ...extra }, JSON.stringify(shown)];
  view.forms.set(slot, state);
  state.handling.held = true;
  sending.question = null;

  const { waiting, lacking } = form.drawing;
  const unready = waiting ? { text: "The table has changed. See to the note above first.", field: null } : lacking[0];
  const warning = warningOf(offered, input);
  if (unready) sending.refusal = unready;
  else if (warning && !confirmed) sending.question = { text: warning, label: "Yes, go ahead", extra, body };
  if (unready || sending.question) return view.redraw();

  const pressed = { ...state };
  let gone = false; // The form has gone with the thing that it was about, and the person must still hear of it.
  /** Whether the form, as it was pressed, would mean the same at the table as it is now. */
  function stillMeant() {
    const now = asItIsNow({ ...offered, state: pressed });
    gone = !now;
    if (!now) return null;
    const again = fill(now, () => {});
    const newWarning = warningOf(now, input);
    const unchanged =
      !again.form.drawing.waiting && same(again.input, shown) && (!newWarning || newWarning === warning);
    return unchanged ? now.view.session.version : null;
  }

  async function move() {
    state.draft = whileSending(state.draft);
    if (offer.before) await offer.before(view);
    const answer = await pinned(offered, input, stillMeant);
    const now = !same(state.draft.values, pressed.draft.values) && asItIsNow(offered);
    const { starts } = now ? fill(now, () => {}).form.drawing.draft : state.draft;
    state.draft = afterSending({ ...state.draft, starts }, pressed.draft);
    sending.attempt = null;
    if (isBlank(state.draft) && view.forms.get(slot) === state) view.forms.delete(slot);
    await offer.done?.(answer, view);
  }

  /** @param {unknown} error */
  function explain(error) {
    const code = error instanceof Refusal ? error.code : "";
    const { overrule } = offer;
    if (!NO_ANSWER.includes(code)) sending.attempt = null;
    if (overrule?.code === code) {
      sending.question = {
        text: messageOf(error),
        label: overrule.label,
        extra: overrule.input,
        body,
        overrules: true,
      };
      return;
    }
    if (!gone) return code === "VERSION_CONFLICT" ? OVERTAKEN : messageOf(error);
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
