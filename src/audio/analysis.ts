/** Frames a second. Frame i is centred at i / FRAME_RATE seconds. */
export const FRAME_RATE = 100;

/** A stretch in which one speaker talks, in seconds. */
export interface SpeakerTurn {
  readonly start: number;
  readonly end: number;
  readonly speaker: string;
}

/** All that sentence detection needs of a recording. */
export interface AudioAnalysis {
  /** In seconds. */
  readonly duration: number;
  /** Hertz, every 10 ms; NaN where the speech is unvoiced. */
  readonly pitch: Float32Array;
  /** Decibels below full scale, every 10 ms. */
  readonly energy: Float32Array;
  readonly turns: readonly SpeakerTurn[];
}

export function quantile(values: Float32Array, share: number): number {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  return sorted[Math.floor(share * (sorted.length - 1))] ?? Number.NaN;
}

/** The energy below which a frame counts as silence: between the noise floor and the level of speech. */
export function silenceLevel(energy: Float32Array): number {
  const loud = quantile(energy, 0.9);
  const floor = Math.max(quantile(energy, 0.05), loud - 50);
  return floor + 0.3 * (loud - floor);
}
