/** @import { Player, TokenInfo } from "../../types.js" */
/** @import { Offer, View } from "../view.js" */
import { isLoopback } from "../../client/addresses.js";
import { messageOf } from "../../client/refusal.js";
import { loaderFile } from "../../overlay/loader.js";
import { h } from "../../view/dom.js";
import { nameOf, titled } from "../../view/words.js";
import { fold } from "../folds.js";
import { choice, hint, row, select, text } from "../forms/fields.js";
import { settings } from "../forms/form.js";
import { offered } from "../forms/offers.js";
import { copyable, qrCode, save } from "./links.js";
import { pairing } from "./pairing.js";

const EXPORT_PATIENCE_MS = 120000;
const LOCAL_ONLY =
  "This address works only on this computer. For phones, serve with --host 0.0.0.0 and open this page by its network address.";

/** @param {View} view @param {string} token */
const linkFor = (view, token) => `${view.publicUrl}#token=${token}`;

/** @type {Offer["done"]} */
const remember = ({ tokenId, token }, view) => tokenId && token && view.keyring.set(tokenId, token);

/**
 * The newest live token of this kind that this browser knows, and the offer to make one.
 * @param {View} view
 * @param {TokenInfo["role"]} role
 * @param {string} label
 * @param {string | null} [playerId]
 * @returns {[string | undefined, Offer]}
 */
function tokenFor(view, role, label, playerId = null) {
  const live = (view.session.tokens ?? []).filter((token) => token.role === role && token.playerId === playerId);
  const token = live
    .map(({ id }) => view.keyring.get(id))
    .filter(Boolean)
    .pop();
  return [token, { move: "createToken", label, input: { role, playerId }, useful: () => !token, done: remember }];
}

/** The invitation as a QR code, large, for an empty felt. @param {View} view */
export function invitationCard(view) {
  const [token] = tokenFor(view, "INVITE", "");
  return token && h(".invitation", null, qrCode(view, linkFor(view, token)), h("p", null, "Scan to take a seat"));
}

/** @param {View} view */
export function invitation(view) {
  const [token, make] = tokenFor(view, "INVITE", "Make an invite link");
  const local = isLoopback(view.publicUrl);
  return [
    token && copyable(view, "Invite link", linkFor(view, token)),
    token && local && hint(LOCAL_ONLY),
    offered(view, [
      make,
      {
        move: "addPlayer",
        label: "Seat a player yourself",
        fields: (form) =>
          row(text(form, "name", "Name", { required: true }), text(form, "character", "Character (optional)")),
        submit: "Seat them",
        done: remember,
      },
    ]),
  ];
}

/** @param {View} view @param {Player} player */
function seat(view, { id: playerId, name, canDeal }) {
  const [token, make] = tokenFor(view, "PLAYER", "Make their link", playerId);
  return fold(view, `seat ${playerId}`, name, () => [
    token && copyable(view, "Their link", linkFor(view, token)),
    offered(view, [
      make,
      {
        move: "setCanDeal",
        label: canDeal ? "Stop them dealing" : "Let them deal",
        key: playerId,
        input: { playerId, canDeal: !canDeal },
      },
      {
        move: "removePlayer",
        label: "Remove",
        input: { playerId },
        warning: () => `This deletes ${name}'s seat and sheet, and cannot be undone.`,
      },
    ]),
  ]);
}

/** @param {View} view */
function overlay(view) {
  const [token, make] = tokenFor(view, "VIEWER", "Make an overlay link");
  if (!token) return offered(view, [make]);
  const form = settings(view, "overlay");
  const options = [
    choice(form, "layout", "Layout", [
      ["full", "Full"],
      ["lower-third", "Lower third"],
      ["stakes", "Stakes only"],
    ]),
    row(
      select(
        form,
        "theme",
        "Theme",
        ["felt", "midnight", "parchment"].map((theme) => [theme, titled(theme)]),
      ),
      select(
        form,
        "scale",
        "Scale",
        ["0.5", "0.75", "1", "1.25", "1.5", "2"].map((scale) => [scale, `${scale}×`]),
        "1",
      ),
    ),
  ];
  const path = `overlay#${new URLSearchParams({ token, ...form.input })}`;
  const link = view.publicUrl + path;
  const loader = () => save(new Blob([loaderFile(link)], { type: "text/html" }), "stakehouse-overlay.html");
  // The overlay may be framed only by pages of its own origin, which a host such as Foundry is not.
  const framable = new URL(view.client.url).origin === location.origin;
  return [
    framable &&
      h(".preview", null, h("iframe", { src: view.client.url + path, title: "Overlay preview", tabindex: -1 })),
    options,
    copyable(view, "Overlay link", link, { qr: false }),
    h("button", { onclick: loader }, "Download a loader for OBS"),
    copyable(view, "Spectators' link", linkFor(view, token)),
  ];
}

/** @param {View} view */
function downloads(view) {
  /** @param {string} label @param {string} part @param {string} ending */
  function button(label, part, ending) {
    async function download() {
      view.screen.trouble = null;
      try {
        const response = await view.client.fetch(`v1/sessions/${view.session.id}/${part}`, {
          patience: EXPORT_PATIENCE_MS,
        });
        save(await response.blob(), `${view.session.name}.${ending}`);
      } catch (error) {
        view.screen.trouble = messageOf(error);
      }
      view.redraw();
    }
    return h("button", { onclick: download }, label);
  }
  return [
    row(button("Export the table", "export", "stakehouse.json"), button("Save a transcript", "transcript", "md")),
    view.screen.trouble && h("p.refusal", { role: "alert" }, view.screen.trouble),
  ];
}

/** @param {View} view @param {TokenInfo} token */
function liveToken(view, { id, role, playerId, label }) {
  const own = id === view.me.tokenId;
  const whose = playerId ? nameOf(view.session, playerId) : titled(role);
  const warning = () => `${own ? "This is the link that you are using. It" : "That link"} stops working at once.`;
  return h(
    "li",
    { key: id },
    h("span", null, whose, label && ` (${label})`, own && " (this browser)"),
    offered(view, [{ move: "revokeToken", label: "Revoke", input: { tokenId: id }, warning }]),
  );
}

/** @param {View} view */
export function sharePanel(view) {
  const [token, make] = tokenFor(view, "DEALER", "Make a dealer's link");
  const warning = () => `This deletes “${view.session.name}” and all its history, for everyone, for good.`;
  return [
    h("h2", null, "Players"),
    invitation(view),
    h(
      "div",
      { role: "group", "aria-label": "Seats" },
      view.session.players.map((player) => seat(view, player)),
    ),
    h("h2", null, "Pairing codes"),
    pairing(view),
    h("h2", null, "Stream overlay"),
    overlay(view),
    h("h2", null, "Keeping the table"),
    hint("Keep the dealer's link somewhere safe: it is your way back in from another browser."),
    token ? copyable(view, "Dealer's link", linkFor(view, token)) : offered(view, [make]),
    downloads(view),
    h("h2", null, "Live links"),
    h(
      "ul.tokens",
      null,
      view.session.tokens?.map((token) => liveToken(view, token)),
    ),
    offered(view, [{ move: "deleteSession", label: "Delete the table", warning }]),
  ];
}
