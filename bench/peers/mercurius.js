// Mercurius on Fastify, with its just-in-time compiler on from the first request.
import Fastify from "fastify";
import mercurius from "mercurius";
import { adjust, follow, lastTurn, onChange, port, present, turn, typeDefs } from "./toy.js";

const subscription = (first, resolve) => ({
  async subscribe(_root, { sessionId }, { pubsub }) {
    await follow(sessionId);
    const changes = await pubsub.subscribe(sessionId);
    if (first) changes.push(await first(sessionId));
    return changes;
  },
  resolve,
});
const app = Fastify();
await app.register(mercurius, {
  schema: typeDefs,
  resolvers: {
    Mutation: { adjust, turn },
    Subscription: {
      stakesChanged: subscription(present, (change) => change),
      sessionChanged: subscription(lastTurn, ({ session }) => session),
      moveMade: subscription(null, ({ move }) => move),
    },
  },
  subscription: true,
  jit: 1,
});
onChange((topic, payload) => app.graphql.pubsub.publish({ topic, payload }));
await app.listen({ port, host: "127.0.0.1" });
