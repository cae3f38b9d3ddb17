// GraphQL Yoga with its parser and validation caches, and graphql-ws for sockets.
import { createServer } from "node:http";
import { useServer } from "graphql-ws/use/ws";
import { createPubSub, createSchema, createYoga, Repeater } from "graphql-yoga";
import { WebSocketServer } from "ws";
import { adjust, follow, lastTurn, onChange, port, present, turn, typeDefs } from "./toy.js";

const pubSub = createPubSub();
onChange((id, change) => pubSub.publish(id, change));

const subscription = (first, resolve) => ({
  async subscribe(_root, { sessionId }) {
    await follow(sessionId);
    const changes = pubSub.subscribe(sessionId);
    return first ? Repeater.merge([first(sessionId), changes]) : changes;
  },
  resolve,
});
const Subscription = {
  stakesChanged: subscription(present, (change) => change),
  sessionChanged: subscription(lastTurn, ({ session }) => session),
  moveMade: subscription(null, ({ move }) => move),
};
const schema = createSchema({ typeDefs, resolvers: { Mutation: { adjust, turn }, Subscription } });
const server = createServer(createYoga({ schema, logging: false, graphiql: false, cors: false }));
useServer({ schema }, new WebSocketServer({ server, path: "/graphql", perMessageDeflate: false }));
server.listen(port, "127.0.0.1");
