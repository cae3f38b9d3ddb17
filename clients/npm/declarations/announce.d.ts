/**
 * Offers to post the session's moves in a chat. However many clients offer, each move goes to one, in order.
 * @param {Client} client The dealer's or a player's. It must be following.
 * @param {string} chat The same name for every client that posts to that chat.
 * @param {(move: Move) => unknown} post If it throws or rejects, the move is offered again.
 * @param {(error: unknown) => void} [failed] Hears why a post or a claim failed. It is tried again regardless.
 * @returns {() => void} Stops offering.
 */
export function announce(client: Client, chat: string, post: (move: Move) => unknown, failed?: (error: unknown) => void): () => void;
import type { Client } from "./client.js";
import type { Move } from "./api.js";
