import { type AudioAnalysis, FRAME_RATE, quantile } from "../audio/analysis.js";
import { expectedDuration, type Units } from "./units.js";

// Pitch is in semitones and energy in decibels. A name that ends in "Norm" is measured from the speaker's baseline,
// in units of the speaker's range. "Onset" and "final" cover a word's first and last 200 ms.

const LEVELS = ["pitchLevel", "pitchOnset", "pitchFinal", "energyLevel", "energyOnset", "energyFinal"] as const;
const CHANGES = ["pitchRange", "pitchSlope", "pitchFinalSlope", "pitchReset", "energySlope", "energyReset"] as const;
const MEASURES = [...LEVELS, ...CHANGES];

export const PROSODY_NAMES = [
  ...MEASURES,
  ...MEASURES.map((name) => `${name}Norm` as const),
  "voicedShare",
  "gapEnergyNorm",
] as const;

/** One value a unit under each name. NaN is missing, as pitch is in an unvoiced word. */
export type Prosody = Record<(typeof PROSODY_NAMES)[number], Float32Array>;

const EDGE_FRAMES = 20;

interface Summary {
  readonly count: number;
  readonly mean: number;
  readonly range: number;
  /** By least squares, a second. */
  readonly slope: number;
}

function summarise(frames: Float32Array): Summary {
  let [count, sum, low, high, times, squares, products] = [
    0,
    0,
    Number.POSITIVE_INFINITY,
    Number.NEGATIVE_INFINITY,
    0,
    0,
    0,
  ];
  frames.forEach((value, time) => {
    if (Number.isNaN(value)) return;
    count++;
    sum += value;
    low = Math.min(low, value);
    high = Math.max(high, value);
    times += time;
    squares += time * time;
    products += time * value;
  });
  if (count < 3) return { count, mean: sum / count, range: Number.NaN, slope: Number.NaN };
  return {
    count,
    mean: sum / count,
    range: high - low,
    slope: (FRAME_RATE * (count * products - times * sum)) / (count * squares - times * times),
  };
}

interface Register {
  readonly baseline: number;
  readonly range: number;
}

function registerOf(stretches: readonly Float32Array[]): Register {
  const frames = Float32Array.from(stretches.flatMap((stretch) => [...stretch]));
  const baseline = quantile(frames, 0.1);
  return { baseline, range: Math.max(1, quantile(frames, 0.9) - baseline) };
}

/** `speakers` has one label a unit. */
export function measureProsody(
  { tokens, starts, ends }: Units,
  speakers: readonly unknown[],
  audio: AudioAnalysis,
): Prosody {
  const frameAt = (seconds: number): number => Math.max(0, Math.round(seconds * FRAME_RATE));
  const stretchOf = (track: Float32Array, i: number): Float32Array => {
    const end = Number.isNaN(ends[i]) ? starts[i] + expectedDuration(tokens[i]) : ends[i];
    return Number.isNaN(starts[i])
      ? track.subarray(0, 0)
      : track.subarray(frameAt(starts[i]), frameAt(Math.min(end, starts[i] + 3)));
  };
  const pitches = tokens.map((_, i) => stretchOf(audio.pitch, i).map((hertz) => 12 * Math.log2(hertz / 100)));
  const energies = tokens.map((_, i) => stretchOf(audio.energy, i));
  const unitsBySpeaker = new Map<unknown, number[]>([...new Set(speakers)].map((speaker) => [speaker, []]));
  for (let i = 0; i < tokens.length; i++) unitsBySpeaker.get(speakers[i])?.push(i);

  // Words often start or end unvoiced, so the edges of the pitch are those of the voiced part.
  const onset = (frames: Float32Array | undefined): Summary => {
    const first = Math.max(0, frames?.findIndex((value) => !Number.isNaN(value)) ?? 0);
    return summarise(frames?.subarray(first, first + EDGE_FRAMES) ?? new Float32Array(0));
  };
  const final = (frames: Float32Array): Summary => {
    const end = frames.findLastIndex((value) => !Number.isNaN(value)) + 1;
    return summarise(frames.subarray(Math.max(0, end - EDGE_FRAMES), end));
  };

  const prosody = Object.fromEntries(PROSODY_NAMES.map((name) => [name, new Float32Array(tokens.length)])) as Prosody;
  for (const units of unitsBySpeaker.values()) {
    const [pitchRegister, energyRegister] = [pitches, energies].map((track) => registerOf(units.map((i) => track[i])));
    for (const i of units) {
      const [pitch, pitchFinal, energy, energyFinal] = [
        summarise(pitches[i]),
        final(pitches[i]),
        summarise(energies[i]),
        final(energies[i]),
      ];
      const measures: Record<(typeof MEASURES)[number], number> = {
        pitchLevel: pitch.mean,
        pitchOnset: onset(pitches[i]).mean,
        pitchFinal: pitchFinal.mean,
        pitchRange: pitch.range,
        pitchSlope: pitch.slope,
        pitchFinalSlope: pitchFinal.slope,
        pitchReset: onset(pitches[i + 1]).mean - pitchFinal.mean,
        energyLevel: energy.mean,
        energyOnset: onset(energies[i]).mean,
        energyFinal: energyFinal.mean,
        energySlope: energy.slope,
        energyReset: onset(energies[i + 1]).mean - energyFinal.mean,
      };
      MEASURES.forEach((name, k) => {
        const { baseline, range } = name.startsWith("pitch") ? pitchRegister : energyRegister;
        prosody[name][i] = measures[name];
        prosody[`${name}Norm`][i] = (measures[name] - (k < LEVELS.length ? baseline : 0)) / range;
      });
      prosody.voicedShare[i] = pitch.count / pitches[i].length;
      const gap =
        ends[i] <= starts[i + 1]
          ? audio.energy.subarray(frameAt(ends[i] - 0.02), frameAt(Math.min(starts[i + 1], ends[i] + 3) + 0.02))
          : new Float32Array(0);
      prosody.gapEnergyNorm[i] = (summarise(gap).mean - energyRegister.baseline) / energyRegister.range;
    }
  }
  return prosody;
}
