import type { FeatureSet } from "../model/data.js";

const set = (templates: string, values: string[] = []): FeatureSet => ({
  templates: templates.trim().split(/\s+/),
  values,
});

/** The first stage. It has no words in it, so it is as sure on new text as it was in training. */
export const SHAPE_FEATURES = set(`
  trail.marks+space+lead.marks+next.shape
  trail.terminal+prev.shape+prev.listed+prev.dotted+prev.length
  trail.terminal+next.shape+next.case+next.starter
  trail.terminal+prev.shape+prev.ender+space
  trail.terminal+run.words+run.opener+run.case+space
  trail.terminal+after.marks+list+bracket
  language+prev.script+trail.terminal+prev.shape`);

/** The second stage: words, affixes, layout, and what the language adds to each. */
export const WORD_FEATURES = set(`
  trail.marks+space
  trail.marks+lead.marks
  trail.marks+next.shape+quote
  trail.terminal+lead.marks+space
  trail.terminal+space+prev.shape+next.shape
  trail.terminal+space+prev.word
  trail.terminal+next.word+next.shape
  trail.terminal+prev.suffix
  trail.terminal+next.prefix+next.shape
  trail.terminal+next.suffix+next.shape
  trail.marks+prev.word+prev.shape+next.shape
  trail.terminal+prev.word+next.word
  trail.terminal+prev2.word+prev.word
  trail.terminal+prev2.word+prev.shape+prev.listed
  trail.terminal+next.word+next2.word
  trail.marks+next.shape+next2.word
  trail.terminal+prev.listed+next.word+next.shape
  trail.terminal+prev.listed+next.shape+lead.marks
  trail.terminal+prev.listed+prev.dotted+prev.ender+prev.shape
  trail.terminal+prev.listed+prev.shape+next.case+next.starter+next.shape
  trail.terminal+prev.listed+prev.shape+next.listed+next.shape+after.terminal
  trail.terminal+prev.shape+prev.length+prev.case+next.shape
  trail.terminal+space+next.shape+next.case+next.starter
  trail.terminal+prev.ender+prev.shape+next.case+next.shape
  trail.terminal+next.shape+next.case+after.marks+next2.shape+next2.case
  trail.terminal+lead.marks+next.shape+after.marks+space
  trail.marks+next.shape+next2.shape+later.terminal
  trail.terminal+prev2.shape+before.marks+prev.shape+prev.listed
  trail.terminal+earlier.terminal+prev2.shape+prev2.case+prev2.listed+prev.shape
  trail.terminal+prev2.ender+prev.shape+prev.ender+prev.case
  trail.terminal+prev2.shape+prev.shape+next.shape+next2.shape
  trail.terminal+run.words+run.opener+prev.shape
  trail.terminal+run.words+run.case+run.commas+space
  trail.terminal+space+run.word
  trail.terminal+run.words+run.word
  trail.terminal+run.opener+run.case+next.case+next.shape
  trail.terminal+habit+run.case+next.shape+prev.listed
  trail.terminal+next.shape+next.starter+prev.dotted
  trail.terminal+list+space+next.shape
  trail.terminal+list+run.words+line.opener
  trail.terminal+bracket+lead.marks+next.shape
  trail.terminal+line.length+line.before+next.shape
  trail.terminal+line.fit+line.before+space
  trail.terminal+line.opener+space+lead.marks+next.shape+after.terminal
  line.length+run.case+prev.ender+trail.terminal
  space+trail.terminal+prev.ender+next.case+next.shape
  prev.script+trail.edge+space+next.script
  lead.edge+trail.terminal+space+quote
  prev.ending+trail.terminal+next.opening
  prev.shape+trail.terminal+phrase+next.shape
  language+trail.marks+space+next.shape
  language+trail.terminal+prev.word
  language+trail.terminal+prev.ending
  language+trail.terminal+next.word+next.shape
  language+trail.terminal+next.opening
  language+trail.terminal+prev.shape+prev.listed+next.shape
  language+trail.terminal+next.shape+next.case
  language+trail.terminal+lead.marks+quote
  language+trail.terminal+run.words+run.opener`);

/** What a network reads: the atoms one by one, since it finds their conjunctions by itself. */
export const NETWORK_FEATURES = set(`
  prev2.word prev.word next.word next2.word prev.suffix prev.ending next.prefix next.opening next.suffix next2.suffix
  prev2.shape+prev2.case prev2.ender+prev2.listed prev.shape+prev.case prev.ender+prev.starter prev.listed+prev.dotted prev.length+prev.script
  next.shape+next.case next.starter+next.ender next.listed+next.length next2.shape+next2.case next2.starter+next2.ender
  earlier.terminal+later.terminal before.marks trail.marks trail.terminal+space lead.marks after.marks
  language quote+bracket list+habit phrase run.word run.words+run.opener run.case+run.commas line.length+line.fit line.opener+line.before`);

const TAG_NGRAMS = set(
  "trail.terminal+prev.tag+next.tag trail.terminal+prev2.tag+prev.tag trail.terminal+next.tag+next2.tag",
);

export const TEXT_FEATURE_SETS: Readonly<Record<string, FeatureSet>> = {
  standard: WORD_FEATURES,
  all: { templates: [...WORD_FEATURES.templates, ...TAG_NGRAMS.templates], values: [] },
};
