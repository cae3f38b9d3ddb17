/** @import { Move, Session } from "../types.js" */
import { flyChips } from "../pieces/flight.js";
import { loadType } from "../pieces/type.js";
import { h, render } from "../view/dom.js";
import { withDistinctNames } from "../view/names.js";
import { Banners, banner } from "./banners.js";
import { conflictTable } from "./conflict.js";
import { Countdown } from "./countdown.js";
import { readOptions } from "./options.js";
import { dealerSide, scenePlaque } from "./scene.js";
import { wagerTable } from "./seats.js";
import { reloadIfOutdated } from "./upgrade.js";
import { Watch } from "./watch.js";

const CHECK_BUILD_MS = 15000;
// Moves further behind than this are being caught up on after an outage, and are no longer news.
const NEWS_VERSIONS = 10;

const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));
const flights = /** @type {HTMLElement} */ (document.getElementById("flights"));
const stakes = new Countdown(draw);
const banners = new Banners(draw);
let options = readOptions(location.hash);
let watch = startWatching();

function startWatching() {
  const started = new Watch(options.token, draw);
  started.client.on("move", celebrate);
  started.client.on("status", (status) => status === "live" && checkBuild());
  return started;
}

function checkBuild() {
  reloadIfOutdated(watch.client.build);
}

/** @param {Move} move */
function celebrate(move) {
  if ((watch.client.session?.version ?? 0) - move.version > NEWS_VERSIONS) return;
  banners.announce(move);
  flyChips(flights, stage, move);
}

/** @param {Session} session */
function broadcast(session) {
  const { scene } = session;
  const whole = options.layout !== "stakes";
  stakes.follow(scene);
  return [
    h(
      ".top",
      null,
      scenePlaque(session, stakes.shown, options.layout),
      whole && dealerSide(session, options.layout),
      h(".banners", { role: "status" }, banners.showing && banner(banners.showing)),
    ),
    whole && (scene?.conflict ? conflictTable(session, scene, scene.conflict) : wagerTable(session)),
    watch.client.status === "reconnecting" && h("p.stale.tag", { role: "status" }, "Reconnecting…"),
  ];
}

function draw() {
  const { trouble, client } = watch;
  const notice = trouble && h(".notice.felt", { role: "alert" }, h("h1", null, trouble.title), trouble.advice);
  render(stage, notice ?? (client.session && broadcast(withDistinctNames(client.session))));
}

function applyOptions() {
  options = readOptions(location.hash);
  const { dataset, style } = document.documentElement;
  Object.assign(dataset, { layout: options.layout, theme: options.theme });
  style.setProperty("--scale", String(options.scale));
  if (options.token !== watch.token) {
    watch.stop();
    watch = startWatching();
    banners.clear();
  }
  draw();
}

loadType();
applyOptions();
addEventListener("hashchange", applyOptions);
setInterval(checkBuild, CHECK_BUILD_MS);
