// Every sound is made here from oscillators and noise, so the page loads no recordings.
import { stored } from "../ui/stored";
import type { Cue } from "./cues";

export const muted = stored("muted", false);

const VOLUME = 0.5;
/** Frequencies in hertz. */
const [D3, F3, A3, C4, G4, C5, E5, G5, C6] = [146.8, 174.6, 220, 261.6, 392, 523.3, 659.3, 784, 1046.5];

let audio: AudioContext | undefined;

/** Readies the speaker. Browsers allow that only in answer to a click or a key. */
export function wake() {
  if (muted.get() || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** The instruments, which play so many seconds after a moment on the context's clock. */
function band(context: BaseAudioContext, moment: number) {
  const sound = (source: AudioScheduledSourceNode, filter: BiquadFilterOptions, at: number, length: number, loudness: number) => {
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, moment + at);
    envelope.gain.linearRampToValueAtTime(loudness * VOLUME, moment + at + Math.min(0.012, length / 12));
    envelope.gain.exponentialRampToValueAtTime(0.001, moment + at + length);
    source.connect(new BiquadFilterNode(context, filter)).connect(envelope).connect(context.destination);
    source.start(moment + at);
    source.stop(moment + at + length);
  };
  return {
    knock(at: number, frequency: number, length: number, loudness: number) {
      const buffer = context.createBuffer(1, Math.ceil(context.sampleRate * length), context.sampleRate);
      buffer.copyToChannel(
        Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
        0,
      );
      sound(new AudioBufferSourceNode(context, { buffer }), { type: "bandpass", frequency, Q: 3 }, at, length, loudness);
    },
    drum(at: number, frequency: number, length: number, loudness: number) {
      const skin = new OscillatorNode(context, { type: "triangle" });
      skin.frequency.setValueAtTime(frequency, moment + at);
      skin.frequency.exponentialRampToValueAtTime(frequency / 2.5, moment + at + length);
      sound(skin, { frequency: 700 }, at, length, loudness);
    },
    horn: (at: number, frequency: number, length: number) =>
      sound(new OscillatorNode(context, { type: "sawtooth", frequency }), { frequency: frequency * 3 }, at, length, 0.2),
    bell: (at: number, frequency: number, length: number) =>
      sound(new OscillatorNode(context, { frequency }), { frequency: 4000 }, at, length, 0.35),
  };
}

/** Each cue's sound, and how many seconds the next one waits for it. */
const SCORES: Record<Cue, [wait: number, play: (instruments: ReturnType<typeof band>) => void]> = {
  dice: [
    0.14,
    ({ knock }) => {
      for (const at of [0, 0.035, 0.08, 0.13]) knock(at + Math.random() * 0.015, 1500 + Math.random() * 1500, 0.05, 1.3 - 4 * at);
    },
  ],
  clash: [
    0.14,
    ({ knock, drum }) => {
      drum(0, 190, 0.22, 0.6);
      knock(0, 3400, 0.2, 0.6);
    },
  ],
  conquest: [
    0.35,
    ({ drum, horn }) => {
      drum(0, 160, 0.25, 0.7);
      horn(0, G4, 0.2);
      horn(0.11, C5, 0.45);
    },
  ],
  loss: [
    0.3,
    ({ drum, horn }) => {
      drum(0, 120, 0.35, 0.7);
      horn(0, F3, 0.4);
    },
  ],
  elimination: [
    0.9,
    ({ drum, horn }) => {
      for (const [i, note] of [A3, F3, D3].entries()) {
        drum(0.24 * i, 130 - 15 * i, 0.5, 0.8);
        horn(0.24 * i, note, i === 2 ? 1.2 : 0.4);
      }
    },
  ],
  turn: [
    0.3,
    ({ bell }) => {
      bell(0, G5, 0.5);
      bell(0.14, C6, 0.9);
    },
  ],
  victory: [
    1.5,
    ({ drum, horn }) => {
      for (const [i, note] of [G4, C5, E5].entries()) horn(0.14 * i, note, 0.25);
      for (const note of [C4, C5, E5, G5]) horn(0.46, note, 1.8);
      drum(0.46, 150, 0.6, 0.7);
    },
  ],
  ending: [
    1,
    ({ bell }) => {
      for (const [i, note] of [E5, C5, G4].entries()) bell(0.2 * i, note, 1.2);
    },
  ],
};

/** Plays some cues, one after another. */
export function play(cues: Cue[]) {
  if (muted.get() || audio?.state !== "running") return;
  let moment = audio.currentTime;
  for (const cue of cues) {
    const [wait, score] = SCORES[cue];
    score(band(audio, moment));
    moment += wait;
  }
}
