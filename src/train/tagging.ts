import { badInput } from "../errors.js";
import type { CorpusDocument } from "../formats/corpora/document.js";
import type { TaggerData } from "../model/data.js";
import { type TaggedWord, trainTagger } from "../tag/perceptron.js";
import { inParts, spokenWords } from "./split-data.js";

/** The tagged words of some documents, in lower case and without punctuation, as running text. */
export function taggedText(documents: readonly CorpusDocument[]): TaggedWord[][] {
  return documents
    .map((document) => spokenWords(document).flatMap(({ word, tag }) => (tag ? [{ word, tag }] : [])))
    .filter(({ length }) => length > 0);
}

export function taggerFrom(documents: readonly CorpusDocument[], seed: number): TaggerData {
  const tagged = taggedText(inParts(documents, 5));
  if (tagged.length === 0)
    throw badInput("the tagger's data has no part-of-speech tags; give CoNLL-U, Penn brackets or word/TAG files");
  return trainTagger(tagged, seed);
}
