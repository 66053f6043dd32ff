import { Column } from "./column.js";
import { RATE } from "./downsample.js";

// Autocorrelation pitch tracking after Boersma (1993): a few candidates a frame, then the cheapest path through them.

const [LOWEST, HIGHEST] = [75, 500];
const CANDIDATES = 4;
const VOICING = 0.45;
/** Favours the higher of two candidates, since every multiple of a period is a period too. */
const OCTAVE_COST = 0.02;
const JUMP_COST = 0.35;
const SWITCH_COST = 0.14;

export class PitchTracker {
  /** For each frame and candidate: its log2 frequency, then its strength. */
  private readonly candidates = new Column();
  private readonly best = new Float64Array(2 * CANDIDATES);

  /** Takes one frame's autocorrelation, or nothing for a silent frame. */
  add(correlation?: Float64Array): void {
    const { best } = this;
    best.fill(-1);
    for (let lag = Math.floor(RATE / HIGHEST); correlation && lag <= RATE / LOWEST; lag++) {
      const before = correlation[lag - 1];
      const peak = correlation[lag];
      const after = correlation[lag + 1];
      if (peak < VOICING / 2 || peak <= before || peak < after) continue;
      const shift = (after - before) / (2 * (2 * peak - before - after));
      const height = peak + ((after - before) * shift) / 4;
      const octaves = Math.log2(RATE / (lag + shift));
      const strength = Math.min(height, 1 / height) + OCTAVE_COST * (octaves - Math.log2(HIGHEST));
      let weakest = 0;
      for (let k = 1; k < CANDIDATES; k++) if (best[2 * k + 1] < best[2 * weakest + 1]) weakest = k;
      if (strength <= best[2 * weakest + 1]) continue;
      best[2 * weakest] = octaves;
      best[2 * weakest + 1] = strength;
    }
    for (let k = 0; k < best.length; k++) this.candidates.push(best[k]);
  }

  /** Hertz a frame, or NaN. Frames whose energy is under `silence` lean to unvoiced. */
  track(energy: Float32Array, silence: number): Float32Array {
    const candidates = this.candidates.values;
    const states = CANDIDATES + 1;
    const cameFrom = new Uint8Array(energy.length * states);
    let scores = new Float64Array(states);
    let next = new Float64Array(states);
    for (let frame = 0; frame < energy.length; frame++) {
      const own = frame * 2 * CANDIDATES;
      const earlier = Math.max(0, own - 2 * CANDIDATES);
      for (let state = 0; state < states; state++) {
        let top = Number.NEGATIVE_INFINITY;
        for (let from = 0; from < states; from++) {
          const voiced = state < CANDIDATES && from < CANDIDATES;
          const cost = voiced
            ? JUMP_COST * Math.abs(candidates[own + 2 * state] - candidates[earlier + 2 * from])
            : state === from
              ? 0
              : SWITCH_COST;
          if (scores[from] - cost <= top) continue;
          top = scores[from] - cost;
          cameFrom[frame * states + state] = from;
        }
        next[state] =
          top +
          (state < CANDIDATES
            ? candidates[own + 2 * state + 1]
            : VOICING + Math.max(0, (silence + 3 - energy[frame]) / 10));
      }
      [scores, next] = [next, scores];
    }
    const pitch = new Float32Array(energy.length);
    for (let frame = energy.length - 1, state = scores.indexOf(Math.max(...scores)); frame >= 0; frame--) {
      pitch[frame] = state < CANDIDATES ? 2 ** candidates[(frame * CANDIDATES + state) * 2] : Number.NaN;
      state = cameFrom[frame * states + state];
    }
    return pitch;
  }
}
