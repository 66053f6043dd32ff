import type { Random } from "../../src/learn/random.js";
import type { Abbreviation } from "../../src/train/lexicon.js";
import type { TextDocument } from "../../src/train/text-examples.js";
import { type Source, shippableSources, shippableTrain } from "../corpora.js";
import { abbreviate } from "./abbreviate.js";
import * as augment from "./augment.js";
import { chineseDialogue, dialogue, stageDirections } from "./dialogue.js";
import * as dots from "./dots.js";
import { hardWrap, indented, wrapBeforeNames } from "./layouts.js";
import * as manuals from "./manuals.js";
import { acrossParagraphs, type ProseDocument } from "./prose.js";
import * as titles from "./titles.js";

export interface TrainingDocument extends TextDocument {
  /** Its labels count only where there is no terminal and no end. */
  readonly isNegativeOnly?: boolean;
  /** A translator may have made two sentences of one, and its labels do not show that. */
  readonly hidesEnds?: boolean;
  readonly source?: Source;
}

export interface SourcedDocument extends TrainingDocument {
  readonly source: Source;
}

const GOLD_WEIGHT = 1.2;

/** Every shippable training document, the long ones in parts that keep its id. */
export function corpusDocuments(): SourcedDocument[] {
  return shippableSources("text").flatMap((source) =>
    shippableTrain("text", source.name).flatMap(({ id, sentences }) =>
      augment.partsOf(sentences).map((part) => ({
        id,
        source,
        hidesEnds: source.labels !== "gold",
        language: source.lang,
        sentences: part,
      })),
    ),
  );
}

/** How often each augmentation makes a copy of a document. */
const AUGMENTATIONS: readonly (readonly [augment.Augmentation, number])[] = [
  [hardWrap, 0.15],
  [wrapBeforeNames, 0.4],
  [augment.oneALine, 0.05],
  [(sentences, random) => indented(augment.withoutBlankLines(sentences, random), random), 0.1],
  [augment.lowerCase, 0.04],
  [augment.upperCase, 0.03],
  [augment.doubleSpaces, 0.02],
  [augment.missingSpaces, 0.1],
  [augment.otherQuotes, 0.05],
  [augment.nestedQuotes, 0.03],
  [augment.citations, 0.05],
  [augment.emoji, 0.02],
  [augment.asList, 0.25],
  [augment.asClauses, 0.12],
  [augment.shortAnswers, 0.1],
  [augment.rareTerminals, 0.01],
];

/** How often each kind of passage is generated from a document's sentences: in English, and in other languages. */
const GENERATORS: readonly (readonly [augment.Augmentation, number, number])[] = [
  [titles.asides, 0.03, 0.03],
  [titles.quotedTitles, 0.12, 0.08],
  [titles.plainCries, 0.08, 0.1],
  [titles.quotedSpeech, 0.08, 0.05],
  [titles.unquotedTitles, 0.1, 0.15],
  [titles.labelledSentences, 0.03, 0.01],
  [dialogue, 1, 0],
  [stageDirections, 0.03, 0.005],
  [manuals.identifiers, 0.1, 0.015],
  [manuals.references, 0.12, 0],
  [manuals.authors, 0.015, 0],
  [manuals.underlinedHeadings, 0.03, 0.005],
  [manuals.disclaimers, 0.04, 0.005],
  [titles.definedTerms, 0.08, 0],
  [dots.letterLabels, 0.2, 0.07],
  [dots.initials, 0.15, 0.1],
  [dots.numbers, 0.04, 0],
  [dots.quantities, 0.1, 0],
  [dots.clausesBeforeI, 0.6, 0],
  [dots.fragments, 0.04, 0.015],
  [dots.tightEllipses, 0.04, 0.01],
  [dots.tightStops, 0, 0.1],
  [dots.inlineLists, 0.03, 0.015],
];

function* generated(
  document: TextDocument,
  listed: readonly Abbreviation[],
  share: number,
  random: Random,
): Generator<TextDocument> {
  const { sentences, language } = document;
  const variant = (made: augment.Sentences): TextDocument =>
    sometimesUnlabelled({ ...document, sentences: made, weight: 0.5 }, random);
  for (const [generate, inEnglish, elsewhere] of GENERATORS)
    if (random.chance(share * (language === "en" ? inEnglish : elsewhere)))
      yield variant(generate(sentences, random, language));
  if ((language === "de" || language === "ru") && random.chance(share * 0.5))
    yield variant(dots.letterLabels(sentences, random, language));
  if (language === "en" && random.chance(0.5)) yield variant(dialogue(sentences, random));
  if (language === "zh" && random.chance(share * 0.3)) yield variant(chineseDialogue(sentences, random));
  if (language === "ja" && random.chance(share)) yield variant(titles.quotedTitles(sentences, random, language));
  if (!random.chance(share * 0.04)) return;
  // One that stands before numbers may be spelt like a word, as "tab." is.
  const mayEnd = listed.filter(
    ({ kind, written }) => kind === "trailing" || (language === "en" && kind === "numeric" && /^[a-z]/.test(written)),
  );
  yield variant(
    dots.finalAbbreviations(
      sentences,
      mayEnd.map(({ written }) => written),
      random,
    ),
  );
}

/** There is so much prose that each document needs to feed the generators less often. */
const PROSE_SHARE = 0.3;

