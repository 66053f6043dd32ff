import type { FeatureSet } from "../model/data.js";

const set = (templates: string, values: string[] = []): FeatureSet => ({
  templates: templates.trim().split(/\s+/),
  values,
});

/** The first stage. It has no words in it, so it is as sure on new text as it was in training. */
export const SHAPE_FEATURES = set(`
  trail.marks+white+lead.marks+next.shape
  trail.terminal+prev.shape+prev.listed+prev.dotted+prev.length
  trail.terminal+next.shape+next.case+next.starter
  trail.terminal+prev.shape+prev.ender+white
  trail.terminal+run.words+run.opener+run.case+white
  trail.terminal+after.marks+list+bracket
  trail.terminal+quote.lead+next.shape+white
  language+prev.script+trail.terminal+prev.shape`);

/** The second stage: words, affixes, layout, and what the language adds to each. */
export const WORD_FEATURES = set(`
  trail.marks+white
  trail.marks+lead.marks
  trail.marks+next.shape+quote
  trail.terminal+lead.marks+white
  trail.terminal+white+prev.shape+next.shape
  trail.terminal+white+prev.word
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
  trail.terminal+white+next.shape+next.case+next.starter
  trail.terminal+prev.ender+prev.shape+next.case+next.shape
  trail.terminal+next.shape+next.case+after.marks+next2.shape+next2.case
  trail.terminal+lead.marks+next.shape+after.marks+white
  trail.marks+next.shape+next2.shape+later.terminal
  trail.terminal+prev2.shape+before.marks+prev.shape+prev.listed
  trail.terminal+earlier.terminal+prev2.shape+prev2.case+prev2.listed+prev.shape
  trail.terminal+prev2.ender+prev.shape+prev.ender+prev.case
  trail.terminal+prev2.shape+prev.shape+next.shape+next2.shape
  trail.terminal+run.words+run.opener+prev.shape
  trail.terminal+run.words+run.case+run.commas+white
  trail.terminal+white+run.word
  trail.terminal+run.words+run.word
  trail.terminal+run.opener+run.case+next.case+next.shape
  trail.terminal+habit+run.case+next.shape+prev.listed
  trail.terminal+next.shape+next.starter+prev.dotted
  trail.terminal+list+white+next.shape
  trail.terminal+list+run.words+line.opener
  trail.terminal+bracket+lead.marks+next.shape
  trail.terminal+line.length+line.before+next.shape
  trail.terminal+line.fit+line.before+white
  trail.terminal+line.opener+white+lead.marks+next.shape+after.terminal
  line.length+run.case+prev.ender+trail.terminal
  white+trail.terminal+prev.ender+next.case+next.shape
  trail.terminal+line.indent+next.shape+line.before+line.opener
  trail.terminal+quote.lead+next.shape+run.words
  trail.terminal+quote.lead+next.word
  quote.lead+next.opening+white
  trail.terminal+bracket.lead+next.shape+white
  trail.terminal+prev.shape+prev.listed+next.case+next.name+next.shape
  trail.terminal+prev2.shape+prev2.case+prev2.name+prev.shape+prev.listed
  trail.terminal+prev.listed+run.word+run.commas+next.case
  trail.terminal+run.words+prev.shape+prev.case+prev.dotted+prev.listed
  trail.terminal+white+prev2.ender+prev.shape+next.starter
  trail.terminal+white+next.word
  trail.terminal+white+next.starter+next.case+next.length
  prev.script+trail.edge+white+next.script
  lead.edge+trail.terminal+white+quote
  prev.ending+trail.terminal+next.opening
  prev.shape+trail.terminal+phrase+next.shape
  language+trail.marks+white+next.shape
  language+trail.terminal+prev.word
  language+trail.terminal+prev.ending
  language+trail.terminal+next.word+next.shape
  language+trail.terminal+next.opening
  language+trail.terminal+prev.shape+prev.listed+next.shape
  language+trail.terminal+next.shape+next.case
  language+trail.terminal+lead.marks+quote
  language+trail.terminal+run.words+run.opener`);

/** What four words on each side add. A stream must wait for them, so only a stage for doubtful gaps should ask. */
export const WIDE_FEATURES = set(`
  quote.lead+ahead.word
  quote.lead+ahead.third+ahead.shapes
  quote.lead+ahead.word+trail.edge
  trail.marks+next.shape+ahead.word
  trail.terminal+quote.lead+ahead.place+ahead.ending
  trail.terminal+quote.lead+ahead.closing+quote.shape
  trail.terminal+quote.lead+ahead.closing+ahead.shapes
  trail.terminal+quote.lead+quote.word
  trail.terminal+quote.lead+quote.mark+next.shape
  trail.terminal+bracket.lead+ahead.closing+ahead.pause
  trail.terminal+prev.listed+prev.shape+ahead.word
  trail.terminal+prev.listed+prev.shape+ahead.pause
  trail.terminal+white+ahead.shapes+prev.shape
  trail.terminal+white+behind.shapes+next.shape
  trail.terminal+behind.shapes+ahead.shapes
  trail.terminal+white+ahead.third
  trail.terminal+prev.listed+prev.shape+behind.third
  trail.terminal+white+ahead.word+ahead.place
  trail.terminal+white+run.words+ahead.pause
  trail.terminal+prev.suffix+next.opening
  trail.terminal+prev.ending+next.prefix
  trail.terminal+prev2.suffix+prev.shape
  prev2.word+prev.shape+trail.marks
  trail.terminal+prev2.shape+prev.shape+prev.listed+next.shape+next.ending
  trail.terminal+next2.suffix+next.shape
  trail.terminal+prev.shape+next.shape+next.suffix
  trail.terminal+run.word+next.shape+next.starter
  language+trail.edge+white+next.shape+run.case
  language+trail.terminal+white+next.case+next.starter
  language+trail.terminal+white+behind.shapes+run.opener
  trail.terminal+white+prev.word+next.case+next.starter
  trail.terminal+white+prev.ender+prev.shape+next.word
  trail.terminal+white+run.opener+run.words+next.case+next.starter
  trail.terminal+white+run.opener+run.commas+behind.shapes
  trail.terminal+white+next.case+next.starter+next2.case+next2.shape
  trail.marks+lead.marks+next.shape+after.marks+next2.shape
  before.marks+prev.shape+trail.marks+next.shape+white
  trail.edge+white+next.case+next.starter+next.shape`);

const TAG_NGRAMS = set(
  "trail.terminal+prev.tag+next.tag trail.terminal+prev2.tag+prev.tag trail.terminal+next.tag+next2.tag",
);

export const TEXT_FEATURE_SETS: Readonly<Record<string, FeatureSet>> = {
  standard: WORD_FEATURES,
  all: { templates: [...WORD_FEATURES.templates, ...TAG_NGRAMS.templates], values: [] },
};
