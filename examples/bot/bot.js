// Takes "/bet 3" from anyone in a chat, with one token that can do nothing but seat players and bet for them.
/** @import { Move } from "stakehouse-client" */
/** @import { User } from "./chat.js" */
import { Client, Refusal } from "stakehouse-client";
import { messages, say } from "./chat.js";

const { STAKEHOUSE_URL = "http://localhost:8000", BOT_TOKEN = "" } = process.env;
const table = new Client({ url: STAKEHOUSE_URL, token: BOT_TOKEN });

/** @param {Move} move */
function tell({ events }) {
  for (const { summary } of events) say(summary);
}

/** The table remembers who is who, so the bot stores nothing. @param {User} user */
async function playerFor({ id, name }) {
  const seated = (await table.read("players")).find((player) => player.externalId === id);
  if (seated) return seated;
  const { move, player } = await table.move("addPlayer", { name, externalId: id });
  tell(move);
  return player;
}

/** @param {User} user @param {number} chips */
async function bet(user, chips) {
  try {
    const player = await playerFor(user);
    const { move } = await table.move("placeBet", { actorId: player.id, chips });
    tell(move);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say(`${user.name}: ${error.message}`);
  }
}

// The bot tells of its own moves as it makes them, and of everyone else's as it hears them.
const { tokenId } = await table.viewer();
table.on("move", (move) => move.byTokenId !== tokenId && tell(move));
table.on("status", () => table.ending && say(table.ending.message));
table.follow({ after: (await table.read()).cursor });

for await (const { user, text } of messages()) {
  const [command, chips = ""] = text.trim().split(/\s+/);
  if (command !== "/bet") continue;
  if (/^\d+$/.test(chips)) await bet(user, Number(chips));
  else say(`${user.name}: say how many chips, as in "/bet 3".`);
}
table.close();
