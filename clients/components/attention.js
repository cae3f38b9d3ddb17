// Telling someone who has looked away that the table is waiting for them.
/** @import { View } from "./view.js" */
import { h } from "../view/dom.js";
import { read, write } from "../view/storage.js";
import { hint } from "./forms/fields.js";

const STORED_AS = "stakehouse alerts";
const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.16;

/** @type {{ vibrate: boolean, chime: boolean, keys: boolean }} */
export const preferences = { vibrate: true, chime: false, keys: true, ...read("localStorage", STORED_AS, {}) };

/** @type {AudioContext | undefined} */
let audio;

/** A browser allows sound only after a touch, so each touch keeps it ready. */
export function readyChime() {
  if (!preferences.chime) return;
  audio ??= new AudioContext();
  audio.resume();
}

function chime() {
  if (audio?.state !== "running") return;
  for (const [place, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  }
}

export function callAttention() {
  if (preferences.vibrate) navigator.vibrate?.([120, 80, 120]);
  if (preferences.chime) chime();
}

/** @param {View} view */
export function alertSettings({ dealing, redraw }) {
  /** @param {keyof preferences} name @param {string} label */
  function toggle(name, label) {
    function onchange() {
      preferences[name] = !preferences[name];
      write("localStorage", STORED_AS, preferences);
      readyChime();
      if (name === "chime" && preferences.chime) audio?.resume().then(chime);
      redraw();
    }
    return h("label.check", null, h("input", { type: "checkbox", checked: preferences[name], onchange }), label);
  }
  return [
    "vibrate" in navigator && toggle("vibrate", "Vibrate on my turn"),
    toggle("chime", "Chime on my turn"),
    toggle("keys", "Use keys"),
    hint(dealing && "N takes the next step, such as dealing or paying out. ", "H hits and S stands."),
  ];
}
