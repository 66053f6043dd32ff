import { type CorpusDocument, goldEnds } from "../formats/corpora/document.js";
import type { GateData, ModelData } from "../model/data.js";
import { classAt, isWordClass, skipWhite } from "../text/characters.js";
import { format1Gate, pairOf, standardGate } from "../text/gate.js";
import { CLASS_BITS, CLASS_MASK, DIGIT, INVISIBLE } from "../text/kernel/classes.js";
import { ADDED, IF_WORDS_ALLOW } from "../text/kernel/conditions.js";
import { unscoredEnds } from "./text-examples.js";

/** One end at a kind of gap may be a slip in the labels. */
const MIN_ENDS = 2;
/** Gaps with no mark are so common that they are scored only if this share of all ends lies at their kind. */
const MIN_UNMARKED_SHARE = 0.02;

/** For each table of a gate, the ends that it does not offer, by their pair of classes. */
function tallyMisses(
  model: ModelData,
  documents: readonly CorpusDocument[],
): Record<"spaced" | "joined", Map<number, number>> {
  const tallies = { spaced: new Map<number, number>(), joined: new Map<number, number>() };
  const missedIn = unscoredEnds(model);
  for (const { sentences = [] } of documents) {
    const text = sentences.join("");
    for (const { position: end } of missedIn(sentences).filter(({ found }) => !found)) {
      const next = skipWhite(text, end, text.length);
      const [last, first] = [classAt(text, end - 1), classAt(text, next)];
      const isInsideWord = next === end && (first === INVISIBLE || (last <= DIGIT && first <= DIGIT));
      if (isInsideWord) continue;
      const tally = next > end ? tallies.spaced : tallies.joined;
      const pair = pairOf(last, first);
      tally.set(pair, (tally.get(pair) ?? 0) + 1);
    }
  }
  return tallies;
}

/** Undoes a recipe's narrowing where the documents' sentences end. The model's stages were trained on such gaps. */
function reopenedGate(model: ModelData, documents: readonly CorpusDocument[]): GateData {
  const { gate = format1Gate() } = model;
  const standard = standardGate();
  const misses = tallyMisses(model, documents).spaced;
  const isMissed = (pair: number): boolean => (misses.get(pair) ?? 0) >= MIN_ENDS;
  const missesWords = standard.spaced.some((conditions, pair) => conditions & IF_WORDS_ALLOW && isMissed(pair));
  return {
    ...gate,
    spaced: gate.spaced.map((conditions, pair) => (isMissed(pair) ? conditions | standard.spaced[pair] : conditions)),
    wordLevels: missesWords ? standard.wordLevels : gate.wordLevels,
  };
}

/** A model's gate, opened also at each kind of gap where the documents' sentences end and it was shut. */
export function widenedGate(model: ModelData, documents: readonly CorpusDocument[]): GateData {
  const gate = reopenedGate(model, documents);
  const tallies = tallyMisses({ ...model, gate }, documents);
  const allEnds = documents.reduce((sum, { sentences = [] }) => sum + goldEnds(sentences).size, 0);
  const isUnmarked = (pair: number): boolean => isWordClass(pair >> CLASS_BITS) && isWordClass(pair & CLASS_MASK);
  const least = (pair: number): number => Math.max(MIN_ENDS, isUnmarked(pair) ? MIN_UNMARKED_SHARE * allEnds : 0);
  const widened = (table: keyof typeof tallies): Int8Array =>
    gate[table].map((conditions, pair) =>
      (tallies[table].get(pair) ?? 0) >= least(pair) ? conditions | ADDED : conditions,
    );
  return { ...gate, spaced: widened("spaced"), joined: widened("joined") };
}

export const hasAddedGaps = ({ gate }: ModelData): boolean =>
  gate !== undefined && [gate.spaced, gate.joined].some((table) => table.some((conditions) => conditions & ADDED));
