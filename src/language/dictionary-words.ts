let segmenter: Intl.Segmenter | undefined;

/** The words of a run of letters that has no spaces. Some engines take quadratic time, so the run has to be short. */
export function dictionaryWords(run: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  return segmenter.segment(run);
}
