// A seat takes the name and picture of its user's assigned character. The user's flag says what was last taken, so
// that anything else on the seat is known to have been chosen at the table, and stays.
/** @import { Client } from "../client/index.js" */
/** @import { Player } from "../types.js" */
/** @import { Taken } from "./foundry.js" */
import { Refusal } from "../client/index.js";
import { encoded, openPicture } from "../view/pictures.js";
import { connection } from "./connection.js";
import { keysFor } from "./saved.js";
import { seatName } from "./seating.js";

/** @type {Set<string>} Names and pictures that would not go, so that each is tried once and not at every move. */
const failed = new Set();

/** @param {Player} seat @returns {Taken} */
function takenBy(seat) {
  const taken = game.user.getFlag("stakehouse", "taken");
  return taken?.seatId === seat.id ? taken : { seatId: seat.id, name: null, img: null, portraitPath: null };
}

/**
 * @param {Player} seat
 * @param {string} source
 * @param {() => Promise<Partial<Taken>>} send
 */
async function take(seat, source, send) {
  try {
    const sent = await send();
    await game.user.setFlag("stakehouse", "taken", { ...takenBy(seat), ...sent });
  } catch (error) {
    // The newer session is on its way, and brings another look.
    if (error instanceof Refusal && error.code === "VERSION_CONFLICT") return;
    failed.add(source);
    console.warn(`Stakehouse could not give the seat ${source}.`, error);
  }
}

/**
 * @param {Client} client
 * @param {Player} seat
 * @param {number} expectedVersion The one that `seat` is from, as another tab or the player may get there first.
 * @param {{ name: string, img: string | null }} character
 */
async function dress(client, seat, expectedVersion, character) {
  const [taken, name, { img }] = [takenBy(seat), seatName(character.name), character];
  const mayRename = seat.legalMoves.includes("UPDATE_SHEET") && !failed.has(name);
  if (mayRename && name !== taken.name && [null, taken.name].includes(seat.character)) {
    return take(seat, name, async () => {
      await client.move("updateSheet", { character: name, expectedVersion });
      return { name };
    });
  }
  // Foundry's mystery man is an SVG, as are the game systems' placeholders.
  if (!img || img.endsWith(".svg") || failed.has(img)) return;
  if (img === taken.img || ![null, taken.portraitPath].includes(seat.portraitPath)) return;
  return take(seat, img, async () => {
    const picture = encoded(await openPicture(await (await fetch(img)).blob()));
    const { session } = await client.move("setPortrait", { picture, expectedVersion });
    return { img, portraitPath: session.players.find(({ id }) => id === seat.id)?.portraitPath };
  });
}

/** It makes one move at most, and that move brings the next look. */
async function look() {
  const { link, client } = connection;
  if (!link || client?.status !== "live" || !client.session || !game.user.character) return;
  const seat = client.session.players.find(({ id }) => id === keysFor(link).place);
  if (seat) await dress(client, seat, client.session.version, game.user.character);
}

export function followCharacter() {
  let looking = Promise.resolve();
  const lookAgain = () => {
    looking = looking.then(look);
  };
  connection.watch(lookAgain);
  Hooks.on("updateUser", lookAgain);
  Hooks.on("updateActor", lookAgain);
}
