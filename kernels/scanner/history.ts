import {
  APOSTROPHE,
  BULLET,
  CLOSE_BRACKET,
  CLOSE_QUOTE,
  COLON,
  COMMA,
  DASH,
  DIGIT,
  DOT,
  HYPHEN,
  LOWER,
  OPEN_BRACKET,
  OPEN_QUOTE,
  QUOTE,
  UPPER,
} from "../../src/text/kernel/classes";
import {
  AFTER,
  BRACKETED,
  HABIT,
  LABEL,
  LEAD,
  LINE_BEFORE,
  LINE_FIT,
  LINE_LENGTH,
  LINE_OPENER,
  LIST,
  LISTED,
  MARKS,
  NEXT,
  PHRASE,
  PREV,
  QUOTED,
  RUN_CASE,
  RUN_COMMAS,
  RUN_OPENER,
  RUN_WORDS,
  SHAPE,
  STATE_AT,
  TERMINAL,
  TRAIL,
  TRAILING,
} from "../../src/text/layout";
import { gap } from "./gap";
import { Shape } from "./tokens";
import { atoms, Code, codes, isTerminal, isUnspaced, isWhite, isWordClass, kinds } from "./window";

/** A quotation or bracket that has not closed within this many characters is taken for a stray mark. */
const QUOTE_REACH = 600;
const BRACKET_REACH = 300;
const LONG_AGO = -100_000;

enum Opener {
  paragraph,
  line,
  terminal,
  label,
}
enum Line {
  first,
  wrapped,
  ended,
  announced,
  bare,
}

function wordsClass(n: i32): i32 {
  return min(n, 4) - 1 + <i32>(n >= 6) + <i32>(n >= 9) + <i32>(n >= 13) + <i32>(n >= 18) + <i32>(n >= 28);
}

function lengthClass(n: i32): i32 {
  return min(n >> 3, 4) + <i32>(n >= 42) + <i32>(n >= 54) + <i32>(n >= 66) + <i32>(n >= 82) + <i32>(n >= 130);
}

function spanClass(n: i32): i32 {
  return 1 + <i32>(n >= 12) + <i32>(n >= 30) + <i32>(n >= 80);
}

function isLabelled(word: i32, marks: i32): bool {
  const signature = atoms[marks + MARKS];
  return (
    atoms[word + LABEL] !== 0 &&
    (signature === DOT || signature === CLOSE_BRACKET || signature === ((DOT << 5) | CLOSE_BRACKET))
  );
}

/**
 * All that a scanner remembers; it starts as zeros. A "run" is the text since the last line break or likely terminal.
 * It stands in for the sentence so far, so that no probability depends on an earlier decision.
 */
