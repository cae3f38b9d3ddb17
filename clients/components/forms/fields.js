/** @import { Control } from "../view.js" */
/** @import { Form } from "./form.js" */
/** @import { Binding } from "./reconcile.js" */
/** @import { Child } from "../../view/dom.js" */
/** @import { Die } from "../../types.js" */
import { byFace, die, dieLabel } from "../../pieces/dice.js";
import { h } from "../../view/dom.js";
import { toldApart } from "../../view/names.js";
import { wholeNumber } from "../../view/numbers.js";
import { titled } from "../../view/words.js";

/** @typedef {[value: any, label: Child][]} Options */
/** @typedef {[options: Options, fallback?: any, as?: Binding]} Choices */

/** @param {string[]} values @returns {Options} */
export const words = (...values) => values.map((value) => [value, titled(value)]);

/** @param {{ id: string, name: string }[]} things @returns {Options} */
export const named = (things) => toldApart(things).map(({ id, name }) => [id, name]);

/** @param {Child[]} fields */
export const row = (...fields) => h(".row", null, fields);

/** @param {Child[]} text */
export const hint = (...text) => h("p.hint", null, text);

/** A control's path in the input, and whether that is what was refused. @param {Form<any>} form @param {string} name */
function control(form, name) {
  return { "data-field": form.at(name), "aria-invalid": form.drawing.refusal?.field === form.at(name) || null };
}

/** @type {Control<[options?: { value?: string | null, as?: Binding, required?: boolean, long?: boolean, example?: string, secret?: boolean, digits?: boolean }]>} */
export function text(form, name, label, { value, as, required, long, example, secret, digits } = {}) {
  const input = h(long ? "textarea" : "input", {
    ...control(form, name),
    value: form.field(name, label, value ?? "", { as }),
    type: secret && "password",
    inputmode: digits && "decimal", // An iPhone's other number pad has nothing to put between numbers.
    rows: long && 2,
    required,
    placeholder: example,
    autocomplete: "off",
    dir: "auto",
    oninput: (/** @type {any} */ { target }) => form.set(name, target.value, { typed: !digits }),
  });
  return [h("label.field", { key: name }, h("span", null, label), input), form.notes(name)];
}

/** @type {Record<string, number>} */
const ARROWS = { ArrowUp: 1, ArrowDown: -1 };

/**
 * A whole number. It is a text field, because a browser's number field drops the digits of other scripts.
 * @type {Control<[options?: { value?: number, as?: Binding, min?: number, max?: number }]>}
 */
export function number(form, name, label, { value = 0, as, min, max } = {}) {
  const written = form.field(name, label, value, { as, read: (typed) => wholeNumber(typed) ?? 0 });
  const now = wholeNumber(written);
  const within = (/** @type {number} */ wanted) => Math.max(min ?? -Infinity, Math.min(max ?? Infinity, wanted));
  if (now === null) form.lack(name, "Write a whole number.");
  else if (now < within(now)) form.lack(name, `This cannot be less than ${min}.`);
  else if (now > within(now)) form.lack(name, `This cannot be more than ${max}.`);
  const add = (/** @type {number} */ by) => form.set(name, within((now ?? 0) + by));
  /** @param {number} by @param {string} sign @param {string} direction */
  const step = (by, sign, direction) =>
    h("button.step", { type: "button", "aria-label": `${label}: ${direction}`, onclick: () => add(by) }, sign);
  const input = h("input", {
    ...control(form, name),
    type: "text",
    role: "spinbutton",
    inputmode: min !== undefined && min >= 0 && "numeric", // An iPhone's number pad has no minus.
    autocomplete: "off",
    dir: "ltr",
    value: written,
    required: true,
    "aria-label": label,
    "aria-valuenow": now,
    "aria-valuemin": min,
    "aria-valuemax": max,
    oninput: (/** @type {any} */ { target }) => form.set(name, target.value),
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (!(event.key in ARROWS) || event.isComposing) return;
      event.preventDefault();
      add(ARROWS[event.key]);
    },
  });
  return [
    h(
      ".field",
      { key: name },
      h("span", { "aria-hidden": true }, label),
      h(".stepper", null, step(-1, "−", "one fewer"), input, step(1, "+", "one more")),
    ),
    form.notes(name),
  ];
}

/**
 * The chosen option. If an update takes it away, nothing takes its place.
 * A `fallback` of null leaves the choice to the person, if there is one to make. Without one, it is the first.
 * @type {Control<Choices, any>}
 */
function chosen(form, name, label, options, fallback, as) {
  const find = (/** @type {any} */ value) => options.find(([option]) => option === value);
  const start = find(fallback) ? fallback : fallback === null && options.length > 1 ? null : (options[0]?.[0] ?? null);
  const value = form.field(name, label, start, { as, allows: find, say: (value) => find(value)?.[1] });
  if (form.peek(name) === null) form.warn(name, "What was chosen here is no longer possible. Choose again.");
  else if (value === null) form.lack(name, "Choose one.");
  return value;
}

/** @type {Control<[buttons: Child]>} */
const buttonField = (form, name, label, buttons) => [
  h("fieldset.field", { key: name, "data-field": form.at(name) }, h("legend", null, label), buttons),
  form.notes(name),
];

/** One of a few, all in view. @type {Control<Choices>} */
export function choice(form, name, label, options, fallback, as) {
  const value = chosen(form, name, label, options, fallback, as);
  const buttons = options.map(([option, words]) =>
    h(
      "button.choice",
      {
        key: option,
        type: "button",
        "data-value": String(option),
        "aria-pressed": option === value,
        onclick: () => form.set(name, option),
      },
      words,
    ),
  );
  return buttonField(form, name, label, h(".choices", null, buttons));
}

