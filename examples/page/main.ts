// One player's page: it shows the stakes as they change, bets and surrenders.
import { Client, type Move, Refusal, readLink, type Session } from "stakehouse-client";

const find = <Found extends HTMLElement>(selector: string) => document.querySelector(selector) as Found;

function warn(sentence: string) {
  find("[role=alert]").textContent = sentence;
}

// Titles and summaries hold what players typed, so they go into the page as text.
function showStakes({ scene }: Session) {
  find("h1").textContent = scene ? `${scene.title}: ${scene.stakes ?? "no"} at stake` : "No scene yet";
}

function showMove({ events }: Move) {
  for (const { summary } of events) {
    find("#log").appendChild(document.createElement("li")).textContent = summary;
  }
}

async function attempt(move: Promise<unknown>) {
  warn("");
  try {
    await move;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    warn(error.message);
  }
}

function play(client: Client) {
  client.on("session", showStakes);
  client.on("move", showMove);
  client.on("status", (status) => warn(status === "reconnecting" ? "Reconnecting…" : (client.ending?.message ?? "")));
  client.follow();

  find("#bet").onsubmit = (event) => {
    event.preventDefault();
    attempt(client.move("placeBet", { chips: find<HTMLInputElement>("#chips").valueAsNumber }));
  };
  find("#surrender").onclick = () => attempt(client.move("surrender"));
}

find("#join").onsubmit = (event) => {
  event.preventDefault();
  const seat = readLink(find<HTMLInputElement>("#link").value);
  if (!seat) return warn("That is not a table's link. The dealer makes one in the Share tab.");
  find("#join").hidden = true;
  find("main").hidden = false;
  play(new Client(seat));
};
