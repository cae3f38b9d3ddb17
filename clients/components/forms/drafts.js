// Which form a draft belongs to, and how long it lasts.
/** @import { Actor, Session, Viewer } from "../../types.js" */
/** @import { Offer, View } from "../view.js" */
/** @import { FormState } from "./form.js" */
import { read, write } from "../../view/storage.js";

/**
 * An offer's place among the forms, and its state: a fresh one, if the thing that it was about has gone.
 * @param {View} view
 * @param {Offer} offer
 * @param {Actor} [actor]
 * @returns {[slot: string, state: FormState]}
 */
export function stateOf(view, offer, actor) {
  const owners = [actor?.id, offer.owner].filter((id) => id !== undefined);
  const slot = [offer.move, offer.key, ...owners].join(" ");
  const about = offer.about?.(view, /** @type {Actor} */ (actor));
  if (view.forms.get(slot)?.about !== about) view.forms.delete(slot);
  return [slot, view.forms.get(slot) ?? { draft: {}, about, owners, secret: offer.secret }];
}

/** In the tab's own storage, so that private notes are not left on a shared computer. @param {string | null} sessionId */
const nameFor = (sessionId) => `stakehouse drafts ${sessionId}`;

/** @param {Viewer} me */
const seatOf = ({ playerId, role }) => playerId ?? role;

/** @param {Viewer} me @returns {Map<string, FormState>} */
export const loadDrafts = (me) => new Map(read("sessionStorage", nameFor(me.sessionId), {})[seatOf(me)]);

/** @param {string} sessionId */
export const forgetDrafts = (sessionId) => write("sessionStorage", nameFor(sessionId), null);

/** @param {Session} session */
const idsIn = ({ players, obstacles, preparation, tokens }) =>
  new Set([players, obstacles, preparation?.scenes ?? [], tokens ?? []].flat().map(({ id }) => id));

/** Drops the drafts whose owners have gone, and keeps the rest for a reload. @param {View} view */
export function saveDrafts({ forms, session, me }) {
  const present = idsIn(session);
  for (const [slot, { owners }] of forms) {
    if (owners?.some((id) => !present.has(id))) forms.delete(slot);
  }
  const lasting = [...forms]
    .filter(([, { draft }]) => Object.keys(draft).length)
    .map(([slot, { busy, refusal, question, ...state }]) => [slot, state]);
  const name = nameFor(me.sessionId);
  write("sessionStorage", name, { ...read("sessionStorage", name, {}), [seatOf(me)]: lasting });
}

/** Whether a move of this screen's own is on its way. @param {View} view */
export const isSending = ({ forms }) => [...forms.values()].some(({ busy }) => busy);
