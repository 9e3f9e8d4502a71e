// Synthesised sounds, and the mute button.
import { byId } from "../shared/dom.js";
import { changeSetting, setting } from "../shared/storage.js";

const A4_HZ = 440;
const SILENCE = 0.0001; // an exponential ramp can't reach zero

// Notes are in semitones from A4; lengths and gaps are in seconds.
const SOUNDS = {
  select: { notes: [0], wave: "sine", volume: 0.04, length: 0.06, gap: 0 },
  right: { notes: [7, 14], wave: "triangle", volume: 0.12, length: 0.22, gap: 0.08 },
  wrong: { notes: [-14, -17], wave: "sawtooth", volume: 0.035, length: 0.14, gap: 0.09 },
  finish: { notes: [3, 7, 10, 15, 19], wave: "triangle", volume: 0.13, length: 0.45, gap: 0.1 },
};

const button = byId("mute");
let muted = setting("muted") === true;
let audio = null;

button.setAttribute("aria-pressed", muted);
button.addEventListener("click", () => {
  muted = !muted;
  changeSetting("muted", muted);
  button.setAttribute("aria-pressed", muted);
});

export function sound(name, semitonesUp = 0) {
  // A browser refuses sound until the user has done something, and a finger that is still down doesn't count.
  if (muted || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  const { notes, wave, volume, length, gap } = SOUNDS[name];
  notes.forEach((note, turn) => {
    const start = audio.currentTime + turn * gap;
    const tone = new OscillatorNode(audio, { type: wave, frequency: A4_HZ * 2 ** ((note + semitonesUp) / 12) });
    const fade = new GainNode(audio, { gain: volume });
    fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(SILENCE, start + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  });
}
