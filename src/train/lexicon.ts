import { hashText, rank } from "../learn/math.js";
import { packTable } from "../learn/packed-table.js";
import type { ModelData } from "../model/data.js";
import { isWordClass } from "../text/characters.js";
import { DIGIT, DOT, LOWER, SPACE, UPPER } from "../text/kernel/classes.js";
import {
  ANY_LANGUAGE,
  BLOCK_LENGTH,
  CASE_SHIFT,
  DOTTED_SHIFT,
  ENDER_SHIFT,
  LEADING,
  NAME_SHIFT,
  NUMERIC,
  STARTER_SHIFT,
  TRAILING,
} from "../text/kernel/constants.js";
import { ScannerKernel } from "../text/kernel/scanner-kernel.js";
import { abbreviationHash, abbreviationId, statisticsId } from "../text/lexicon.js";
import { languageId } from "../text/options.js";

const ABBREVIATION_KINDS = { leading: LEADING, numeric: NUMERIC, trailing: TRAILING };

export interface Abbreviation {
  readonly language: string;
  readonly kind: keyof typeof ABBREVIATION_KINDS;
  readonly written: string;
}

/**
 * A training document is read with a lexicon made without its own fold. Otherwise the model would trust statistics
 * that are partly its own labels.
 */
const FOLDS = 4;
export const foldOf = (id: string): number => (hashText(id) >>> 8) % FOLDS;

const [SEEN, LOWER_INSIDE, UPPER_INSIDE, FIRST, LAST, DOTTED_INSIDE, BESIDE_CAPITAL] = [0, 1, 2, 3, 4, 5, 6];
const TALLIES = 7;
/** German nouns have capitals too, but seldom stand beside one. */
const NAME_SHARE = 0.4;
const FIRST_SHARES = [0.005, 0.02, 0.05, 0.1, 0.2, 0.4];
const LAST_SHARES = [0.003, 0.012, 0.035, 0.08, 0.16, 0.35];

function statistics(tally: readonly number[]): number {
  const seen = tally[SEEN];
  const inside = tally[LOWER_INSIDE] + tally[UPPER_INSIDE];
  const capitalised = tally[UPPER_INSIDE] / inside;
  const letterCase =
    inside === 0 ? 0 : capitalised < 0.015 ? (inside >= 20 ? 1 : 2) : 3 + rank([0.08, 0.3, 0.7, 0.95], capitalised);
  // A few imagined sightings at the usual rate keep rare words in the middle classes.
  const share = (count: number): number => (count + 0.3) / (seen + 5);
  const dotted = tally[DOTTED_INSIDE] < 2 ? 0 : rank([0.02, 0.2, 0.6], tally[DOTTED_INSIDE] / seen);
  return (
    (letterCase << CASE_SHIFT) |
    ((1 + rank(FIRST_SHARES, share(tally[FIRST]))) << STARTER_SHIFT) |
    ((1 + rank(LAST_SHARES, share(tally[LAST]))) << ENDER_SHIFT) |
    (dotted << DOTTED_SHIFT) |
    (Number(tally[BESIDE_CAPITAL] > NAME_SHARE * inside) << NAME_SHIFT)
  );
}

/** Induces, from sentences, which words are names, abbreviations, and likely first or last words. */
export class LexiconBuilder {
  /** For each word: its tallies in each fold, then how much it deserves a place. */
  private readonly words = new Map<number, number[]>();
  private readonly kernel = new ScannerKernel({});
  private readonly listed = new Map<number, number>();

  /** Where languages list a word differently, the first one's kind serves all the others. */
  addAbbreviations(abbreviations: readonly Abbreviation[]): void {
    for (const { language, kind, written } of abbreviations) {
      for (const scope of [languageId(language), ANY_LANGUAGE]) {
        const id = abbreviationId(abbreviationHash(written), scope);
        if (!this.listed.has(id)) this.listed.set(id, ABBREVIATION_KINDS[kind]);
      }
    }
  }

  addSentence(sentence: string, fold: number, importance = 1): void {
    let previous: number[] | undefined;
    let previousEnd = 0;
    /** How many capitalised words in a row end with the last one. A sentence's first word does not count. */
    let capitals = 0;
    const length = Math.min(sentence.length, BLOCK_LENGTH);
    const { exports: scanner, kinds } = this.kernel;
    this.kernel.load(sentence, 0, length, 0);
    scanner.classify(length);
    const base = fold * TALLIES;
    for (let from = 0; from < length; from++) {
      const kind = kinds[from];
      if (!isWordClass(kind)) continue;
      const to = scanner.wordEnd(from, length);
      const word = scanner.hashWord(from, to);
      const tally = this.words.get(word) ?? new Array<number>(FOLDS * TALLIES + 1).fill(0);
      this.words.set(word, tally);
      tally[base + SEEN]++;
      // Words of scripts without spaces are arbitrary stretches, and not worth a place.
      tally[FOLDS * TALLIES] += kind === UPPER ? 1.5 * importance : kind < DIGIT ? importance : 0;
      if (!previous) tally[base + FIRST]++;
      else if (kinds[previousEnd] === DOT && kinds[previousEnd + 1] !== DOT) previous[base + DOTTED_INSIDE]++;
      else if (kinds[from - 1] === SPACE && kind <= UPPER)
        tally[base + (kind === LOWER ? LOWER_INSIDE : UPPER_INSIDE)]++;
      const adjoins = from - previousEnd === (kinds[previousEnd] === DOT ? 2 : 1);
      capitals = previous && kind === UPPER ? (adjoins ? capitals + 1 : 1) : 0;
      if (capitals > 1) tally[base + BESIDE_CAPITAL]++;
      if (capitals === 2 && previous) previous[base + BESIDE_CAPITAL]++;
      [previous, previousEnd, from] = [tally, to, to];
    }
    if (previous) previous[base + LAST]++;
  }

  /** For each document id, a model's scanner kernel with a lexicon that was made without that document's fold. */
  heldOut({ gate, readsLayout }: ModelData, maxWords: number): (document: { id: string }) => ScannerKernel {
    const kernels = Array.from(
      { length: FOLDS },
      (_, fold) => new ScannerKernel({ gate, readsLayout, lexicon: this.build(maxWords, fold) }),
    );
    return ({ id }) => kernels[foldOf(id)];
  }

  /** A packed table of the `maxWords` most deserving words, leaving out one fold's evidence if it is named. */
  build(maxWords: number, withoutFold = -1): Int32Array {
    const entries: { id: number; value: number; merit: number }[] = [];
    const total = new Array<number>(TALLIES);
    for (const [word, tally] of this.words) {
      total.fill(0);
      let seenAnywhere = 0;
      for (let fold = 0; fold < FOLDS; fold++) {
        seenAnywhere += tally[fold * TALLIES + SEEN];
        if (fold !== withoutFold) for (let k = 0; k < TALLIES; k++) total[k] += tally[fold * TALLIES + k];
      }
      const merit = (tally[FOLDS * TALLIES] * total[SEEN]) / seenAnywhere + 5 * total[DOTTED_INSIDE];
      if (total[SEEN] >= 2 && merit > 0) entries.push({ id: statisticsId(word), value: statistics(total), merit });
    }
    const kept = entries.sort((a, b) => b.merit - a.merit || a.id - b.id).slice(0, maxWords);
    return packTable(
      [...kept.map(({ id }) => id), ...this.listed.keys()],
      [...kept.map(({ value }) => value), ...this.listed.values()],
    );
  }
}
