// What both Node.js peers do: no tokens, rules or log. A move reads a state, changes two numbers, and
// writes and publishes it in one round trip, with no guard against another writer.
import { readFileSync } from "node:fs";
import Redis from "ioredis";

export const [port, redisUrl] = [Number(process.argv[2]), process.argv[3]];
const redis = new Redis(redisUrl, { enableAutoPipelining: true });

// Stakehouse's own schema, so that its clients' queries run here unchanged.
export const typeDefs = `${readFileSync(new URL("../../schema/schema.graphql", import.meta.url))}
  extend type Mutation { adjust(id: ID!, delta: Int!): StakesChange!, turn(id: ID!): Move! }
`;

/** @param {string} id */
export const present = async (id) => JSON.parse(await redis.get(`toy:${id}`)).change;

/** @param {unknown} _root @param {{ id: string, delta: number }} input */
export async function adjust(_root, { id, delta }) {
  const state = JSON.parse(await redis.get(`toy:${id}`));
  state.change.version += 1;
  state.change.stakes += delta;
  await Promise.all([
    redis.set(`toy:${id}`, JSON.stringify(state)),
    redis.publish(`toy:${id}`, JSON.stringify(state.change)),
  ]);
  return state.change;
}

/** @param {string} id */
export const lastTurn = async (id) => JSON.parse(await redis.get(`toy:${id}:turn`));

/** The same, on a real table's session and move. @param {unknown} _root @param {{ id: string }} input */
export async function turn(_root, { id }) {
  const state = await lastTurn(id);
  state.move.version = state.session.version += 1;
  const text = JSON.stringify(state);
  await Promise.all([redis.set(`toy:${id}:turn`, text), redis.publish(`toy:${id}`, text)]);
  return state.move;
}

const subscriber = new Redis(redisUrl);
const followed = new Set();

/** One subscriber connection for the process, which hears only the tables that are followed. @param {string} id */
export async function follow(id) {
  if (followed.has(id)) return;
  followed.add(id);
  await subscriber.subscribe(`toy:${id}`);
}

/** @param {(id: string, change: object) => void} tell */
export const onChange = (tell) => subscriber.on("message", (channel, text) => tell(channel.slice(4), JSON.parse(text)));