/** A document of clean prose, for what is certain in it, and passages made of its sentences. */
export function* proseVariants(
  document: ProseDocument,
  listed: readonly Abbreviation[],
  random: Random,
): Generator<TrainingDocument> {
  const variant = (sentences: augment.Sentences, weight: number): TextDocument =>
    sometimesUnlabelled({ ...document, sentences, weight }, random);
  yield { ...variant(document.sentences, 0.25), isNegativeOnly: true };
  // Without spaces, a wrapped line looks more like a heading.
  if (random.chance(/^(zh|ja)/.test(document.language) ? 0.15 : 0.03))
    yield { ...variant(hardWrap(document.sentences, random), 0.3), isNegativeOnly: true };
  if (random.chance(0.1)) yield { ...variant(wrapBeforeNames(document.sentences, random), 0.4), isNegativeOnly: true };
  if (random.chance(0.15)) yield variant(acrossParagraphs(document), 0.3);
  if (random.chance(0.03)) yield variant(augment.missingSpaces(acrossParagraphs(document), random), 0.3);
  yield* generated(document, listed, PROSE_SHARE, random);
}

/** Silver labels hold hidden boundaries and missing marks, so they count for less. */
function weightOf({ source, sentences }: SourcedDocument): number {
  if (source.corpus === "masc") return sentences.filter(augment.isMarked).length > sentences.length * 0.6 ? 0.5 : 0;
  if (source.corpus === "commonvoice") return source.lang === "th" ? 0.15 : 0.3;
  return source.labels === "gold" ? 1 : source.lang === "en" || source.lang === "th" ? 0.7 : 0.3;
}

/** Hides the language of some documents, so that the model also learns to do without. */
function sometimesUnlabelled(document: TextDocument, random: Random): TextDocument {
  return random.chance(document.language === "en" ? 0.35 : 0.22) ? { ...document, language: undefined } : document;
}

/** A corpus document and its variants. `major` languages have gold data or written examples. */
export function* corpusVariants(
  document: SourcedDocument,
  listed: readonly Abbreviation[],
  major: boolean,
  random: Random,
): Generator<TextDocument> {
  const { source, sentences } = document;
  const weight = weightOf(document);
  if (weight === 0 || (source.corpus === "commonvoice" && source.lang !== "th" && !random.chance(0.15))) return;
  const variant = (changed: augment.Sentences, ownWeight = weight): TextDocument =>
    sometimesUnlabelled({ ...document, sentences: changed, weight: ownWeight }, random);
  // Real text with real labels must hold its own against all that is generated, with its language and without.
  if (source.labels !== "gold") yield variant(sentences);
  else yield* [source.lang, undefined].map((language) => ({ ...document, language, weight: GOLD_WEIGHT }));
  if (source.corpus.startsWith("ntrex") && sentences[0].endsWith("\n")) {
    yield variant(augment.runTogether(sentences.slice(0, 2), random), 1);
    if (random.chance(0.4)) yield variant(augment.withoutBlankLines(sentences.slice(0, 2), random));
  }
  if (source.corpus === "multilegal") return;
  // Without these, a name in a text's first sentence would pass for the start of what follows a headline.
  const opening = source.corpus.startsWith("ntrex") ? 0.8 : source.labels === "gold" ? 0.15 : 0;
  for (let i = 1; i < sentences.length - 1; i++)
    if (augment.isMarked(sentences[i]) && random.chance(opening))
      yield variant([sentences[i], sentences[i + 1].replace(/^((?:\S+\s+){4}).*/s, "$1")], 1);
  if (source.labels === "gold" && sentences.some((sentence) => sentence.endsWith("\n")) && random.chance(0.15))
    yield variant(augment.runTogether(sentences, random), 0.5);
  for (const [change, share] of AUGMENTATIONS)
    if (random.chance(share * (major ? 1 : 0.25))) yield variant(change(sentences, random), 0.5);
  yield* generated(document, listed, major ? 1 : 0.25, random);
  if (listed.length > 0 && random.chance(0.25)) {
    const abbreviated = abbreviate(sentences.filter(augment.isMarked), listed, random);
    yield variant(random.chance(0.1) ? augment.lowerCase(abbreviated, random) : abbreviated, 0.4);
  }
}

/** A written example alone, after another, and in other guises. */
export function* exampleVariants(
  example: TextDocument,
  others: readonly TextDocument[],
  random: Random,
): Generator<TextDocument> {
  const { sentences, language } = example;
  yield { ...example, weight: 3 };
  yield { ...example, language: undefined, weight: language === "en" ? 1.5 : 0.3 };
  const variant = (changed: augment.Sentences): TextDocument =>
    sometimesUnlabelled({ ...example, sentences: changed }, random);
  const lead = random.pick(others).sentences.at(-1) ?? "";
  const isProse = sentences.every((sentence) => augment.isMarked(sentence) && !sentence.includes("\n"));
  if (isProse && augment.isMarked(lead) && /^\p{Lu}/u.test(lead))
    yield variant([augment.endingWith(lead, " "), ...sentences]);
  if (!isProse) return;
  for (const change of [augment.otherQuotes, hardWrap, wrapBeforeNames, augment.doubleSpaces])
    if (random.chance(0.25)) yield variant(change(sentences, random));
  if (/abbreviations|news|traps/.test(example.id) && random.chance(0.15))
    yield variant(augment.lowerCase(sentences, random));
}
