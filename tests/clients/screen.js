// A table on a real service, and a screen of it that is drawn as data and worked by its words, with no browser.
import assert from "node:assert/strict";
import { Client } from "../../clients/client/client.js";
import { setAsideOvertaken } from "../../clients/components/forms/leftovers.js";
import { layout } from "../../clients/components/layout.js";
import { MoveLog } from "../../clients/components/move-log.js";
import { followTheTurn } from "../../clients/components/panels/play.js";
import * as parts from "../../clients/components/parts.js";

await Promise.all(Object.values(parts).map((part) => part.load()));

export const url = process.env.STAKEHOUSE_URL;
export const holder = (token, id) => Object.assign(new Client({ url, token }), { token, id });

export async function newTable() {
  const stacks = [{ name: "The job", chips: 8 }];
  const { dealerToken } = await Client.createSession(url, { name: "Friday", stacks });
  const dealer = holder(dealerToken);
  async function join(name) {
    const { token, player } = await dealer.move("addPlayer", { name });
    return holder(token, player.id);
  }
  const stake = (chips) => dealer.move("openScene", { title: "The gate", goal: "Get in", stakes: { chips } });
  return { dealer, join, stake, ann: await join("Ann"), bob: await join("Bob") };
}

const within = (tag) => (typeof tag === "string" ? [] : [...tag.children.flatMap(within), tag]);
export const textOf = (tag) => (typeof tag === "string" ? tag : tag.children.map(textOf).join(""));

/** A screen hears of others' moves only at `update`, so a move made since then overtakes its own. */
export async function visit(seat, tab = "Play") {
  const client = holder(seat.token);
  const screen = { tab, actingFor: null, passedAt: 0, unfolded: new Set(), notes: null };
  const [me, forms, log, keyring] = [await client.viewer(), new Map(), new MoveLog(), new Map()];
  let [session, page, idle] = [await client.read()];

  function redraw() {
    if (client.session?.version > session.version) session = client.session;
    const roles = { dealing: session.preparation !== null, hosting: session.tokens !== null };
    const tell = (text, kind = "refusal") => Object.assign(screen, { notice: { text, kind } });
    const view = { client, session, me, ...roles, log, keyring, screen, forms, redraw, tell, show, fetched() {} };
    view.publicUrl = view.networkUrl = client.url;
    setAsideOvertaken(view);
    followTheTurn(view);
    const before = structuredClone([screen, forms]);
    page = layout(view);
    assert.deepEqual([screen, forms], before, "Drawing changed the state.");
    for (const { tag, props } of within(page)) if (!["canvas", "ol"].includes(tag)) props.ref?.(new EventTarget());
    if (![...forms.values()].some(({ sending }) => sending.busy)) idle?.();
  }

  function show(tab) {
    screen.tab = tab;
    redraw();
  }

  /** Runs a handler, and waits for any move that it makes. */
  const act = (handler, target) =>
    new Promise((resolve) => {
      idle = resolve;
      handler({ target, detail: 1, preventDefault() {} });
    });

  /** The whole page, or one of its forms. */
  function region(root) {
    const all = (test) => within(root()).filter(test);
    const one = (tag, words, place = 0) =>
      all((each) => each.tag === tag && textOf(each).startsWith(words))[place] ??
      assert.fail(`No ${tag} says “${words}” in: ${textOf(root())}`);
    const field = (label, place) =>
      all(({ tag, props }) => tag === "input" && props["aria-label"] === label)[0] ??
      one("label", label, place).children.at(-1);
    const box = (label) => one("label", label).children[0].props;
    return {
      all,
      field,
      text: () => textOf(root()),
      alerts: () => all(({ props }) => props.role === "alert").map(textOf),
      pressed: () => all(({ props }) => props["aria-pressed"]).map(textOf),
      press: (words) => act(one("button", words).props.onclick ?? root().props.onsubmit),
      type: (label, value, place) => act(field(label, place).props.oninput, { value }),
      ticked: (label) => box(label).checked,
      tick: (label, checked = true) => act(box(label).onchange, { checked }),
      choose(label, words) {
        const { props, children } = field(label);
        return act(props.onchange, { value: children.find((option) => textOf(option) === words).props.value });
      },
      submit: () => act(root().props.onsubmit),
    };
  }

  redraw();
  return {
    ...region(() => page),
    client,
    /** Waits for the move that is under way, after other handlers have run meanwhile. */
    idle: () => act(() => {}),
    show,
    async update() {
      session = await client.read();
      redraw();
    },
    /** The same, and the moves that led there. */
    async follow() {
      await log.readLatest(client);
      await this.update();
    },
    /** Opens it, if it is folded. Of several, `id` picks the one that is for that thing. */
    form(label, id = "") {
      const root = () =>
        within(page).find(
          ({ tag, props, key }) => tag === "form" && props["aria-label"] === label && key.includes(id),
        ) ?? assert.fail(`No form “${label}” in: ${textOf(page)}`);
      const [{ props }] = root().children;
      if (props["aria-expanded"] === false) props.onclick();
      return region(root);
    },
  };
}
