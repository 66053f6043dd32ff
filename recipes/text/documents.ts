import type { Random } from "../../src/learn/random.js";
import type { Abbreviation } from "../../src/train/lexicon.js";
import type { TextDocument } from "../../src/train/text-examples.js";
import { type Source, shippableTrain, sources, splitPath } from "../corpora.js";
import { abbreviate, endInUnits } from "./abbreviate.js";
import * as augment from "./augment.js";
import { dialogue } from "./dialogue.js";

export interface SourcedDocument extends TextDocument {
  readonly source: Source;
}

const MAX_SENTENCES = 40;

/** Every shippable training document, the long ones in parts that keep its id. */
export function corpusDocuments(): SourcedDocument[] {
  return sources("text")
    .filter(({ ship, name }) => ship === "yes" && splitPath("text", name, "train"))
    .flatMap((source) =>
      shippableTrain("text", source.name).flatMap(({ id, sentences }) =>
        Array.from({ length: Math.ceil(sentences.length / MAX_SENTENCES) }, (_, part) => ({
          id,
          source,
          language: source.lang,
          sentences: sentences.slice(part * MAX_SENTENCES, (part + 1) * MAX_SENTENCES),
        })),
      ),
    );
}

/** How often each augmentation makes a copy of a document. */
const AUGMENTATIONS: readonly (readonly [augment.Augmentation, number])[] = [
  [augment.hardWrap, 0.1],
  [augment.wrapBeforeNames, 0.4],
  [augment.oneALine, 0.05],
  [augment.withoutBlankLines, 0.1],
  [augment.lowerCase, 0.04],
  [augment.upperCase, 0.03],
  [augment.doubleSpaces, 0.02],
  [augment.missingSpaces, 0.04],
  [augment.otherQuotes, 0.05],
  [augment.nestedQuotes, 0.03],
  [augment.citations, 0.03],
  [augment.emoji, 0.02],
  [augment.asList, 0.25],
  [augment.asClauses, 0.12],
  [augment.shortAnswers, 0.1],
  [augment.dottedNames, 0.04],
  [augment.rareTerminals, 0.01],
];

/** Silver labels hold hidden boundaries and missing marks, so they count for less. */
function weightOf({ source, sentences }: SourcedDocument): number {
  if (source.corpus === "masc") return sentences.filter(augment.isMarked).length > sentences.length * 0.6 ? 0.5 : 0;
  if (source.corpus === "commonvoice") return source.lang === "th" ? 0.15 : 0.3;
  return source.labels === "gold" ? 1 : source.lang === "en" || source.lang === "th" ? 0.7 : 0.3;
}

/** Hides the language of some documents, so that the model also learns to do without. */
function sometimesUnlabelled(document: TextDocument, random: Random): TextDocument {
  return random.chance(document.language === "en" ? 0.35 : 0.08) ? { ...document, language: undefined } : document;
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
  yield variant(sentences);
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
  if (source.lang === "en" && random.chance(0.25)) yield variant(dialogue(sentences, random), 0.5);
  if (source.lang === "en" && random.chance(0.05)) yield variant(endInUnits(sentences, random), 0.5);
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
  yield { ...example, weight: 2.5 };
  yield { ...example, language: undefined, weight: language === "en" ? 1.5 : 0.3 };
  const variant = (changed: augment.Sentences): TextDocument =>
    sometimesUnlabelled({ ...example, sentences: changed }, random);
  const lead = random.pick(others).sentences.at(-1) ?? "";
  const isProse = sentences.every((sentence) => augment.isMarked(sentence) && !sentence.includes("\n"));
  if (isProse && augment.isMarked(lead) && /^\p{Lu}/u.test(lead))
    yield variant([augment.endingWith(lead, " "), ...sentences]);
  if (!isProse) return;
  for (const change of [augment.otherQuotes, augment.hardWrap, augment.doubleSpaces])
    if (random.chance(0.25)) yield variant(change(sentences, random));
  if (/abbreviations|news|traps/.test(example.id) && random.chance(0.15))
    yield variant(augment.lowerCase(sentences, random));
}
