// A short cue for each mood of banner. They are synthesised, so there is nothing to load or to license.
/** @import { Mood } from "./banners.js" */

/** @typedef {[pitch: number, starts: number, rings: number]} Note A MIDI pitch, and seconds. */

const LOUDNESS = 0.11;

/** @type {Record<Mood, { wave: OscillatorType, notes: Note[] }>} */
// biome-ignore format: a cue to a line
const CUES = {
  triumph: { wave: "triangle", notes: [[67, 0, 0.4], [72, 0.1, 0.4], [76, 0.2, 0.9], [79, 0.3, 1.3], [84, 0.3, 1.3]] },
  wonder: { wave: "sine", notes: [[76, 0, 1.2], [83, 0.14, 1.2], [81, 0.28, 1.2], [88, 0.42, 1.6]] },
  defeat: { wave: "triangle", notes: [[62, 0, 0.6], [58, 0.28, 0.6], [55, 0.56, 1.5], [43, 0.56, 1.5]] },
  peril: { wave: "triangle", notes: [[45, 0, 0.3], [44, 0.2, 0.45], [45, 0.8, 0.3], [44, 1, 0.8], [51, 1, 0.8]] },
  death: { wave: "sine", notes: [[43, 0, 3.5], [55, 0, 3], [58, 0, 2.4], [62, 0, 1.8], [67, 0, 1.2]] },
};

/** @type {AudioContext | undefined} */
let audio;

/** Starts the audio ahead of the first cue. OBS allows that at once, and an ordinary browser after a click. */
export function wakeSound() {
  audio ??= new AudioContext();
  audio.resume();
}

/** @param {Mood} mood */
export function playCue(mood) {
  // Cues given to a context that is not running would all sound together when it starts.
  if (audio?.state !== "running") return;
  const { wave, notes } = CUES[mood];
  for (const [pitch, starts, rings] of notes) {
    const at = audio.currentTime + starts;
    const tone = new OscillatorNode(audio, { type: wave, frequency: 440 * 2 ** ((pitch - 69) / 12) });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, at).linearRampToValueAtTime(LOUDNESS, at + 0.012);
    envelope.gain.exponentialRampToValueAtTime(0.0001, at + rings);
    tone.connect(envelope).connect(audio.destination);
    tone.start(at);
    tone.stop(at + rings);
  }
}
