// The chat commands. A refusal is a notification, which only the sender's own screen shows.
/** @import { Client } from "../client/index.js" */
/** @import { Scene } from "../types.js" */
/** @import { ChatCommands } from "./foundry.js" */
import { Refusal } from "../client/index.js";
import { withDistinctNames } from "../view/names.js";
import { connection } from "./connection.js";
import { paragraph, textOf } from "./markup.js";
import { placeOf, WATCHING } from "./saved.js";
import { explain, notify, say } from "./words.js";

/** @type {Record<string, (client: Client, words: string) => Promise<unknown>>} */
const COMMANDS = {
  async bet(client, words) {
    const [, chips, description] = words.match(/^([1-9]\d{0,5})(?:\s+(.+))?$/s) ?? [];
    if (!chips) throw new Error(say("Command.Bet"));
    return client.move("placeBet", { chips: Number(chips), description });
  },
  hit: (client) => client.move("playHand", { play: "HIT" }),
  async stand(client) {
    const { scene } = client.session ?? {};
    if (scene?.conflict && !scene.outcome) throw new Error(say("Command.Dice"));
    return client.move("playHand", { play: "STAND" });
  },
  surrender: (client, words) => client.move("surrender", { narration: words || null }),
  async stakes(client) {
    const { scene, games, players } = withDistinctNames(await client.read());
    const efforts = games.includes("WAGERS") ? players.map(({ name, effort }) => `${name} ${effort}`) : [];
    const lines = [
      ...(scene && !scene.outcome ? stakesIn(scene) : [say("Command.NoScene")]),
      ...(efforts.length ? [say("Command.Effort", { players: efforts.join(", ") })] : []),
    ];
    const content = lines.map(paragraph).join("");
    return ChatMessage.create({ speaker: { alias: say("Name") }, content, whisper: [game.user.id] });
  },
};

const TYPED = new RegExp(`^/(${Object.keys(COMMANDS).join("|")})(?=[\\s<]|&nbsp;|$)([^]*)`, "i");

/** @param {Scene} scene */
function stakesIn({ title, stakes, conflict }) {
  if (conflict) return conflict.sides.map(({ name, stakes }) => `${name}: ${stakes}`);
  return [stakes === null ? say("Command.NoStakes", { title }) : say("Command.Stakes", { title, stakes: `${stakes}` })];
}

/**
 * @param {string} name
 * @param {string} [words] What followed it.
 */
export async function run(name, words = "") {
  try {
    if (name !== "stakes" && placeOf(game.user) === WATCHING) throw new Error(say("Command.Watching"));
    await COMMANDS[name](connection.paired(), words.trim());
  } catch (error) {
    // The service picks who acts wherever only one can be meant.
    const unclear = error instanceof Refusal && error.code === "INVALID_INPUT" && error.field === "actorId";
    notify("warn", unclear ? say("Command.Whose") : explain(error, connection.link?.url ?? ""));
  }
}

export function registerCommands() {
  /** @type {{ CHAT_COMMANDS?: ChatCommands, name: string }} */
  const { CHAT_COMMANDS } = foundry.applications.sidebar.tabs.ChatLog;
  // 14 has a registry, and its chat box gives HTML. 13 has a hook, and gives what was typed.
  if (CHAT_COMMANDS) {
    CHAT_COMMANDS.stakehouse = {
      rgx: TYPED,
      fn(_command, [, name, html]) {
        run(String(name).toLowerCase(), textOf(String(html)));
        return false;
      },
    };
    return;
  }
  Hooks.on("chatMessage", (_log, message) => {
    const [, name, words] = message.match(TYPED) ?? [];
    if (name) run(name.toLowerCase(), words);
    return !name;
  });
}
