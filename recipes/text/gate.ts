import { goldEnds } from "../../src/formats/corpora/document.js";
import { Part, WordAtom } from "../../src/generated/scanner-memory.js";
import type { GateData, ModelData } from "../../src/model/data.js";
import { Cascade } from "../../src/text/cascade.js";
import { classAt } from "../../src/text/characters.js";
import { pairOf, standardGate } from "../../src/text/gate.js";
import {
  CLASS_BITS,
  CLASS_MASK,
  COLON,
  COMMA,
  DASH,
  DIGIT,
  HYPHEN,
  JOINER,
  SEMICOLON,
  SYMBOL,
} from "../../src/text/kernel/classes.js";
import { IF_WIDE, IF_WORDS_ALLOW, UNLESS_CROWDED } from "../../src/text/kernel/conditions.js";
import { CLASS_PAIRS, LEVEL_BITS, LEVEL_MASK, LEVEL_PAIRS } from "../../src/text/kernel/constants.js";
import type { ScannerKernel } from "../../src/text/kernel/scanner-kernel.js";
import { languageId } from "../../src/text/options.js";
import { type Gap, Scanner } from "../../src/text/scanner.js";
import { type TextDocument, textFor } from "../../src/train/text-examples.js";

// The stages are trained behind the standard gate. It is then shut wherever they hardly ever find a true end.

/** A cell is shut if it has more gaps than this for each end that was found there, counting one imagined end. */
const GAPS_FOR_AN_END = 250;

/** With words, these are the classes after which the scanner's history needs to know nothing of a gap. */
const PLAIN_MARKS = [COMMA, HYPHEN, DASH, COLON, SEMICOLON, JOINER, SYMBOL];

class Tally {
  private readonly gaps: number[];
  private readonly ends: number[];

  constructor(cells: number) {
    this.gaps = new Array(cells).fill(0);
    this.ends = new Array(cells).fill(0);
  }

  add(cell: number, isFoundEnd: boolean): void {
    this.gaps[cell]++;
    this.ends[cell] += Number(isFoundEnd);
  }

  isBarren(cell: number): boolean {
    return this.gaps[cell] > GAPS_FOR_AN_END * (this.ends[cell] + 1);
  }
}

/** Before a number or after a comma, the gate does not ask for the levels of both words. */
const goesByWords = (last: number, first: number): boolean => first !== DIGIT && last !== COMMA;
const levelCell = (levelPair: number, ender: number): number => (levelPair << LEVEL_BITS) | ender;

function tallyLoneSpaces(
  model: ModelData,
  documents: readonly TextDocument[],
  kernelFor: (document: TextDocument) => ScannerKernel,
): { byClasses: Tally; byLevels: Tally } {
  const { spaced } = standardGate();
  const cascade = new Cascade(model);
  const [byClasses, byLevels] = [new Tally(CLASS_PAIRS), new Tally(LEVEL_PAIRS << LEVEL_BITS)];
  for (const document of documents) {
    const text = textFor(model, document.sentences);
    const ends = goldEnds(document.sentences);
    const gap = (own: Gap): boolean => {
      const { end, next, breaks, atoms } = own;
      const last = classAt(text, end - 1);
      if (breaks > 0 || next !== end + 1 || !(last <= DIGIT || PLAIN_MARKS.includes(last))) return true;
      const isFoundEnd = ends.has(end) && cascade.score(own) && cascade.logOdds >= 0;
      const first = classAt(text, next);
      byClasses.add(pairOf(last, first), isFoundEnd);
      if (spaced[pairOf(last, first)] & IF_WORDS_ALLOW && goesByWords(last, first)) {
        const levelPair =
          (atoms[Part.next + WordAtom.capitalisation] << LEVEL_BITS) | atoms[Part.next + WordAtom.starter];
        byLevels.add(levelCell(levelPair, atoms[Part.prev + WordAtom.ender]), isFoundEnd);
      }
      return true;
    };
    const context = { kernel: kernelFor(document), language: languageId(document.language) };
    new Scanner(context, { gap, paragraphEnd() {} }).push(text, true);
  }
  return { byClasses, byLevels };
}

export function narrowedGate(
  model: ModelData,
  documents: readonly TextDocument[],
  kernelFor: (document: TextDocument) => ScannerKernel,
): GateData {
  const { byClasses, byLevels } = tallyLoneSpaces(model, documents, kernelFor);
  const gate = standardGate();
  const spaced = gate.spaced.map((conditions, pair) => {
    const goesByLevels = conditions & IF_WORDS_ALLOW && goesByWords(pair >> CLASS_BITS, pair & CLASS_MASK);
    if (goesByLevels) return conditions | UNLESS_CROWDED;
    return byClasses.isBarren(pair) ? IF_WIDE : conditions;
  });
  const wordLevels = gate.wordLevels.map((enders, levelPair) => {
    let open = enders;
    for (let ender = 0; ender <= LEVEL_MASK; ender++)
      if (byLevels.isBarren(levelCell(levelPair, ender))) open &= ~(1 << ender);
    return open;
  });
  return { ...gate, spaced, wordLevels };
}
