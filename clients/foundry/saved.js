// What the module remembers. Every player can read a world setting, so only the client setting holds secrets.
/** @import { Keyring } from "../components/view.js" */
/** @import { Keys, Link } from "./foundry.js" */

export const DEALER = "DEALER";
export const WATCHING = "VIEWER";

/** @param {() => void} onChange Called when the link changes, or whether the strip is wanted. */
export function registerSettings(onChange) {
  const hidden = { config: false, type: Object, default: {} };
  game.settings.register("stakehouse", "link", { ...hidden, scope: "world", onChange });
  game.settings.register("stakehouse", "keys", { ...hidden, scope: "client" });
  game.settings.register("stakehouse", "chat", {
    name: "STAKEHOUSE.Chat.Name",
    hint: "STAKEHOUSE.Chat.Hint",
    scope: "world",
    config: true,
    type: String,
    choices: { all: "STAKEHOUSE.Chat.All", outcomes: "STAKEHOUSE.Chat.Outcomes", none: "STAKEHOUSE.Chat.None" },
    default: "all",
  });
  game.settings.register("stakehouse", "strip", {
    name: "STAKEHOUSE.Strip.Name",
    hint: "STAKEHOUSE.Strip.Hint",
    scope: "client",
    config: true,
    type: Boolean,
    default: true,
    onChange,
  });
}

/** What the service wrote into the manifest. */
export const builtWith = () => game.modules.get("stakehouse").flags.stakehouse;

/** @returns {Link | null} */
export function linked() {
  const { url, sessionId, places = {} } = game.settings.get("stakehouse", "link");
  return url && sessionId ? { url, sessionId, places } : null;
}

/** @param {Link} link */
export const saveLink = (link) => game.settings.set("stakehouse", "link", link);

/**
 * @param {Link | null} one
 * @param {Link | null} other
 */
export const sameTable = (one, other) => one?.url === other?.url && one?.sessionId === other?.sessionId;

/**
 * The role or the seat that a user should have.
 * @param {User.Stored} user
 */
export const placeOf = (user) => (user.isGM ? DEALER : linked()?.places[user.id]);

/**
 * Places are in the world's setting, which only a GM can write. A player could change a flag of their own.
 * @param {Link} table
 * @param {User.Stored} user
 * @param {string} place
 */
export async function savePlace(table, user, place) {
  const link = linked();
  if (!link || !sameTable(link, table) || link.places[user.id] === place) return;
  await saveLink({ ...link, places: { ...link.places, [user.id]: place } });
}

/**
 * A client setting is shared by every world and user on Foundry's origin. With the address in the name, a token
 * cannot be sent to another service, whatever the world's setting comes to say.
 * @param {Link} link
 */
const nameFor = ({ url, sessionId }) => `${game.world.id} ${game.user.id} ${url} ${sessionId}`;

/** @param {Link} link @returns {Keys} */
export const keysFor = (link) => game.settings.get("stakehouse", "keys")[nameFor(link)] ?? {};

/**
 * @param {Link} link
 * @param {Keys} changes
 */
export const saveKeys = (link, changes) =>
  game.settings.set("stakehouse", "keys", {
    ...game.settings.get("stakehouse", "keys"),
    [nameFor(link)]: { ...keysFor(link), ...changes },
  });

/** @param {Link} link @returns {Keyring} */
export const keyringFor = (link) => ({
  get: (tokenId) => keysFor(link).links?.[tokenId],
  set: (tokenId, token) => saveKeys(link, { links: { ...keysFor(link).links, [tokenId]: token } }),
});
