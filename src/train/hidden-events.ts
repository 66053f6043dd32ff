import { logit } from "../learn/math.js";
import { calibrated, fitCalibration, UNCALIBRATED } from "../learn/regression.js";
import type { Examples } from "../learn/rows.js";
import { Lattice } from "../lm/hidden-events.js";
import { BOUNDARY, type NgramModel, ngramWord } from "../lm/ngrams.js";
import type { HiddenEventData } from "../model/data.js";
import type { Words } from "../speech/labels.js";
import { decodeHiddenEvents } from "../speech/model.js";
import { CURRENT_READING, toUnits } from "../speech/units.js";
import { withoutContext } from "./examples.js";
import { logLoss } from "./stage.js";

/** A recording as the language model learns it: its tokens, with one more at each boundary. */
export function eventTokens(words: Words): string[] {
  const { tokens, owners, lastUnits } = toUnits(words, CURRENT_READING);
  return tokens
    .map(ngramWord)
    .flatMap((token, unit) =>
      words[owners[unit]].eos && lastUnits[owners[unit]] === unit ? [token, BOUNDARY] : token,
    );
}

/** The lattices of some recordings, which decode their rows as one. */
export class Lattices {
  private readonly parts: { lattice: Lattice; length: number }[];

  constructor(model: NgramModel, recordings: readonly Words[]) {
    this.parts = recordings
      .map((words) => toUnits(words, CURRENT_READING).tokens)
      .map((tokens) => ({ lattice: new Lattice(model, tokens), length: tokens.length }));
  }

  decode(logOdds: Float32Array, settings: Omit<HiddenEventData, "ngrams">): Float32Array {
    const decoded = new Float32Array(logOdds.length);
    let from = 0;
    for (const { lattice, length } of this.parts) {
      decoded.set(decodeHiddenEvents(lattice, logOdds.subarray(from, from + length), settings), from);
      from += length;
    }
    return decoded;
  }
}

const WEIGHTS = [0.5, 0.8, 1.2, 1.8, 2.6, 4];

/** Chooses the classifiers' weight on dev. `logOdds` has one entry a row of `dev`. */
export function tuneHiddenEvents(
  lattices: Lattices,
  logOdds: Float32Array,
  dev: Examples,
): Omit<HiddenEventData, "ngrams"> & { loss: number } {
  const labels = withoutContext(dev.labels, dev);
  const prior = logit(labels.reduce((sum, label) => sum + label, 0) / labels.length);
  const trials = WEIGHTS.map((weight) => {
    const posteriors = withoutContext(lattices.decode(logOdds, { weight, prior, calibration: UNCALIBRATED }), dev);
    const calibration = fitCalibration(posteriors, labels);
    return {
      weight,
      prior,
      calibration,
      loss: logLoss(
        posteriors.map((posterior) => calibrated(calibration, posterior)),
        labels,
      ),
    };
  });
  return trials.reduce((best, trial) => (trial.loss < best.loss ? trial : best));
}
