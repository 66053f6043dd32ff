import { type CorpusDocument, goldEnds } from "../formats/corpora/document.js";
import type { GateData, ModelData } from "../model/data.js";
import { classAt, isWordClass, skipWhite } from "../text/characters.js";
import { format1Gate, pairOf } from "../text/gate.js";
import { DIGIT, INVISIBLE } from "../text/kernel/classes.js";
import { ADDED } from "../text/kernel/conditions.js";
import { unscoredEnds } from "./text-examples.js";

/** One end at a kind of gap may be a slip in the labels. */
const MIN_ENDS = 2;
/** Gaps with no mark are so common that they are scored only if this share of all ends lies at their kind. */
const MIN_UNMARKED_SHARE = 0.02;

/** A model's gate, opened also at each kind of gap where the documents' sentences end and it was shut. */
export function widenedGate(model: ModelData, documents: readonly CorpusDocument[]): GateData {
  const gate = model.gate ?? format1Gate();
  const tallies = { spaced: new Map<number, number>(), joined: new Map<number, number>() };
  const unmarked = new Set<number>();
  const missedIn = unscoredEnds(model);
  let allEnds = 0;
  for (const { sentences = [] } of documents) {
    const text = sentences.join("");
    allEnds += goldEnds(sentences).size;
    for (const { position: end } of missedIn(sentences).filter(({ found }) => !found)) {
      const next = skipWhite(text, end, text.length);
      const [last, first] = [classAt(text, end - 1), classAt(text, next)];
      const isInsideWord = next === end && (first === INVISIBLE || (last <= DIGIT && first <= DIGIT));
      if (isInsideWord) continue;
      const tally = next > end ? tallies.spaced : tallies.joined;
      const pair = pairOf(last, first);
      tally.set(pair, (tally.get(pair) ?? 0) + 1);
      if (isWordClass(last) && isWordClass(first)) unmarked.add(pair);
    }
  }
  const least = (pair: number): number => Math.max(MIN_ENDS, unmarked.has(pair) ? MIN_UNMARKED_SHARE * allEnds : 0);
  const widened = (table: keyof typeof tallies): Int8Array =>
    gate[table].map((conditions, pair) =>
      (tallies[table].get(pair) ?? 0) >= least(pair) ? conditions | ADDED : conditions,
    );
  return { ...gate, spaced: widened("spaced"), joined: widened("joined") };
}

export const hasAddedGaps = ({ gate }: ModelData): boolean =>
  gate !== undefined && [gate.spaced, gate.joined].some((table) => table.some((conditions) => conditions & ADDED));
