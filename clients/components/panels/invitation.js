// Getting players to the table: the invite, or a seat that the dealer makes for them.
/** @import { View } from "../view.js" */
import { h } from "../../view/dom.js";
import { revealOnce } from "../awaited.js";
import { row, text } from "../forms/fields.js";
import { offered } from "../forms/offers.js";
import { onlyThisComputer } from "./address.js";
import { approvalSwitch, inviteFor } from "./door.js";
import { copyable, qrCode } from "./links.js";
import { linkFor, remember } from "./tokens.js";

/** Or the nearest Copy button would be another link's. @param {View} view @param {Element} row */
function revealIfReplaced({ screen: { notice } }, row) {
  if (notice?.about === "invite") revealOnce(row, notice);
}

/** The invitation as a QR code, large, for an empty felt. @param {View} view */
export function invitationCard(view) {
  const [token] = inviteFor(view);
  const code = token && qrCode(view, linkFor(view, token));
  return code && h(".invitation", null, code, h("p", null, "Scan to take a seat"));
}

/** @param {View} view */
export function invitation(view) {
  const [token, make] = inviteFor(view);
  return [
    token && copyable(view, "Invite link", linkFor(view, token), { ref: (row) => revealIfReplaced(view, row) }),
    token && onlyThisComputer(view),
    approvalSwitch(view),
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
