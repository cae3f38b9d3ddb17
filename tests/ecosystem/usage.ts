// Compiled against the installed package, and never run. An expected error that does not come is an error itself.
import { announce, Client, type Player, type Recap, Refusal, type Session } from "stakehouse-client";

const client = new Client({ url: "http://localhost:8000", token: "" });

(await client.move("placeBet", { chips: 3 })).session satisfies Session;
(await client.move("addPlayer", { name: "Ada" })).player satisfies Player;
await client.move("surrender");
await client.move("deal", { expectedVersion: 4 }, { key: "" });
// @ts-expect-error: no such move
await client.move("placeBets", { chips: 3 });
// @ts-expect-error: no such field
await client.move("placeBet", { chips: 3, luck: 1 });
// @ts-expect-error: nor on a move that has no fields
await client.move("deal", { chips: 3 });
// @ts-expect-error: a number is wanted
await client.move("placeBet", { chips: "3" });
// @ts-expect-error: a required field is missing
await client.move("placeBet", {});
// @ts-expect-error: and so is the whole input
await client.move("placeBet");
// @ts-expect-error: no such value, deep in the input
await client.move("settleAction", { outcomes: [{ actorId: "", outcome: "VICTORY" }] });
// @ts-expect-error: a bet makes no token
(await client.move("placeBet", { chips: 3 })).token;

(await client.move("createToken", { role: "VIEWER" }, { minimal: true })).token satisfies string;
// @ts-expect-error: a minimal answer may be empty
(await client.move("placeBet", { chips: 3 }, { minimal: true })).session satisfies Session;

(await client.read()) satisfies Session;
(await client.read("players")) satisfies Player[];
(await client.read(`recap?playSession=${Number("2")}`)) satisfies Recap;
// @ts-expect-error: no such part
await client.read("recaps");
// @ts-expect-error: a page of the log is no session
(await client.read("log?last=20")) satisfies Session;

client.on("move", (move) => move.events.some((event) => event.kind === "BET_WON"));
// @ts-expect-error: no such kind
client.on("move", (move) => move.events.some((event) => event.kind === "BET_WINS"));
// @ts-expect-error: there may be no scene
client.on("session", (session) => session.scene.stakes);
announce(client, "chat", (move) => move.version satisfies number);

export const isKnown = (error: Refusal) => error.code === "NO_EFFORT" || error.code === "UNREACHABLE";
// @ts-expect-error: no such code
new Refusal("NO_CHIPS", "");
// @ts-expect-error: a session needs a name
await Client.createSession("", {});
