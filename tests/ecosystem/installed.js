// A Node program on the installed package. It prints what it hears, and closes the client when its input ends.
import { announce, Client } from "stakehouse-client";

const [url, token, socket] = process.argv.slice(2);
if (socket === "ws") globalThis.WebSocket = (await import("ws")).default;

const client = new Client({ url, token });
client.on("status", (status) => console.log(status, client.ending?.code ?? ""));
client.on("move", (move) => console.log(move.events[0].summary));
client.on("presence", () => {});
announce(
  client.follow(),
  "chat",
  () => {},
  () => {},
);
process.stdin.on("end", () => client.close()).resume();
