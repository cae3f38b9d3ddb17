/** @import { Client } from "../client/client.js" */
/** @import { View } from "./view.js" */
/** @import { Child } from "../view/dom.js" */
import { h } from "../view/dom.js";
import { felt } from "./felt/felt.js";
import { leftovers } from "./forms/leftovers.js";
import { endingOf } from "./moves/adventure.js";
import { addressNews, mayHaveMoved } from "./panels/address.js";
import { logPanel } from "./panels/log.js";
import { playPanel } from "./panels/play.js";
import { situation, situationOf } from "./panels/situation.js";
import { undoBar } from "./panels/undo.js";
import { DEALERS_TOOLS } from "./parts.js";

/** @param {"preparePanel" | "fixPanel" | "storyPanel" | "sharePanel"} panel @returns {(view: View) => Child} */
const dealers = (panel) => (view) => DEALERS_TOOLS.drawn(view.redraw, (tools) => tools[panel](view));

/** @type {[name: string, draw: (view: View) => Child, wanted: (view: View) => boolean][]} */
const PANELS = [
  ["Play", playPanel, () => true],
  ["Prepare", dealers("preparePanel"), (view) => view.dealing],
  ["Fix", dealers("fixPanel"), (view) => view.dealing],
  ["Story", dealers("storyPanel"), (view) => view.dealing],
  ["Share", dealers("sharePanel"), (view) => view.hosting],
];

/**
 * Trouble is a mark on the tab, since a notice would move the buttons under the dealer's hand.
 * @param {View} view
 * @param {string} name
 * @param {boolean} shown
 */
function tab(view, name, shown) {
  const troubled = name === "Share" && DEALERS_TOOLS.module?.webhookInTrouble(view);
  const title = troubled ? "A webhook is not getting through" : null;
  return h(
    "button",
    { key: name, class: { troubled }, title, "aria-current": shown, onclick: () => view.show(name) },
    name,
  );
}

/** @param {View} view */
export function layout(view) {
  const { session, screen, client } = view;
  const panels = PANELS.filter(([, , wanted]) => wanted(view));
  const [shown, draw] = panels.find(([name]) => name === screen.tab) ?? panels[0];
  return h(
    ".table",
    { class: { stale: client.status !== "live" } },
    h(
      ".bar",
      null,
      h("slot", { name: "home" }),
      h("h1", { dir: "auto" }, session.name),
      h("small", null, endingOf(view)?.over ? "The end" : `Evening ${session.playSession}`),
      view.dealing && undoBar(view),
    ),
    h(
      ".connection",
      { role: "status" },
      client.status === "reconnecting" &&
        h(
          "p",
          null,
          "Connection lost. What you see may be out of date. Reconnecting… ",
          client.trouble?.message,
          mayHaveMoved(view),
        ),
    ),
    h("slot", { name: "notice" }),
    felt(view, situationOf(view).mine),
    situation(view),
    h(
      ".panel",
      null,
      addressNews(view),
      screen.notice && h(`p.${screen.notice.kind}`, { role: "alert" }, screen.notice.text),
      panels.length > 1 &&
        h(
          "nav.tabs",
          { "aria-label": "The dealer's tools" },
          panels.map(([name]) => tab(view, name, name === shown)),
        ),
      h("section.moves", { key: shown, "aria-label": shown, tabindex: 0 }, leftovers(view), draw(view)),
    ),
    logPanel(view),
  );
}

/** @param {Client} client */
function whyAbsent({ ending, status, trouble, url }) {
  // The service's words say to ask for a new link, which is no advice for someone who has been put out.
  if (ending) return ending.code === "UNAUTHENTICATED" ? "Your link to this table has ended." : ending.message;
  if (status !== "reconnecting") return "Finding the table…";
  return `${trouble?.message ?? `The table's server at ${new URL(url).host} does not answer.`} Still trying…`;
}

/** In the table's place, until it is found and once it has gone. @param {Client} client */
export const absentTable = (client) =>
  h(".absent-table", { role: "status" }, h("slot", { name: "home" }), h("p", null, whyAbsent(client)));
