import { endsInTerminal } from "../../src/language/marks.js";
import type { TextDocument } from "../../src/train/text-examples.js";
import { type Source, shippableSources, shippableTrain } from "../corpora.js";
import { endingWith, endsLine, partsOf, type Sentences } from "./augment.js";

// Clean running text. A program cut its paragraphs into sentences, so its labels at marks teach nothing new. Two things
// are certain all the same: a gap with no terminal inside a sentence is no end, and a paragraph's edge is one.

export interface ProseDocument extends TextDocument {
  readonly language: string;
}

/** The prose folder has no English or Chinese. */
const TRANSCRIPTS =
  /^(en\/(white-house-briefings|uk-inquiries|oral-histories|changelog-podcasts|audrey-tang|earnings22-untimed)|zh\/audrey-tang)$/;

function proseSources(): Source[] {
  const transcripts = shippableSources("speech").filter(({ name }) => TRANSCRIPTS.test(name));
  return [...shippableSources("prose"), ...transcripts];
}

/** Every shippable document, the long ones in parts. */
export function proseDocuments(uses: (language: string) => boolean): ProseDocument[] {
  return proseSources()
    .filter(({ lang }) => uses(lang))
    .flatMap(({ medium, name, lang }) =>
      shippableTrain(medium, name).flatMap(({ id, sentences }) =>
        partsOf(sentences).map((part) => ({ id: `${name}/${id}`, language: lang, sentences: part })),
      ),
    );
}

const TERMINAL_INSIDE = /[\p{Sentence_Terminal}…][^\p{L}\p{N}]*[\p{L}\p{N}]/u;

/** Whether no cut was withheld inside it, rightly or wrongly. */
const isPlain = (sentence: string): boolean => !TERMINAL_INSIDE.test(sentence) && endsInTerminal(sentence.trimEnd());

/** The sentences that a lexicon can trust: none stops at what may be an abbreviation, unless its paragraph does. */
export const trustedSentences = (sentences: Sentences): Sentences =>
  sentences.filter((sentence) => isPlain(sentence) && (endsLine(sentence) || !/(?:^|\s)\S{1,5}\.\s*$/.test(sentence)));

/** Joins each paragraph's last sentence to the next one's first. Blank lines part the pairs. */
export function acrossParagraphs({ sentences, language }: ProseDocument): Sentences {
  const space = /^(zh|ja)/.test(language) ? "" : " ";
  const pairs: string[] = [];
  for (let i = 0; i < sentences.length - 1; i++) {
    if (endsLine(sentences[i]) && isPlain(sentences[i]) && isPlain(sentences[i + 1]))
      pairs.push(endingWith(sentences[i], space), endingWith(sentences[++i], "\n\n"));
  }
  return pairs;
}
