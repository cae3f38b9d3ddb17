/**
 * What is remembered of one form between drawings, so that an update never wipes it.
 * @typedef {object} FormState
 * @property {Record<string, any>} draft What has been changed from the defaults.
 * @property {string} [actorId] Whose move it is.
 * @property {boolean} [open] Set once the person opens or closes it themselves.
 * @property {boolean} [typed]
 * @property {boolean} [busy]
 * @property {string} [refusal]
 * @property {{ text: string, label: string, extra: object }} [question] Something to confirm first.
 * @property {{ body: string, key: string }} [attempt] The last try, whose key a retry must use again.
 */

/**
 * A form that makes no move, and only remembers what was chosen.
 * @param {import("../view.js").View} view
 * @param {string} key
 */
export function settings({ forms, redraw }, key) {
  const state = forms.get(key) ?? { draft: {} };
  forms.set(key, state);
  return new Form(state, redraw, () => {});
}

/** Binds fields to a draft. Drawing a field puts its value in `input`, so only what is shown is sent. */
export class Form {
  /** @type {any} */
  input = {};
  #state;
  #path;
  #redraw;

  /**
   * @param {FormState} state
   * @param {() => void} redraw
   * @param {(extra?: object) => void} send
   * @param {string} [path]
   */
  constructor(state, redraw, send, path = "") {
    this.#state = state;
    this.#redraw = redraw;
    this.#path = path;
    this.send = send;
  }

  /**
   * A value that steers the form but is not part of the move.
   * @param {string} name
   * @param {any} [fallback]
   */
  peek(name, fallback) {
    const key = this.#path + name;
    return key in this.#state.draft ? this.#state.draft[key] : fallback;
  }

  /**
   * @param {string} name One that starts with "_" is left out of the move.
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
    this.#state.draft[this.#path + name] = value;
    this.#state.typed ||= typed;
    this.#state.question = undefined;
    this.#redraw();
  }

  /**
   * Fields whose input the caller puts in its place.
   * @param {string} name
   */
  part(name) {
    return new Form(this.#state, this.#redraw, this.send, `${this.#path}${name}.`);
  }

  /**
   * Fields whose input goes under `name`.
   * @param {string} name
   */
  group(name) {
    const part = this.part(name);
    this.give(name, part.input);
    return part;
  }

  /**
   * Fields whose input is one more entry of the list `name`.
   * @param {string} name
   * @param {string | number} key
   */
  entry(name, key) {
    const part = this.part(`${name}.${key}`);
    this.give(name, [...(this.input[name] ?? []), part.input]);
    return part;
  }
}
