import { expectedDuration, type Units } from "./units.js";

/** Measures of each unit and the gap after it, in seconds, from the past alone. NaN is unknown. */
export interface Timing {
  readonly pause: Float32Array;
  /** The pause against the speaker's recent ones. */
  readonly relativePause: Float32Array;
  /** Where the end is unknown, this runs to the next start. */
  readonly duration: Float32Array;
  /** How much longer the unit lasts than it would at the recent speaking rate. */
  readonly lengthening: Float32Array;
  /** How the recogniser writes times: 0 none, 1 starts only, 2 and 3 no pauses, 4 and 5 pauses; odd is rounded. */
  readonly style: Int32Array;
}

/** After this many gaps without a pause, the times are taken to hide pauses. */
const PAUSELESS_RUN = 30;
const ROUNDED_RUN = 6;

export function measureTiming({ tokens, starts, ends }: Units): Timing {
  const [pause, relativePause, duration, lengthening] = [0, 0, 0, 0].map(() => new Float32Array(tokens.length));
  const style = new Int32Array(tokens.length);
  let [rate, usualPause, sincePause, sinceFineTime] = [1, 0.5, 0, 0];
  for (let i = 0; i < tokens.length; i++) {
    const hasEnd = !Number.isNaN(ends[i]);
    // Rounding to milliseconds removes the float noise that would push equal times into different bins.
    const gap = Math.max(0, Math.round((starts[i + 1] - ends[i]) * 1000) / 1000);
    duration[i] = Math.max(0, Math.round(((hasEnd ? ends[i] : starts[i + 1]) - starts[i]) * 1000) / 1000);
    // Captions abut whether or not the speaker paused.
    pause[i] = Number.isNaN(starts[i]) && gap < 0.1 ? Number.NaN : gap;
    relativePause[i] = pause[i] / usualPause;
    const expected = expectedDuration(tokens[i]);
    lengthening[i] = duration[i] - rate * expected;

    if (gap > 0.15) usualPause += 0.05 * (Math.min(gap, 2) - usualPause);
    sincePause = gap > 0.05 ? 0 : sincePause + 1;
    if (Number.isNaN(duration[i])) continue;
    rate += 0.04 * (Math.min(duration[i] / expected, 2) - rate);
    sinceFineTime = Math.round(starts[i] * 1000) % 100 === 0 ? sinceFineTime + 1 : 0;
    style[i] = hasEnd ? (sincePause > PAUSELESS_RUN ? 2 : 4) + Number(sinceFineTime > ROUNDED_RUN) : 1;
  }
  return { pause, relativePause, duration, lengthening, style };
}
