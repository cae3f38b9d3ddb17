/** @import { NewSession, TraitInput } from "../types.js" */
import { Client } from "../client/index.js";
import { HERE } from "./saved.js";

const CREW = [
  ["Ada", "Vesper Quill", "Never leave a friend", "3d6", "Lockpicks", "2d8"],
  ["Bo", "Brother Ash", "Mercy first", "2d8", "A borrowed badge", "3d4"],
  ["Cy", "The Magpie", "Everything has a price", "3d6", "Rope and grapnel", "2d10"],
];

/** @param {string[]} written An Ideal and a Resource, each with its dice. @returns {TraitInput[]} */
const traits = ([ideal, idealDice, resource, resourceDice]) => [
  { name: ideal, kind: "IDEAL", dice: idealDice },
  { name: resource, kind: "RESOURCE", dice: resourceDice },
];

/**
 * A table in the middle of a scene, made with ordinary moves.
 * @param {string} [operatorKey]
 * @returns {Promise<NewSession>}
 */
export async function sampleTable(operatorKey) {
  const founding = { name: "The Meridian Job", stacks: [{ name: "Out with the ledger", chips: 8 }] };
  const made = await Client.createSession(HERE, founding, operatorKey);
  const dealer = new Client({ url: HERE, token: made.dealerToken });
  const ids = [];
  for (const [name, character, ...sheet] of CREW) {
    const actorId = (await dealer.move("addPlayer", { name, character })).player.id;
    await dealer.move("updateSheet", { actorId, traits: traits(sheet) });
    ids.push(actorId);
  }
  await dealer.move("addObstacle", {
    name: "The Night Manager",
    traits: traits(["Order above all", "3d6", "Master keys", "2d8"]),
  });
  await dealer.move("prepareScene", {
    title: "The vault",
    goal: "Open it before the shift changes",
    notes: "The ledger is not in the vault.",
  });
  await dealer.move("openScene", {
    title: "The lobby",
    goal: "Reach the lifts without being recognised",
    stakes: { pressure: "HIGH" },
  });
  await dealer.move("placeBet", {
    actorId: ids[0],
    chips: 3,
    description: "I stroll past with a stolen luggage cart.",
  });
  await dealer.move("placeBet", { actorId: ids[1], chips: 2, description: "I ask the concierge about the chapel." });
  return made;
}
