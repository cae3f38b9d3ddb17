/** @import { Child } from "../../view/dom.js" */
/** @import { View } from "../view.js" */
import { h } from "../../view/dom.js";

/**
 * What is remembered of one form between drawings, so that an update never wipes it. Records are by a field's path.
 * @typedef {object} FormState
 * @property {Record<string, any>} draft What the person has changed.
 * @property {Record<string, { value: any, latest: any }>} [starts] What a field began with, and would begin with now.
 * @property {Record<string, string>} [filled] The labels of the changed fields that were last drawn.
 * @property {Record<string, string>} [lost] Those of them that an update has taken away.
 * @property {number} [version] The session's, at the last drawing.
 * @property {string} [about] The thing that the draft belongs to.
 * @property {string[]} [owners] The ids of what else it cannot outlive, such as whoever makes the move.
 * @property {boolean} [held] Someone has their hand on it, so its defaults stay as they are.
 * @property {number} [touchedAt]
 * @property {boolean} [open] Set once the person opens, folds or changes it.
 * @property {boolean} [typed]
 * @property {boolean} [secret] It holds private notes.
 * @property {boolean} [busy]
 * @property {string} [refusal]
 * @property {string | null} [field] The path in the input that `refusal` is about.
 * @property {{ time: number, version: number, moment: string }} [refusedAt]
 * @property {{ text: string, label: string, extra: object, body: string, overrules?: boolean }} [question] Something to confirm first.
 * @property {{ body: string, key: string }} [attempt] The last try, whose key a retry must use again.
 */

/**
 * How a field's starting value relates to the table's. Without one, it is a default.
 * - "edit": the present value. It is sent only if changed, and waits if someone else changes it first.
 * - "kept": the same, but always sent.
 * - "overruling": a fact. When the fact changes, so does the field.
 * @typedef {"edit" | "kept" | "overruling"} Binding
 */

/**
 * One drawing of a form, shared by all of its parts.
 * @typedef {object} Drawing
 * @property {FormState} state
 * @property {() => void} redraw
 * @property {(extra?: object) => void} send
 * @property {boolean} updated Whether the table has moved since the last drawing.
 * @property {Map<string, string>} labels Every field so far.
 * @property {{ text: string, field: string }[]} lacking What is still to be filled in.
 * @property {boolean} waiting Whether the person has to answer a warning first.
 * @property {boolean} placed Whether a field has shown the refusal.
 */

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Starts a drawing of a form.
 * @param {FormState} state
 * @param {() => void} redraw
 * @param {{ send?: Drawing["send"], version?: number }} [options]
 */
export function formFor(state, redraw, { send = () => {}, version = 0 } = {}) {
  const updated = version !== (state.version ?? version);
  state.version = version;
  return new Form({ state, redraw, send, updated, labels: new Map(), lacking: [], waiting: false, placed: false });
}

/**
 * A form that makes no move, and only remembers what was chosen.
 * @param {View} view
 * @param {string} key
 */
export function settings({ forms, redraw, session }, key) {
  const state = forms.get(key) ?? { draft: {}, held: true };
  forms.set(key, state);
  return formFor(state, redraw, { version: session.version });
}

/** Binds fields to a draft. Drawing a field puts its value in `input`, so only what is shown is sent. */
export class Form {
  /** @type {any} */
  input = {};
  /** @type {Record<string, any>} What each field of this part shows, whether or not it is sent. */
  shown = {};
  /** @type {Record<string, Child>} */
  #warnings = {};
  #state;
  #path;
  #at;
  #caption;

  /**
   * @param {Drawing} drawing
   * @param {string} [path] Where this part lies in the draft, by ids.
   * @param {string} [at] Where it lies in the input, as a refusal would say.
   * @param {string} [caption] What it is about, for a warning that names one of its fields.
   */
  constructor(drawing, path = "", at = "", caption = "") {
    this.drawing = drawing;
    this.#state = drawing.state;
    this.#path = path;
    this.#at = at;
    this.#caption = caption;
  }

  /**
   * What the person has put in a field, without drawing it.
   * @param {string} name
   * @param {any} [fallback]
   */
  peek(name, fallback) {
    const path = this.#path + name;
    return path in this.#state.draft ? this.#state.draft[path] : fallback;
  }

