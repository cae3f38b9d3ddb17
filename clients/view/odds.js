/** @import { Client } from "../client/client.js" */
/** @import { Odds } from "../types.js" */
import { percent } from "./words.js";

/** Unlike an epiphany, a hand can be certain. @param {number} chance */
export const handPercent = (chance) => (chance === 1 ? "100%" : percent(chance));

/**
 * The hands' chances, and the state that they belong to, which may be later than the one on the screen.
 * @param {Client} client
 * @returns {Promise<{ cursor: string, odds: Odds[] }>}
 */
export async function readOdds(client) {
  const response = await client.fetch(`v1/sessions/${client.session?.id}/odds`);
  // A proxy that compresses may add to the tag.
  return {
    cursor: /move\d+_[0-9a-f]+/.exec(response.headers.get("etag") ?? "")?.[0] ?? "",
    odds: await response.json(),
  };
}