@unmanaged
class History {
  position: i32;
  /** The class before `position`; 0 between paragraphs. */
  before: i32;
  /** The terminal that the last marks began with, while only closers have followed it. */
  terminal: i32;
  terminalAt: i32;
  paragraphStart: i32;
  /** Spaces since the run began. */
  spaces: i32;
  private capitals: i32;
  private commas: i32;
  private runOpener: Opener;
  private runFirst: i32;
  private runStart: i32;
  private phraseStart: i32;
  private lineStart: i32;
  private lineFirst: i32;
  private lineBefore: Line;
  private widestLine: i32;
  private quoteAt: i32;
  private bracketAt: i32;
  private bracketDepth: i32;
  private label: i32;
  /** How lately a run began in lower case: 2 for the last one, down to 0. */
  private lowerHabit: i32;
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
    this.spaces = min(this.spaces, 1 << 24);
    this.capitals = min(this.capitals, 1 << 24);
  }

  startParagraph(at: i32): void {
    this.paragraphStart = at;
    this.phraseStart = at;
    this.quoteAt = LONG_AGO;
    this.bracketAt = LONG_AGO;
    this.widestLine = 0;
    this.lineBefore = Line.first;
    this.startLine(at);
    this.startRun(Opener.paragraph, at, kinds[at]);
  }

  isQuoted(at: i32): bool {
    return at - this.quoteAt < QUOTE_REACH;
  }

  /** Whether a lower-case letter would be the next label of a list. */
  expectsLabel(code: i32): bool {
    return this.label > 100 && code + 3 === this.label;
  }

  noteMark(at: i32, kind: i32, before: i32, after: i32): void {
    if (kind === COMMA) this.commas = 1;
    else if (kind >= QUOTE && kind <= CLOSE_QUOTE) this.noteQuote(codes[at], at, kind, before, after);
    else if (kind === CLOSE_BRACKET) {
      this.bracketDepth = max(0, this.bracketDepth - 1);
      if (this.bracketDepth === 0) this.bracketAt = LONG_AGO;
    } else if (kind === OPEN_BRACKET && (codes[at] !== Code.openAngle || after <= UPPER)) {
      this.bracketDepth = at - this.bracketAt < BRACKET_REACH ? this.bracketDepth + 1 : 1;
      this.bracketAt = at;
      this.inTag = codes[at] === Code.openAngle;
    }
  }

  /** Adds its atoms to those that the gap has read. */
  describe(): void {
    const end = gap.end;
    const capitalised =
      this.capitals * 4 >= this.spaces * 3 ? 3 : this.capitals * 5 >= this.spaces * 2 ? 2 : <i32>(this.capitals > 0);
    atoms[RUN_WORDS] = wordsClass(this.spaces + 1);
    gap.runStart = this.runStart;
    atoms[RUN_OPENER] = this.runOpener;
    atoms[RUN_CASE] = this.runFirst === LOWER ? 4 : capitalised;
    atoms[RUN_COMMAS] = this.commas;
    atoms[PHRASE] = lengthClass(end - this.phraseStart);
    atoms[HABIT] = this.lowerHabit;
    atoms[QUOTED] = this.isQuoted(end) ? spanClass(end - this.quoteAt) : 0;
    atoms[BRACKETED] = end - this.bracketAt >= BRACKET_REACH ? 0 : this.inTag ? 5 : spanClass(end - this.bracketAt);
    atoms[LIST] = this.labelRole(PREV, TRAIL) * 3 + this.labelRole(NEXT, AFTER);
    atoms[LINE_OPENER] = this.lineFirst;
    atoms[LINE_BEFORE] = this.lineBefore;
    const length = end - this.lineStart;
    // A line that was wrapped leaves no room for the next word.
    const room = this.widestLine - length - (gap.nextTo - gap.next);
    atoms[LINE_LENGTH] = gap.breaks === 0 ? 0 : 1 + lengthClass(length);
    if (gap.breaks === 0 || this.widestLine === 0) atoms[LINE_FIT] = 0;
    else atoms[LINE_FIT] = room > 15 ? 1 : room > 3 ? 2 : length - this.widestLine > 12 ? 3 : 4;
  }

  /** Moves past a space inside a run. */
  passWord(first: i32): void {
    this.spaces++;
    this.capitals += <i32>(first === UPPER);
  }

  passComma(): void {
    this.commas = 1;
    this.spaces++;
  }

  /** Moves past a gap whose atoms are still in place. */
  pass(): void {
    const terminal = atoms[TRAIL + TERMINAL];
    const nextFirst = gap.nextFrom < gap.nextTo ? kinds[gap.nextFrom] : 0;
    const role = this.labelRole(PREV, TRAIL);
    const isLabel = role === 2 || (this.spaces === 0 && isLabelled(PREV, TRAIL));
    if (isLabel || role === 1) this.label = atoms[PREV + LABEL];
    this.phraseStart = gap.next;
    const listed = atoms[PREV + LISTED];
    const shape = atoms[PREV + SHAPE];
    const abbreviated =
      terminal === DOT && ((listed > 0 && listed <= TRAILING) || shape === Shape.initial || shape === Shape.letter);
    if (gap.breaks > 0) this.passLineBreak(terminal, nextFirst);
    else if (isLabel) this.startRun(Opener.label, gap.next, nextFirst);
    else if (isTerminal(terminal) && !abbreviated && (gap.next > gap.end || terminal !== DOT))
      this.startRun(Opener.terminal, gap.next, nextFirst);
    else if (gap.next > gap.end) this.passWord(nextFirst);
  }

  private passLineBreak(terminal: i32, nextFirst: i32): void {
    const length = gap.end - this.lineStart;
    const wrapped = !isTerminal(terminal) && nextFirst === LOWER && atoms[LEAD + MARKS] === 0 && length > 24;
    this.lineBefore = wrapped
      ? Line.wrapped
      : isTerminal(terminal)
        ? Line.ended
        : terminal === COLON
          ? Line.announced
          : Line.bare;
    this.widestLine = min(1000, max(this.widestLine, length));
    this.startLine(gap.next);
    if (wrapped) this.spaces++;
    else this.startRun(Opener.line, gap.next, nextFirst);
  }

  /** 1 for a label that could open a list, 2 for one that continues it. */
  private labelRole(word: i32, marks: i32): i32 {
    if (!isLabelled(word, marks)) return 0;
    const label = atoms[word + LABEL];
    return label === 1 || label === 101 ? 1 : label === this.label + 1 ? 2 : 0;
  }

  private startLine(at: i32): void {
    const kind = kinds[at];
    this.lineStart = at;
    this.lineFirst =
      kind === HYPHEN || kind === DASH ? BULLET : kind <= DIGIT || kind === BULLET || kind === OPEN_BRACKET ? kind : 0;
  }

  private startRun(opener: Opener, at: i32, first: i32): void {
    if (opener !== Opener.line && opener !== Opener.label)
      this.lowerHabit = first === LOWER ? 2 : max(0, this.lowerHabit - 1);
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
    const single = kind === APOSTROPHE || code === 0x2018 || code === 0x201a || code === 0x300e || code === 0x300f;
    // Single marks nest inside double ones, and inside a word they are apostrophes.
    if (
      single &&
      ((open && this.inDoubleQuotes) || (kind === APOSTROPHE && (leads ? after !== UPPER : isWordClass(after))))
    )
      return;
    const unspaced = isUnspaced(before) || (isUnspaced(after) && !isWhite(before));
    let opens = leads && !isWhite(after);
    if (code >= 0x3000 || unspaced) opens = kind === QUOTE ? !open : kind === OPEN_QUOTE;
    else if (leads && isWhite(after)) opens = kind === OPEN_QUOTE && !open;
    this.quoteAt = opens ? at : LONG_AGO;
    this.inDoubleQuotes = !single;
  }
}

export const history = changetype<History>(STATE_AT);