/** One of many. @type {Control<Choices>} */
export function select(form, name, label, options, fallback, as) {
  const value = chosen(form, name, label, options, fallback, as);
  const menu = h(
    "select",
    {
      ...control(form, name),
      value: value ?? "?",
      onchange: (/** @type {any} */ { target }) => form.set(name, target.value),
    },
    value === null && h("option", { value: "?", disabled: true }, "Choose…"),
    options.map(([value, words]) => h("option", { key: value, value }, words)),
  );
  return [h("label.field", { key: name }, h("span", null, label), menu), form.notes(name)];
}

/** @type {Control<[value?: boolean, as?: Binding]>} */
export function check(form, name, label, value = false, as = undefined) {
  const box = h("input", {
    ...control(form, name),
    type: "checkbox",
    checked: form.field(name, label, value, { as, say: (on) => (on ? "on" : "off") }),
    onchange: (/** @type {any} */ { target }) => form.set(name, target.checked),
  });
  return [h("label.check", { key: name }, box, h("span", null, label)), form.notes(name)];
}

/** Picking a die lets go of those that it does not go with. @type {Control<[dice: Die[], goWith?: (one: Die, other: Die) => boolean]>} */
export function dicePicker(form, name, label, dice, goWith = () => true) {
  const held = (/** @type {string} */ id) => dice.some(({ dieId }) => dieId === id);
  /** @type {string[]} */
  const wanted = form.field(name, label, [], { read: (ids) => ids.filter(held) });
  const picked = wanted.filter(held);
  if (picked.length < wanted.length) {
    form.warn(name, "A die that you picked is no longer here.", { "Go on without it": () => form.set(name, picked) });
  }
  /** @param {Die} piece */
  function toggle(piece) {
    const others = dice.filter((other) => other !== piece && picked.includes(other.dieId) && goWith(piece, other));
    form.set(
      name,
      [...others, ...(picked.includes(piece.dieId) ? [] : [piece])].map(({ dieId }) => dieId),
    );
  }
  const buttons = byFace(dice).map((piece) =>
    h(
      "button.pickable",
      {
        key: piece.dieId,
        type: "button",
        "data-value": piece.dieId,
        "aria-label": dieLabel(piece),
        "aria-pressed": picked.includes(piece.dieId),
        onclick: () => toggle(piece),
      },
      die(piece),
    ),
  );
  return buttonField(form, name, label, h(".dice-picker", null, buttons, !dice.length && hint("No dice.")));
}

/**
 * A button that makes the move with this much more input. It ignores the second half of a double click,
 * which may land on the next player's button.
 * @template Input
 * @param {Form<Input>} form
 * @param {Child} label
 * @param {NoInfer<Partial<Input>>} extra
 * @param {{ look?: string, shortcut?: string }} [options]
 */
export const sendButton = (form, label, extra, { look = "primary", shortcut } = {}) =>
  h(
    `button.${look}`,
    {
      key: JSON.stringify(extra),
      type: "button",
      "data-sends": JSON.stringify(extra),
      "aria-keyshortcuts": shortcut,
      onclick: (/** @type {MouseEvent} */ { detail }) => {
        if (detail < 2) form.send(extra);
      },
    },
    label,
  );

/**
 * A list that grows and shrinks. A row that the table has already is known by its id, and a new one by a number.
 * A row that is removed with something in it leaves a line, from which it can be put back.
 * @template Input
 * @param {Form<Input>} form
 * @param {NoInfer<keyof Input & string>} name
 * @param {{ noun: string, present?: string[], blanks?: number, called?: (id: string) => string | undefined }} options
 *   `blanks` is how many new rows to start with.
 * @param {(id: string, place: number) => Child} draw
 */
export function list(form, name, { noun, present = [], blanks = 0, called }, draw) {
  const rows = form.part(`${name} rows`);
  // A row that was filled in during a save outlasts the count that was sent.
  const used = [...present, ...form.part(name).touched].map((path) => Number(/^new (\d+)/.exec(path)?.[1] ?? -1) + 1);
  const made = Math.max(rows.peek("made", blanks), ...used);
  /** @type {string[]} */
  const removed = rows.peek("removed", []);
  const ids = new Set([...present, ...Array.from({ length: made }, (_, number) => `new ${number}`)]);
  const holdsSomething = (/** @type {string} */ id) =>
    present.includes(id) || form.part(`${name}.${id}`).touched.length > 0;
  /** @param {string} id @param {number} place */
  function struckOut(id, place) {
    const onclick = () =>
      rows.set(
        "removed",
        removed.filter((other) => other !== id),
      );
    return h(
      ".entry.removed",
      { key: id, role: "group", "aria-label": `${noun} ${place + 1}, removed` },
      h("s", { dir: "auto" }, called?.(id) || `${titled(noun)} ${place + 1}`),
      h("button.quiet", { key: "toggle", type: "button", onclick }, "Put it back"),
    );
  }
  /** @param {string} id @param {number} place */
  const entry = (id, place) =>
    h(
      ".entry",
      { key: id, role: "group", "aria-label": `${noun} ${place + 1}` },
      draw(id, place),
      h(
        "button.quiet",
        {
          key: "toggle",
          type: "button",
          "aria-label": `Remove ${noun} ${place + 1}`,
          onclick: () => rows.set("removed", [...removed, id]),
        },
        "×",
      ),
    );
  Object.assign(form.input, { [name]: [] });
  return [
    [...ids]
      .filter((id) => !removed.includes(id) || holdsSomething(id))
      .map((id, place) => (removed.includes(id) ? struckOut : entry)(id, place)),
    h(
      "button.add",
      { type: "button", onclick: () => rows.set("made", made + 1) },
      `Add ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`,
    ),
    form.notes(name),
  ];
}
