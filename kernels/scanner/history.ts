import { GapAtom, HISTORY_AT, MarkAtom, Part, WordAtom } from "../../src/generated/scanner-memory";
import { LABEL_ROLES, LabelRole, LineFit, RunCase, Shape } from "../../src/text/kernel/atom-values";
import {
  APOSTROPHE,
  BULLET,
  CLASS_BITS,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DASH,
  DIGIT,
  DOT,
  HYPHEN,
  LETTER,
  LOWER,
  OPEN_BRACKET,
  OPEN_QUOTE,
  QUOTE,
  SPACE,
  UPPER,
} from "../../src/text/kernel/classes";
import { TRAILING } from "../../src/text/kernel/constants";
import {
  CLOSED,
  IN_TAG,
  INDENTS,
  Indent,
  LineEnd,
  LONG_AGO,
  lengthBin,
  lineFitOf,
  Opener,
  openSpanBin,
  runCaseOf,
  wordCountBin,
} from "./bins";
import { Block, Code } from "./codes";
import { bracket, Lead, leadOf, quotation } from "./enclosure";
import { gap } from "./gap";
import { isLetterLabel, labelOfLetter, NO_LABEL, opensList } from "./labels";
import { atoms, codes, isQuote, isTerminal, isUnspaced, isWhite, isWordClass, kinds } from "./window";

/** A quotation or bracket that has not closed within this many characters is taken for a stray mark. */
const QUOTE_REACH = 600;
const BRACKET_REACH = 300;
/** Counts stop at these, so that an endless text cannot overflow them. */
const MAX_COUNT = 1 << 24;
const MAX_LINE_WIDTH = 1000;
const MAX_INDENT = 40;
/** A line this short was ended on purpose. */
const MAX_UNWRAPPED_LINE = 24;
const CASING_MEMORY = 2;

function isLabelled(word: i32, marks: i32): bool {
  const signature = atoms[marks + MarkAtom.marks];
  return (
    atoms[word + WordAtom.label] !== NO_LABEL &&
    (signature === DOT || signature === CLOSE_BRACKET || signature === ((DOT << CLASS_BITS) | CLOSE_BRACKET))
  );
}

/** Chinese and Japanese keep some marks for titles, and Korean writes them in plain angle brackets. */
function opensTitle(code: i32): bool {
  return (
    code === Code.leftAngle || code === Code.leftDoubleAngle || code === Code.leftWhiteCorner || code === Code.openAngle
  );
}

/** For the first character of a line. */
function indentOf(at: i32): i32 {
  let from = at;
  while (from > 0 && at - from < MAX_INDENT && kinds[from - 1] === SPACE) from--;
  return at - from;
}

/**
 * With the enclosures, all that a scanner remembers; it starts as zeros. A "run" is the text since the last line break
 * or likely terminal. It stands in for the sentence so far, so that no probability depends on an earlier decision.
 */
@unmanaged
export class History {
  position: i32;
  /** The class before `position`; 0 between paragraphs. */
  before: i32;
  /** The terminal that the last marks began with, while only closers have followed it. */
  terminal: i32;
  terminalAt: i32;
  paragraphStart: i32;
  /** Spaces since the run began. */
  spaces: i32;
  capitals: i32;
  private commas: i32;
  private runOpener: Opener;
  private runFirst: i32;
  private runStart: i32;
  private phraseStart: i32;
  private lineStart: i32;
  private lineFirst: i32;
  private lineIndent: i32;
  private lineBefore: LineEnd;
  private widestLine: i32;
  private quoteAt: i32;
  private bracketAt: i32;
  private bracketDepth: i32;
  private label: i32;
  /** Counts down from `CASING_MEMORY` with each run since one began in lower case. */
  private documentCasing: i32;
  private inDoubleQuotes: bool;
  private inTag: bool;

  /** Follows the text when its first `count` characters are dropped. */
  shift(count: i32): void {
    this.position -= count;
    this.paragraphStart = max(0, this.paragraphStart - count);
    this.terminalAt = max(LONG_AGO, this.terminalAt - count);
    this.lineStart = max(LONG_AGO, this.lineStart - count);
    this.runStart = max(LONG_AGO, this.runStart - count);
    this.phraseStart = max(LONG_AGO, this.phraseStart - count);
    this.quoteAt = max(LONG_AGO, this.quoteAt - count);
    this.bracketAt = max(LONG_AGO, this.bracketAt - count);
    this.spaces = min(this.spaces, MAX_COUNT);
    this.capitals = min(this.capitals, MAX_COUNT);
    quotation.shift(count);
    bracket.shift(count);
  }

