import { badOption } from "../errors.js";
import { endsInTerminal } from "../language/marks.js";
import { asWord } from "../text/markup/blocks.js";
import { type Cell, HOLE } from "./cells.js";
import { plainTermOf } from "./formulas.js";
import type { Pieces } from "./pieces.js";

export const OMITTED_KINDS = ["code", "formula", "table", "thinking"] as const;
export type OmittedKind = (typeof OMITTED_KINDS)[number];

/** Words to say, or a function that is called with the part's Markdown when it has ended. */
export type Replacements = Readonly<Partial<Record<OmittedKind, string | ((source: string) => string | undefined)>>>;

/** Pictographs, less the signs that are also typed as text, and what modifies them. */
const EMOJI = /^(?![©®™‼⁉↔-↙])[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]/u;
const UNSEEN = /^(?:\p{Cc}|\u200b|\ufeff|\ufe0e|\ufe0f|\u20e3|[\u{e0020}-\u{e007f}])/u;
const CLOSING_MARK = /["'”’»)」]/;
const JOINER = "\u200d";
/** The text model takes a formula for this word. */
const FORMULA_WORD = "x";
/** The share of a piece that tags may take. Others are dropped, as they would leave no room for words. */
const TAG_SHARE = 3 / 4;
/** Elements whose text is one thing to say. */
const SEALED_ELEMENTS = /^(?:say-as|phoneme|sub|spell)$/i;

/** Writes what a reader finds as cells: text without emoji, speech tags that nest, and words in place of other parts. */
export class Script {
  /** Set while reading a link's text. */
  isSealed = false;
  endsInColon = false;
  private readonly open: { name: string; length: number }[] = [];
  private afterEmoji = false;
  /** Whether anything has been said since the last mark that could end a sentence. */
  inSentence = false;

  constructor(
    readonly pieces: Pieces,
    private readonly instead: Replacements,
    private readonly maxLength: number,
  ) {}

  /** Whether a speech element is open, so that what is said is XML. */
  get inElement(): boolean {
    return this.open.length > 0;
  }

  /** Text that stands in the reply as it is, from `start`. */
  text(text: string, start: number): void {
    let at = start;
    for (const character of text) {
      this.character(character, character, at, at + character.length, this.isSealed);
      at += character.length;
    }
  }

  /** Text for a stretch of the reply. The text model takes code for an unknown word, and no cut falls in it. */
  rewritten(text: string, start: number, end: number, isCode = false): void {
    const characters = [...text];
    const seen = isCode ? asWord(characters.map((own) => own[0]).join(""), !this.inSentence) : characters;
    for (const [i, character] of characters.entries()) {
      const isLast = i === characters.length - 1;
      // Pieces must not overlap, even if one is cut here.
      const from = Math.min(start + i, end);
      this.character(
        character,
        seen[i],
        from,
        isLast ? end : Math.min(from + 1, end),
        this.isSealed || (isCode && !isLast),
      );
    }
  }

  lineBreak(start: number): void {
    this.pieces.add({ said: "\n", start, end: start }, "\n");
  }

  /** Marks that something was left out, so that the marks and spaces around it are tidied. */
  hole(start: number, end: number, seen = " "): void {
    this.pieces.add({ said: HOLE, start, end }, seen);
  }

  endBlock(): void {
    this.pieces.endBlock();
    this.inSentence = false;
    this.isSealed = false;
  }

  /** A tag that closes nothing is dropped, and one that closes an outer element closes the inner ones too. */
  tag(cell: Cell): void {
    const { open, pieces } = this;
    const { said, name = "", tag } = cell;
    if (tag === "end") {
      const depth = open.findLastIndex((own) => own.name === name);
      for (const own of open.splice(depth < 0 ? open.length : depth).reverse())
        pieces.add({ ...cell, said: `</${own.name}>`, name: own.name, start: cell.end }, "");
      return;
    }
    const length = said.length + (tag === "start" ? `</${name}>`.length : 0);
    if (open.reduce((sum, own) => sum + own.length, length) > this.maxLength * TAG_SHARE) return;
    if (tag === "start") open.push({ name, length });
    pieces.add(cell, tag === "start" ? "" : " ");
  }

  /** Within a sentence, the words in brackets may as well be a blank to fill in, so they stay words. */
  cue(said: string, start: number): void {
    if (this.inSentence || said.length > this.maxLength * TAG_SHARE)
      this.rewritten(said, start, start + said.length, true);
    else this.tag({ said, start, end: start + said.length, tag: "cue" });
  }

  /** Whether a part's source has to be kept until it ends. */
  needsSource(kind: OmittedKind): boolean {
    return kind === "formula" || typeof this.instead[kind] === "function";
  }

  /** At the start of a part that is left out. One that is not `isInline` stands apart from the text around it. */
  startOmitted(kind: OmittedKind, start: number, end: number, isInline: boolean): void {
    if (!isInline) this.endBlock();
    if (!this.needsSource(kind)) this.sayInstead(kind, this.instead[kind], start, end, isInline);
  }

  endOmitted(kind: OmittedKind, source: string, start: number, isInline: boolean): void {
    if (!this.needsSource(kind)) return;
    const [replace, end] = [this.instead[kind], start + source.length];
    const term = kind === "formula" ? plainTermOf(source) : undefined;
    if (term) this.rewritten(term, start, end);
    else this.sayInstead(kind, typeof replace === "function" ? replace(source) : replace, start, end, isInline);
  }

  private sayInstead(kind: OmittedKind, words: unknown, start: number, end: number, isInline: boolean): void {
    if (words != null && typeof words !== "string")
      throw badOption(`instead.${kind} must return a string or undefined`);
    if (words) this.rewritten(words, start, end, isInline && kind === "formula");
    else if (isInline) this.hole(start, end, kind === "formula" ? FORMULA_WORD : " ");
    if (!isInline) this.endBlock();
  }

  private character(character: string, seen: string, start: number, end: number, isSealed: boolean): void {
    const isEmoji = character > "~" && EMOJI.test(character);
    const isBlank = /\s/.test(character) && character !== "\ufeff";
    if (!isBlank && (UNSEEN.test(character) || (this.afterEmoji && (isEmoji || character === JOINER)))) return;
    this.afterEmoji = isEmoji;
    if (!isBlank && !isEmoji && !CLOSING_MARK.test(seen)) this.inSentence = !endsInTerminal(seen);
    if (!isBlank) this.endsInColon = /[:：]/.test(seen);
    const inSealed = isSealed || this.open.some(({ name }) => SEALED_ELEMENTS.test(name));
    this.pieces.add(
      { said: isEmoji ? HOLE : isBlank ? " " : character, start, end, isSealed: inSealed },
      isBlank ? " " : seen,
    );
  }
}
