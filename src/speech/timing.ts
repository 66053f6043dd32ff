import { expectedDuration, speakingTime, type Units } from "./units.js";

/** How a recogniser writes times. Rounding to a tenth of a second adds 1 to the last two. */
export const TimeStyle = { none: 0, startsOnly: 1, withoutPauses: 2, withPauses: 4 } as const;

/** Measures of each unit and the gap after it, in seconds, from the past alone. NaN is unknown. */
export interface Timing {
  readonly pause: Float32Array;
  /** The pause against the speaker's recent ones. */
  readonly relativePause: Float32Array;
  /** Where the end is unknown, this runs to the next start. */
  readonly duration: Float32Array;
  /** How much longer the unit lasts than it would at the recent speaking rate. */
  readonly lengthening: Float32Array;
  /** A `TimeStyle`. */
  readonly style: Int32Array;
}

/** After this many gaps without a pause, the times are taken to hide pauses. */
const PAUSELESS_RUN = 30;
const ROUNDED_RUN = 6;
/** In seconds: the shortest pause that counts between captions, for the usual pause, and for the style. */
const LEAST_CAPTION_PAUSE = 0.1;
const LEAST_USUAL_PAUSE = 0.15;
const LEAST_STYLE_PAUSE = 0.05;
/** How far the running means move towards each new measure. */
const PAUSE_SMOOTHING = 0.05;
const RATE_SMOOTHING = 0.04;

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
    pause[i] = Number.isNaN(starts[i]) && gap < LEAST_CAPTION_PAUSE ? Number.NaN : gap;
    relativePause[i] = pause[i] / usualPause;
    const expected = expectedDuration(tokens[i]);
    lengthening[i] = duration[i] - rate * expected;

    if (gap > LEAST_USUAL_PAUSE) usualPause += PAUSE_SMOOTHING * (Math.min(gap, 2) - usualPause);
    sincePause = gap > LEAST_STYLE_PAUSE ? 0 : sincePause + 1;
    if (Number.isNaN(duration[i])) continue;
    rate += RATE_SMOOTHING * (Math.min(duration[i] / expected, 2) - rate);
    sinceFineTime = Math.round(starts[i] * 1000) % 100 === 0 ? sinceFineTime + 1 : 0;
    const withEnds = sincePause > PAUSELESS_RUN ? TimeStyle.withoutPauses : TimeStyle.withPauses;
    style[i] = hasEnd ? withEnds + Number(sinceFineTime > ROUNDED_RUN) : TimeStyle.startsOnly;
  }
  return { pause, relativePause, duration, lengthening, style };
}

/** The share by which the running median of the pace moves with each unit, at first and in the long run. */
const MEDIAN_STEP = { first: 0.2, least: 0.02 };

/**
 * How much longer each unit lasts than it would at the median of the recent pace. Unlike a mean, the median is the same
 * whether or not durations include pauses, and it starts to fit another language's spelling within a few words.
 */
export function measureOverrun({ tokens, duration }: Units & Timing): Float32Array {
  let [pace, seen] = [1, 0];
  return duration.map((seconds, i) => {
    if (Number.isNaN(seconds)) return seconds;
    const overrun = seconds - pace * speakingTime(tokens[i]);
    pace *= Math.exp(Math.sign(overrun) * Math.max(MEDIAN_STEP.least, MEDIAN_STEP.first / Math.sqrt(++seen)));
    return overrun;
  });
}
