import type { FeatureSet } from "../model/data.js";

const list = (names: string): string[] => names.trim().split(/\s+/);

/** The speech paper's WP: the words around the gap, the pause, and their n-grams. */
export const WP: FeatureSet = {
  templates: list(`
    word[-1] word[0] word[1] word[2] word[-1]+word[0] word[0]+word[1] word[1]+word[2] word[-1]+word[0]+word[1] word[0]+word[1]+word[2]
    word[0]+roughPause[0] roughPause[0]+word[1] word[0]+roughPause[0]+word[1]`),
  values: ["pause[0]"],
};

const TAG_NGRAMS = list(
  "tag[0] tag[1] tag[-1]+tag[0] tag[0]+tag[1] tag[1]+tag[2] tag[-1]+tag[0]+tag[1] tag[0]+tag[1]+tag[2]",
);
const DURATIONS = list("pause[-1] pause[1] relativePause[0] duration[0] duration[1] lengthening[0] lengthening[1]");

export const NORMALISED_PROSODY = list(`
  pitchLevelNorm[0] pitchFinalNorm[0] pitchRangeNorm[0] pitchSlopeNorm[0] pitchFinalSlopeNorm[0] pitchResetNorm[0]
  pitchLevelNorm[1] pitchOnsetNorm[1] pitchRangeNorm[1] pitchSlopeNorm[1] pitchLevelNorm[-1] pitchLevelNorm[2]
  energyLevelNorm[0] energyFinalNorm[0] energySlopeNorm[0] energyResetNorm[0] energyLevelNorm[1] energyOnsetNorm[1]
  energySlopeNorm[1] energyLevelNorm[-1] energyLevelNorm[2] voicedShare[0] gapEnergyNorm[0]`);

const RAW_PROSODY = list(
  "pitchLevel[0] pitchRange[0] pitchSlope[0] pitchReset[0] pitchLevel[1] pitchRange[1] energyLevel[0] energySlope[0] energyLevel[1]",
);

/** The speech paper's ALL: WP, prosody, speaker turns and tag n-grams. */
export const ALL: FeatureSet = {
  templates: [...WP.templates, ...TAG_NGRAMS, "turn[0]"],
  values: [...WP.values, ...DURATIONS, ...NORMALISED_PROSODY, ...RAW_PROSODY],
};

/** What a sequence network reads of each unit. It finds the context by itself. */
export const NETWORK_INPUTS = list(
  "word[0] word[0]+word[1] suffix[0] pause[0] duration[0] lengthening[0] style[0]+turn[0]+edge[0]",
);

/** What the shared body, and each language's network that comes from it, reads of a unit: its word and no times. */
export const WORD_INPUTS = list(
  "form[0] form[0]+form[1] ending1[0] ending2[0] ending3[0] ending4[0] opening2[0] opening4[0] edge[0]",
);

/** What the stage reads that adds times to any language's words: nothing of the words but what was made of them. */
export const TIME_INPUTS = list(
  "prior[0] comma[0] pause[0] relativePause[0] overrun[0] size[0] style[0]+turn[0]+edge[0]",
);

const TIMING_TEMPLATES = list(`
  pause[0]+style[0] relativePause[0]+style[0] lengthening[0]+roughPause[0]+style[0] lengthening[1]+roughPause[0]+style[0]
  roughPause[-1]+roughPause[0]+roughPause[1] turn[0]+roughPause[0]`);

/** The default for training: WP, with timing features that bear any recogniser's way of writing times. */
export const STANDARD: FeatureSet = {
  templates: [
    ...new Set([
      ...NETWORK_INPUTS,
      ...WP.templates,
      ...TIMING_TEMPLATES,
      "word[-2]+word[-1]+word[0]",
      "word[1]+word[2]+word[3]",
    ]),
  ],
  values: [...WP.values, "lengthening[0]"],
};

/** For languages whose words no model knows. */
export const TIMING: FeatureSet = {
  templates: [...NETWORK_INPUTS.filter((name) => !/word|suffix/.test(name)), ...TIMING_TEMPLATES],
  values: [...WP.values, ...DURATIONS],
};

export const SPEECH_FEATURE_SETS: Readonly<Record<string, FeatureSet>> = {
  standard: STANDARD,
  prosody: { ...STANDARD, values: [...STANDARD.values, ...NORMALISED_PROSODY] },
  wp: WP,
  all: ALL,
  timing: TIMING,
};
