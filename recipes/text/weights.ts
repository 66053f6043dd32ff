import { GapAtom, MarkAtom, Part, WordAtom } from "../../src/generated/scanner-memory.js";
import { DOT, STOP } from "../../src/text/kernel/classes.js";
import { SCRIPT_BLOCK_BITS } from "../../src/text/kernel/constants.js";
import type { Gap } from "../../src/text/scanner.js";
import type { TrainingDocument } from "./documents.js";

/** How much more a false cut costs where there is no mark and no line break. Readers forgive a missed headline sooner. */
const CAUTION = 3;
/** English has the least clean prose, and the most labelled text that lacks marks. */
const ENGLISH_CAUTION = 6;
/** Where a space is the only sign of an end, missing one costs more than a false cut. */
const END_WITHOUT_STOP = 1.6;
/** The `script` atoms of Thai and Lao, which have no full stop. */
const WITHOUT_FULL_STOP = [..."กກ"].map((letter) => letter.charCodeAt(0) >> SCRIPT_BLOCK_BITS);

/** The `length` atom of a word of six letters, which is too long for most abbreviations. Korean has hardly any. */
const LONG_WORD = 12;

/** A lone full stop that no abbreviation explains. Japanese does not cut within its quotations and brackets. */
function looksLikeEnd({ atoms }: Gap, language?: string): boolean {
  const marks = atoms[Part.trail + MarkAtom.marks];
  if (marks === STOP) return atoms[GapAtom.quote] === 0 && atoms[GapAtom.bracket] === 0;
  const isWord = atoms[Part.prev + WordAtom.length] >= LONG_WORD || language === "ko";
  return marks === DOT && isWord && atoms[Part.prev + WordAtom.listed] === 0 && atoms[GapAtom.white] !== 0;
}

/** How much a gap counts in training, beside the weight of its document. */
export function weigh(
  gap: Gap,
  isEnd: boolean,
  { isNegativeOnly, hidesEnds, language, source }: TrainingDocument,
): number {
  const terminal = gap.atoms[Part.trail + MarkAtom.terminal];
  const hasTerminal = terminal >= DOT && terminal <= STOP;
  if (isNegativeOnly) return Number(!isEnd && !hasTerminal);
  if (hidesEnds && !isEnd && looksLikeEnd(gap, language)) return 0;
  if (terminal !== 0 || gap.breaks > 0) return 1;
  if (WITHOUT_FULL_STOP.includes(gap.atoms[Part.prev + WordAtom.script])) return isEnd ? END_WITHOUT_STOP : 1;
  if (isEnd) return 1;
  return (source?.lang ?? language) === "en" ? ENGLISH_CAUTION : CAUTION;
}