  startParagraph(at: i32): void {
    this.paragraphStart = at;
    this.phraseStart = at;
    this.quoteAt = LONG_AGO;
    this.bracketAt = LONG_AGO;
    quotation.forget();
    bracket.forget();
    this.widestLine = 0;
    this.lineBefore = LineEnd.none;
    this.startLine(at);
    this.startRun(Opener.paragraph, at, kinds[at]);
  }

  isQuoted(at: i32): bool {
    return at - this.quoteAt < QUOTE_REACH;
  }

  isLongLine(end: i32): bool {
    return end - this.lineStart > MAX_UNWRAPPED_LINE;
  }

  /** Whether a lower-case letter would be the next label of a list. */
  expectsLabel(code: i32): bool {
    return isLetterLabel(this.label) && labelOfLetter(code) === this.label + 1;
  }

  noteMark(at: i32, kind: i32, before: i32, after: i32): void {
    if (kind === COMMA) this.commas = 1;
    else if (isQuote(kind)) this.noteQuote(codes[at], at, kind, before, after);
    else if (kind === CLOSE_BRACKET) {
      this.bracketDepth = max(0, this.bracketDepth - 1);
      if (this.bracketDepth === 0) this.bracketAt = LONG_AGO;
      if (codes[at] === Code.closeAngle) quotation.close(at);
      bracket.close(at);
    } else if (codes[at] === Code.openAngle && after === LETTER) this.openQuotation(at);
    else if (kind === OPEN_BRACKET && (codes[at] !== Code.openAngle || after <= UPPER)) {
      bracket.open(at, leadOf(at, this.paragraphStart));
      this.bracketDepth = at - this.bracketAt < BRACKET_REACH ? this.bracketDepth + 1 : 1;
      this.bracketAt = at;
      this.inTag = codes[at] === Code.openAngle;
    }
  }

  /** Adds its atoms to those that the gap has read. */
  describe(): void {
    const end = gap.end;
    atoms[GapAtom.runWords] = wordCountBin(this.spaces + 1);
    gap.runStart = this.runStart;
    atoms[GapAtom.runOpener] = this.runOpener;
    atoms[GapAtom.runCase] = this.runFirst === LOWER ? RunCase.startsLower : runCaseOf(this.capitals, this.spaces);
    atoms[GapAtom.runCommas] = this.commas;
    atoms[GapAtom.phrase] = lengthBin(end - this.phraseStart);
    atoms[GapAtom.documentCasing] = this.documentCasing;
    atoms[GapAtom.quote] = this.isQuoted(end) ? openSpanBin(end - this.quoteAt) : CLOSED;
    atoms[GapAtom.bracket] =
      end - this.bracketAt >= BRACKET_REACH ? CLOSED : this.inTag ? IN_TAG : openSpanBin(end - this.bracketAt);
    atoms[GapAtom.quoteLead] = quotation.describe(QUOTE_REACH);
    atoms[GapAtom.bracketLead] = bracket.describe(BRACKET_REACH);
    atoms[GapAtom.lineIndent] = gap.breaks === 0 ? Indent.none : this.indentChange();
    atoms[GapAtom.list] = this.labelRole(Part.prev, Part.trail) * LABEL_ROLES + this.labelRole(Part.next, Part.after);
    atoms[GapAtom.lineOpener] = this.lineFirst;
    atoms[GapAtom.lineBefore] = this.lineBefore;
    const length = end - this.lineStart;
    // A line that was wrapped leaves no room for the next word.
    const room = this.widestLine - length - (gap.nextTo - gap.next);
    atoms[GapAtom.lineLength] = gap.breaks === 0 ? 0 : 1 + lengthBin(length);
    atoms[GapAtom.lineFit] =
      gap.breaks === 0 || this.widestLine === 0 ? LineFit.unknown : lineFitOf(room, length - this.widestLine);
  }

  /** Moves past a space inside a run. */
  passWord(first: i32): void {
    this.spaces++;
    this.capitals += <i32>(first === UPPER);
  }

  /** Moves past text where the gate is shut. `commas` is 1 if it has any. */
  passPlain(spaces: i32, commas: i32): void {
    this.spaces += spaces;
    this.commas |= commas;
  }

