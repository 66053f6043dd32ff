import { badInput, badOption, tooLarge } from "../errors.js";
import { type AudioAnalysis, FRAME_RATE, silenceLevel } from "./analysis.js";
import { Column } from "./column.js";
import { diarize } from "./diarize.js";
import { Downsampler, RATE } from "./downsample.js";
import { PitchTracker } from "./pitch.js";
import { CEPSTRA, FRAME, Spectrum } from "./spectrum.js";

export interface AudioOptions {
  /** Whether to tell the speakers apart. Default true; turn it off when the transcript names them. */
  readonly diarize?: boolean;
}

const HOP = RATE / FRAME_RATE;
const ENERGY_SPAN = 2 * HOP;
const PIECE = 1 << 16;
const MAX_HOURS = 24;
/** Frames this far under the recent loudest, in decibels, are not worth a transform. */
const NEGLIGIBLE = 42;

export function checkDuration(seconds: number): void {
  if (seconds > MAX_HOURS * 3600) throw tooLarge(`the audio is longer than ${MAX_HOURS} hours; cut it into parts`);
}

/** Measures a recording piece by piece, and keeps only a few numbers a frame. */
export class Analyser {
  private readonly downsampler: Downsampler;
  private readonly spectrum = new Spectrum();
  private readonly pitch = new PitchTracker();
  private readonly energy = new Column();
  private readonly cepstra?: Column;
  private pending = new Float32Array(FRAME / 2);
  sampleCount = 0;
  private loudest = -100;

  constructor(
    readonly sampleRate: number,
    { diarize = true }: AudioOptions,
  ) {
    if (!(sampleRate >= 4000 && sampleRate <= 384_000))
      throw badOption(`the sample rate must be from 4000 to 384000 Hz, not ${sampleRate}`);
    this.downsampler = new Downsampler(sampleRate);
    this.cepstra = diarize ? new Column() : undefined;
  }

  push(channels: readonly Float32Array[]): void {
    this.sampleCount += channels[0].length;
    checkDuration(this.sampleCount / this.sampleRate);
    for (let from = 0; from < channels[0].length; from += PIECE) {
      const fresh = this.downsampler.push(channels.map((channel) => channel.subarray(from, from + PIECE)));
      const samples = new Float32Array(this.pending.length + fresh.length);
      samples.set(this.pending);
      samples.set(fresh, this.pending.length);
      let at = 0;
      for (; at + FRAME <= samples.length; at += HOP) this.measure(samples, at);
      this.pending = samples.slice(at);
    }
  }

  finish(): AudioAnalysis {
    const energy = this.energy.values;
    const silence = silenceLevel(energy);
    const speech = new Int32Array(energy.length)
      .map((_, frame) => frame)
      .filter((frame) => energy[frame] > silence + 3);
    const turns = this.cepstra ? diarize(this.cepstra.values, speech) : [];
    return { duration: this.sampleCount / this.sampleRate, pitch: this.pitch.track(energy, silence), energy, turns };
  }

  private measure(samples: Float32Array, at: number): void {
    const { spectrum, cepstra } = this;
    let sum = 0;
    let squares = 0;
    for (let i = at + (FRAME - ENERGY_SPAN) / 2, to = i + ENERGY_SPAN; i < to; i++) {
      sum += samples[i];
      squares += samples[i] * samples[i];
    }
    const decibels = 10 * Math.log10(Math.max(1e-10, squares / ENERGY_SPAN - (sum / ENERGY_SPAN) ** 2));
    this.energy.push(decibels);
    this.loudest = Math.max(decibels, this.loudest - 0.02);
    const audible = decibels > this.loudest - NEGLIGIBLE;
    if (audible || cepstra) spectrum.read(samples, at);
    if (audible) spectrum.correlate();
    this.pitch.add(audible ? spectrum.correlation : undefined);
    if (!cepstra) return;
    spectrum.computeCepstrum();
    for (let k = 0; k < CEPSTRA; k++) cepstra.push(spectrum.cepstrum[k]);
  }
}

/** Measures pitch, energy and speaker turns in samples from -1 to 1: one array, or one a channel. */
export function analyseSamples(
  samples: Float32Array | readonly Float32Array[],
  sampleRate: number,
  options: AudioOptions = {},
): AudioAnalysis {
  const channels = Array.isArray(samples) ? samples : [samples];
  if (
    channels.length === 0 ||
    !channels.every((channel) => channel instanceof Float32Array && channel.length === channels[0].length)
  ) {
    throw badInput("samples must be a Float32Array, or an array of them of equal length");
  }
  const analyser = new Analyser(sampleRate, options);
  analyser.push(channels);
  return analyser.finish();
}
