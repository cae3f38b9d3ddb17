// Removing a player, and with them their way back in and what they said.
/** @import { Player, Session } from "../../types.js" */
/** @import { Offer, View } from "../view.js" */
import { messageOf, Refusal } from "../../client/refusal.js";
import { h } from "../../view/dom.js";
import { betOf, cardsAreOut, members, playerById } from "../../view/reading.js";
import { check, hint } from "../forms/fields.js";
import { offered } from "../forms/offers.js";
import { LOSSES } from "../moves/losses.js";
import { invites, needsApproval } from "./door.js";
import { remember } from "./tokens.js";

/** @param {View} view @param {{ id: string }[]} tokens */
async function revoke({ client }, tokens) {
  for (const { id } of tokens) await client.move("revokeToken", { tokenId: id }, { minimal: true });
}

/** Nothing records which invite a player came with, so all of them end. @param {View} view */
async function replaceInvites(view) {
  const { client } = view;
  await remember(await client.move("createToken", { role: "INVITE", needsApproval: needsApproval(view) }), view);
  await revoke(view, invites(view));
  view.tell("The invite is replaced. Send the new link to anyone who still needs a seat.", "success", "invite");
}

/** @param {Session} session @param {string} id */
const linksOf = ({ tokens }, id) => tokens?.filter(({ playerId }) => playerId === id) ?? [];

/**
 * Ends their links, and only then strikes, so that they cannot have the last word.
 * @param {View} view
 * @param {string} playerId
 * @param {boolean} strikes
 * @returns {Promise<Player | undefined>} The player, who can now change nothing.
 */
async function silence(view, playerId, strikes) {
  /** @type {Session} The screen may be behind, and one link can take others with it. */
  const session = await view.client.read();
  const [link] = linksOf(session, playerId);
  if (link) {
    await revoke(view, [link]);
    return silence(view, playerId, strikes);
  }
  if (strikes) {
    await view.client.move("strikePlayer", { playerId }, { minimal: true }).catch((error) => {
      const saidNothing = error instanceof Refusal && error.code === "INVALID_INPUT";
      if (!saidNothing) throw error;
    });
  }
  return playerById({ session }, playerId);
}

/** What a move that is made along the way would destroy. @param {View} view @param {"surrender" | "strikePlayer"} move @param {Player} actor */
const lossOf = (view, move, actor) => LOSSES[move]?.(view, { playerId: actor.id }, actor);

/** The boxes that both forms have. They are no part of the input, so this notes how they were drawn. @param {Player} player */
function boxes({ id }) {
  const ticked = { replaces: false, strikes: false };
  /** @param {Parameters<typeof check>[0]} form @param {View} view */
  function fields(form, view) {
    const drawn = [
      invites(view).length > 0 && [
        // For someone who is shut out already, that would only end the invite which has just been sent to the rest.
        check(form, "_replace", "Replace the invite", linksOf(view.session, id).length > 0),
        hint("Every invite that has been sent stops working, so they cannot come back with theirs."),
      ],
      check(form, "_strike", "Strike all that they said"),
    ];
    Object.assign(ticked, { replaces: form.shown._replace, strikes: form.shown._strike });
    return drawn;
  }
  return { ticked, fields };
}

/** @param {View} view @param {Player} player @param {boolean} surrenders @returns {Offer} */
function removal(view, player, surrenders) {
  const { id } = player;
  const { ticked, fields } = boxes(player);
  // Settled now, since the question must still hold once these steps have been taken.
  const steps = [
    player.legalMoves.includes("WITHDRAW_BET") && "Their bet is withdrawn first.",
    surrenders && "They surrender the conflict first, and lose their stakes.",
    surrenders && lossOf(view, "surrender", player),
  ];
  return {
    move: "removePlayer",
    label: "Remove",
    owner: id,
    input: { playerId: id },
    fields,
    warning: () => [...steps, ticked.strikes && lossOf(view, "strikePlayer", player)].flat(),
    submit: "Remove them",
    async before(view) {
      // Afterwards, they could take a new seat between two moves.
      if (ticked.replaces) await replaceInvites(view);
      const legal = (await silence(view, id, ticked.strikes))?.legalMoves ?? [];
      if (legal.includes("WITHDRAW_BET")) await view.client.move("withdrawBet", { actorId: id }, { minimal: true });
      else if (surrenders && legal.includes("SURRENDER"))
        await view.client.move("surrender", { actorId: id }, { minimal: true });
    },
  };
}

/** @param {Player} player @param {{ id: string }} link @returns {Offer} */
function shuttingOut(player, link) {
  const { ticked, fields } = boxes(player);
  const ends = `This ends every link that ${player.name} has. Their seat stays until you remove it.`;
  return {
    move: "revokeToken",
    label: "Shut them out",
    owner: player.id,
    input: { tokenId: link.id },
    fields,
    warning: (view) => [ends, ticked.strikes && lossOf(view, "strikePlayer", player)].flat(),
    submit: "Shut them out now",
    before: (view) => ticked.replaces && replaceInvites(view),
    // The form goes with their last link, and could not show a refusal.
    done: (_answer, view) =>
      silence(view, player.id, ticked.strikes).catch((error) =>
        view.tell(`That was not finished. ${messageOf(error)}`),
      ),
  };
}

/** When the rules will let go of a seat that no move can free just now. @param {View} view @param {Player} player */
function heldUntil(view, { id, legalMoves }) {
  const contending = view.session.scene?.status === "ACTIVE" ? members(view) : [];
  const played = contending.filter(({ playedById, surrendered }) => playedById === id && !surrendered);
  if (played.some(({ actorId }) => actorId !== id)) return "the obstacle that they play is out of the conflict";
  if (played.length) return !legalMoves.includes("SURRENDER") && "this exchange is over";
  return cardsAreOut(view) && betOf(view, id) && "their bet is settled";
}

/** The rules may keep a seat for a while, but the person can be put out at any time. @param {View} view @param {Player} player */
export function removing(view, player) {
  const { id, name, legalMoves } = player;
  /** @type {Offer} */
  const striking = { move: "strikePlayer", label: "Strike all that they said", owner: id, input: { playerId: id } };
  const until = heldUntil(view, player);
  if (!until) {
    // Stepping away and being removed are held up by the same things.
    const surrenders = legalMoves.includes("SURRENDER") && !legalMoves.includes("SET_AWAY");
    return offered(view, [striking, removal(view, player, surrenders)]);
  }
  const [link] = linksOf(view.session, id);
  return [
    offered(view, link ? [striking, shuttingOut(player, link)] : [striking]),
    !link && h("p", { role: "status" }, `${name} is shut out.`),
    hint(`You can remove ${name} once ${until}. You can make their moves on the Play tab.`),
  ];
}