  /** Moves past a gap whose atoms are still in place. */
  pass(): void {
    const terminal = atoms[Part.trail + MarkAtom.terminal];
    const nextFirst = gap.nextFrom < gap.nextTo ? kinds[gap.nextFrom] : 0;
    const role = this.labelRole(Part.prev, Part.trail);
    const isLabel = role === LabelRole.continues || (this.spaces === 0 && isLabelled(Part.prev, Part.trail));
    if (isLabel || role === LabelRole.opens) this.label = atoms[Part.prev + WordAtom.label];
    this.phraseStart = gap.next;
    const listed = atoms[Part.prev + WordAtom.listed];
    const shape = atoms[Part.prev + WordAtom.shape];
    const abbreviated =
      terminal === DOT && ((listed > 0 && listed <= TRAILING) || shape === Shape.initial || shape === Shape.letter);
    if (gap.breaks > 0) this.passLineBreak(terminal, nextFirst);
    else if (isLabel) this.startRun(Opener.label, gap.next, nextFirst);
    else if (isTerminal(terminal) && !abbreviated && (gap.next > gap.end || terminal !== DOT))
      this.startRun(Opener.terminal, gap.next, nextFirst);
    else if (gap.next > gap.end) this.passWord(nextFirst);
  }

  /** A paragraph's first line often differs from the rest, so a change after it has values of its own. */
  private indentChange(): i32 {
    const change = indentOf(gap.next) - this.lineIndent;
    if (change === 0) return Indent.same;
    return (change > 0 ? Indent.deeper : Indent.shallower) + (this.lineBefore === LineEnd.none ? INDENTS : 0);
  }

  private openQuotation(at: i32): void {
    quotation.open(at, opensTitle(codes[at]) ? Lead.titleMark : leadOf(at, this.paragraphStart));
  }

  private passLineBreak(terminal: i32, nextFirst: i32): void {
    const length = gap.end - this.lineStart;
    const wrapped =
      !isTerminal(terminal) &&
      nextFirst === LOWER &&
      atoms[Part.lead + MarkAtom.marks] === 0 &&
      this.isLongLine(gap.end);
    this.lineBefore = wrapped
      ? LineEnd.wrapped
      : isTerminal(terminal)
        ? LineEnd.terminal
        : terminal === COLON
          ? LineEnd.colon
          : LineEnd.bare;
    this.widestLine = min(MAX_LINE_WIDTH, max(this.widestLine, length));
    this.startLine(gap.next);
    if (wrapped) this.spaces++;
    else this.startRun(Opener.line, gap.next, nextFirst);
  }

  private labelRole(word: i32, marks: i32): LabelRole {
    if (!isLabelled(word, marks)) return LabelRole.none;
    const label = atoms[word + WordAtom.label];
    if (opensList(label)) return LabelRole.opens;
    return label === this.label + 1 ? LabelRole.continues : LabelRole.none;
  }

  private startLine(at: i32): void {
    const kind = kinds[at];
    this.lineStart = at;
    this.lineIndent = indentOf(at);
    this.lineFirst =
      kind === HYPHEN || kind === DASH ? BULLET : kind <= DIGIT || kind === BULLET || kind === OPEN_BRACKET ? kind : 0;
  }

  private startRun(opener: Opener, at: i32, first: i32): void {
    if (opener !== Opener.line && opener !== Opener.label)
      this.documentCasing = first === LOWER ? CASING_MEMORY : max(0, this.documentCasing - 1);
    this.runOpener = opener;
    this.runStart = at;
    this.runFirst = first;
    this.spaces = 0;
    this.capitals = 0;
    this.commas = 0;
  }

  private noteQuote(code: i32, at: i32, kind: i32, before: i32, after: i32): void {
    const open = this.isQuoted(at);
    const leads = isWhite(before) || before === OPEN_BRACKET;
    const single =
      kind === APOSTROPHE ||
      code === Code.leftSingleQuote ||
      code === Code.lowSingleQuote ||
      code === Code.leftWhiteCorner ||
      code === Code.rightWhiteCorner;
    // Single marks nest inside double ones, and inside a word they are apostrophes.
    if (
      single &&
      ((open && this.inDoubleQuotes) || (kind === APOSTROPHE && (leads ? after !== UPPER : isWordClass(after))))
    )
      return;
    const unspaced = isUnspaced(before) || (isUnspaced(after) && !isWhite(before));
    let opens = leads && !isWhite(after);
    if (code >= Block.cjk || unspaced) opens = kind === QUOTE ? !open : kind === OPEN_QUOTE;
    else if (leads && isWhite(after)) opens = kind === OPEN_QUOTE && !open;
    this.quoteAt = opens ? at : LONG_AGO;
    this.inDoubleQuotes = !single;
    if (opens) this.openQuotation(at);
    else quotation.close(at);
  }
}

export const history = changetype<History>(HISTORY_AT);
