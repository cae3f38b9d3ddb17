/** @import { Client } from "../client/index.js" */
/** @import { Move } from "../types.js" */
import { announce } from "../client/index.js";
import { storyAt } from "../view/chat-levels.js";
import { chatCard, settlesABet } from "./chat-card.js";
import { connection } from "./connection.js";
import { handsBefore } from "./hands.js";
import { paragraph } from "./markup.js";
import { placeOf, WATCHING } from "./saved.js";
import { say } from "./words.js";

/**
 * A move that the chat does not get still counts as posted, so that turning the chat up brings no backlog.
 * @param {Client} client
 * @param {Move} move
 */
async function post(client, move) {
  const story = storyAt(move, game.settings.get("stakehouse", "chat"));
  if (!story.length) return;
  const content = story.some(settlesABet)
    ? chatCard(story, await handsBefore(client, move))
    : story.map(({ summary }) => paragraph(summary)).join("");
  // A message would wait in the socket's buffer, and arrive after another tab had posted it.
  if (!game.socket.connected) throw new Error("Foundry's server is out of reach.");
  // An announcer may have gone between posting the move and saying that it had.
  if (game.messages.some((message) => message.getFlag("stakehouse", "moveId") === move.id)) return;
  await ChatMessage.create({ speaker: { alias: say("Name") }, content, flags: { stakehouse: { moveId: move.id } } });
}

export function startAnnouncing() {
  /** @type {Client | null} */
  let announcing = null;
  let stop = () => {};

  function review() {
    // Players stand in only while no GM is there, as a message's author can edit it.
    const mayPost = game.user.isGM || (!game.users.activeGM && placeOf(game.user) !== WATCHING);
    const client = mayPost ? connection.client : null;
    if (client === announcing) return;
    stop();
    announcing = client;
    stop = client ? announce(client, `foundry ${game.world.id}`.slice(0, 100), (move) => post(client, move)) : () => {};
  }
  connection.watch(review);
  Hooks.on("userConnected", review);
}