  /**
   * A field's value for this drawing, which also goes into the input.
   * @param {string} name
   * @param {string} label
   * @param {any} fallback
   * @param {{ as?: Binding, read?: (value: any) => any, say?: (value: any) => Child }} [how]
   *   `read` turns what is shown into input, and `say` into words.
   */
  field(name, label, fallback, { as, read = (value) => value, say = String } = {}) {
    const [state, path] = [this.#state, this.#path + name];
    const { draft } = state;
    state.starts ??= {};
    state.starts[path] ??= { value: fallback, latest: fallback };
    const start = state.starts[path];
    const ownDoing = !this.drawing.updated && !same(start.latest, fallback);
    const overtaken = !same(start.value, fallback);
    start.latest = fallback;
    const yields = as === "overruling" || (as && path in draft && same(read(draft[path]), start.value));
    if (overtaken && yields) delete draft[path];
    if (!(path in draft) && (as || !state.held || ownDoing)) start.value = fallback;

    const value = path in draft ? draft[path] : start.value;
    const changed = !same(read(value), fallback);
    this.drawing.labels.set(path, this.#caption ? `${label} (${this.#caption})` : label);
    this.shown[name] = read(value);
    if (changed || as !== "edit") this.give(name, read(value));
    if (as && changed && !same(start.value, fallback)) {
      const theirs =
        fallback === "" ? "Someone else has cleared this." : ["Someone else has made this “", say(fallback), "”."];
      this.warn(name, theirs, {
        "Keep mine": () => Object.assign(start, { value: fallback }),
        "Use theirs": () => this.forget(name),
      });
    }
    return value;
  }

  /**
   * @param {string} name One that starts with "_" steers the form, and is left out of the move.
   * @param {any} value
   */
  give(name, value) {
    if (!name.startsWith("_")) this.input[name] = value;
    return value;
  }

  /**
   * @param {string} name
   * @param {any} value
   * @param {{ typed?: boolean }} [how]
   */
  set(name, value, { typed = false } = {}) {
    const state = this.#state;
    state.draft[this.#path + name] = value;
    Object.assign(state, {
      held: true,
      open: true,
      touchedAt: Date.now(),
      typed: state.typed || typed,
      question: undefined,
    });
    if (!state.attempt) state.refusal = undefined;
    this.drawing.redraw();
  }

  /** Marks a field as one whose choice an update has taken away. @param {string} name */
  withdraw(name) {
    this.#state.draft[this.#path + name] = null;
  }

  /** Puts a field back to its starting value. @param {string} name */
  forget(name) {
    delete this.#state.draft[this.#path + name];
    delete this.#state.starts?.[this.#path + name];
  }

  /** @param {object} [extra] More input. */
  send(extra) {
    this.drawing.send(extra);
  }

  /** A field's path in the input. @param {string} name */
  at(name) {
    return this.#at + name;
  }

  /**
   * Keeps the form from being sent, with these words at the field if someone tries.
   * @param {string} name
   * @param {string} text
   */
  lack(name, text) {
    this.drawing.lacking.push({ text, field: this.at(name) });
  }

  /**
   * Says at a field what an update has done to it. The form waits until that is answered.
   * @param {string} name
   * @param {Child} text
   * @param {Record<string, () => unknown>} [answers] By their buttons' words.
   */
  warn(name, text, answers = {}) {
    this.#warnings[name] = warning(this.drawing, name, text, answers);
  }

  /** Whatever there is to say at a field: a warning, or a refusal of it or of something in it. @param {string} name */
  notes(name) {
    const { refusal, field } = this.#state;
    const refused = refusal && !this.drawing.placed && field && `${field}[`.startsWith(`${this.at(name)}[`);
    if (refused) this.drawing.placed = true;
    return [this.#warnings[name], refused && h("p.refusal", { key: `refused ${name}`, role: "alert" }, refusal)];
  }

  /**
   * Fields whose input the caller puts in its place.
   * @param {string} name
   * @param {string} [caption]
   */
  part(name, caption = this.#caption) {
    return new Form(this.drawing, `${this.#path}${name}.`, `${this.#at}_${name}.`, caption);
  }

  /**
   * Fields that belong to one thing, such as the player who is chosen, and whose input goes beside the rest.
   * @param {string} id
   */
  about(id) {
    const part = new Form(this.drawing, `${this.#path}${id}.`, this.#at, this.#caption);
    return Object.assign(part, { input: this.input, shown: this.shown });
  }

  /**
   * Fields whose input goes under `name`.
   * @param {string} name
   */
  group(name) {
    const part = new Form(this.drawing, `${this.#path}${name}.`, `${this.#at}${name}.`, this.#caption);
    this.give(name, part.input);
    return part;
  }

  /**
   * Fields whose input is one more entry of the list `name`.
   * @param {string} name
   * @param {string | number} id What the entry is about. Never its place, unless that cannot change.
   * @param {string} [caption]
   */
  entry(name, id, caption = this.#caption) {
    const entries = this.input[name] ?? [];
    const part = new Form(
      this.drawing,
      `${this.#path}${name}.${id}.`,
      `${this.#at}${name}[${entries.length}].`,
      caption,
    );
    this.give(name, [...entries, part.input]);
    return part;
  }

  /** Ends the drawing, with a warning for each filled-in field that an update has taken away. */
  finish() {
    const { state, labels, updated } = this.drawing;
    const gone = Object.entries({ ...state.lost, ...(updated && state.filled) }).filter(
      ([path]) => path in state.draft && !labels.has(path),
    );
    const changed = (/** @type {string} */ path) =>
      path in state.draft && !same(state.draft[path], state.starts?.[path]?.value);
    state.lost = Object.fromEntries(gone);
    state.filled = Object.fromEntries([...labels].filter(([path]) => changed(path)));
    return gone.map(([path, label]) =>
      warning(this.drawing, path, `The table has changed, and “${label}” is no longer possible.`, {
        "Leave it out": () => this.forget(path),
      }),
    );
  }
}

/**
 * @param {Drawing} drawing
 * @param {string} key
 * @param {Child} text
 * @param {Record<string, () => unknown>} answers
 */
function warning(drawing, key, text, answers) {
  drawing.waiting = true;
  const buttons = Object.entries(answers).map(([words, answer]) => {
    function onclick() {
      answer();
      drawing.state.refusal = undefined;
      drawing.redraw();
    }
    return h("button", { type: "button", onclick }, words);
  });
  return h(".warning", { key: `warning ${key}` }, h("p", { role: "status" }, text), buttons);
}
