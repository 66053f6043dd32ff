import { skipWhite, trimmedEnd } from "../text/characters.js";
import { type Frame, type Passage, type Piece, Seam } from "./passage.js";
import { replaceIn, sourceRun } from "./runs.js";
import { asItIs, RewrittenText, type ShownText } from "./shown-text.js";

export interface Section {
  /** The headings above it, the outermost first. */
  readonly path: readonly string[];
  readonly level: number;
  /** The source offset at which it ends, with its subsections. */
  end: number;
}

/** What is packed: a passage, or a piece of one. `start` and `end` are in the source. */
export interface Unit extends Piece {
  /** Offsets into the shown text. */
  readonly from: number;
  readonly to: number;
  readonly kind: Passage["kind"];
  readonly section: Section;
  readonly frame?: Frame;
  readonly pieces?: readonly Piece[];
}

export interface Layout {
  readonly source: string;
  readonly shown: ShownText;
  readonly units: readonly Unit[];
}

/** The section of each passage. */
function sectionsOf(passages: readonly Passage[]): Section[] {
  const open: Section[] = [{ path: [], level: Number.POSITIVE_INFINITY, end: Number.POSITIVE_INFINITY }];
  return passages.map(({ heading, start }) => {
    if (heading) {
      const { title, level } = heading;
      // A page often repeats its title as its first heading, of whatever level.
      const isRepeated = open.length === 1 && open[0].path[0] === title;
      while (open.length > 0 && (isRepeated || open[open.length - 1].level >= level))
        (open.pop() as Section).end = start;
      open.push({ path: [...(open.at(-1)?.path ?? []), title], level, end: Number.POSITIVE_INFINITY });
    }
    return open[open.length - 1];
  });
}

const ENDS_IN_MARK = /[\p{Sentence_Terminal},;…"”’»」](?:<\/?\w+[^<>]*>|[^\p{L}]){0,12}$|>$/u;
const ENDS_IN_COLON = /[:：](?:[*_]|<\/\w+>)*$/;
/** A line with no final mark and no more characters than this is taken for the title of a longer sentence below it. */
const MAX_LABEL = 60;
const isShort = ({ start, end }: Piece): boolean => end - start <= MAX_LABEL;

/** Whether a passage introduces the next, and so should be in its chunk. */
function introduces(source: string, before: Passage, next: Passage): boolean {
  if (before.kind === "heading") return true;
  if (next.kind === "heading" || next.kind === "silent") return false;
  if (before.leads) return true;
  if (next.seam < Seam.line || (before.kind !== "prose" && before.kind !== "item")) return false;
  if (next.kind === "code" || (before.kind === "prose" && next.kind !== "prose")) return true;
  const tail = source.slice(Math.max(before.start, before.end - MAX_LABEL), before.end);
  const isLabel = before.kind === "prose" && before.seam >= Seam.line && isShort(before) && !ENDS_IN_MARK.test(tail);
  return ENDS_IN_COLON.test(tail) || (isLabel && !isShort(next));
}

const seamOf = (source: string, before: Passage | undefined, passage: Passage): number =>
  before && introduces(source, before, passage) ? Seam.bound : passage.seam;

/** Lays passages out as they stand in the source. */
export function layOutSource(source: string, passages: readonly Passage[]): Layout {
  const sections = sectionsOf(passages);
  const units = passages.map((passage, i): Unit => {
    const { start, end, kind, pieces } = passage;
    return {
      start,
      end,
      from: start,
      to: end,
      kind,
      pieces,
      section: sections[i],
      seam: seamOf(source, passages[i - 1], passage),
    };
  });
  return { source, shown: asItIs(source), units };
}

/** Indentation is kept up to this many characters. */
const MAX_INDENT = 40;

/** The white space between two passages of a source, with at most one blank line. */
function gapBetween(source: string, before: Passage, passage: Passage): string {
  const lines = source.slice(before.end, passage.start).split(/\r\n?|\n/);
  return "\n".repeat(Math.min(2, lines.length - 1)) + lines[lines.length - 1].slice(0, MAX_INDENT);
}

/** Markdown has no deeper headings. */
const MAX_LEVEL = 6;
const isApart = ({ kind }: Passage): boolean => kind === "heading" || kind === "code";
const isSilent = ({ kind, runs }: Passage): boolean => kind === "silent" || runs?.length === 0;

/**
 * Lays passages out as `content` shows them. With `coversSource`, what is silent goes into the span of the unit before
 * it, so that the units still hold all of the source.
 */
export function layOutContent(source: string, passages: readonly Passage[], coversSource: boolean): Layout {
  const sections = sectionsOf(passages);
  const shown = new RewrittenText();
  const units = new Map<Passage, Unit>();
  let before: Passage | undefined;
  const coverUpTo = (offset: number): void => {
    if (before) units.set(before, { ...(units.get(before) as Unit), end: trimmedEnd(source, before.start, offset) });
  };
  for (const [i, passage] of passages.entries()) {
    if (isSilent(passage)) continue;
    const { kind, heading, frame, end, pieces } = passage;
    const skipped = before !== passages[i - 1];
    if (before) {
      if (before.frame && before.frame !== frame) shown.add(before.frame.closing);
      const isNewBlock = isApart(before) || isApart(passage) || (skipped && coversSource);
      shown.add(isNewBlock ? "\n\n" : (passage.gap ?? gapBetween(source, before, passage)));
    }
    if (frame && before?.frame !== frame) shown.add(frame.openings[0]);
    if (heading) shown.add(`${"#".repeat(Math.min(MAX_LEVEL, heading.level))} `);
    const from = shown.text.length;
    const runs = heading
      ? [{ text: heading.title, start: passage.start, end }]
      : (passage.runs ?? [sourceRun(source, passage)]);
    for (const run of runs) for (const own of replaceIn(run, /\r\n?/g, () => "\n")) shown.write(own);
    if (coversSource && skipped) coverUpTo(passage.start);
    const start = coversSource && !before ? passages[0].start : passage.start;
    const seam = seamOf(source, before, passage);
    units.set(passage, { start, end, from, to: shown.text.length, kind, pieces, frame, section: sections[i], seam });
    before = passage;
  }
  if (coversSource) coverUpTo(source.length);
  return { source, shown, units: withHeaders(shown.text, units) };
}

/** Gives each row its table's header as a frame. */
function withHeaders(text: string, units: ReadonlyMap<Passage, Unit>): Unit[] {
  const frames = new Map<readonly Passage[], Frame>();
  return Array.from(units, ([{ header }, unit]) => {
    if (!header) return unit;
    const rows = frames.has(header) ? [] : header.flatMap((row) => units.get(row) ?? []);
    const frame = frames.get(header) ?? {
      openings: [rows.map(({ from, to }) => `${text.slice(from, to)}\n`).join("")],
      closing: "",
    };
    frames.set(header, frame);
    return { ...unit, frame };
  });
}

/**
 * The part of a unit that follows `before`, which is the part before it, and ends at `to` in the shown text and at
 * `end` in the source. A line of code keeps its indentation.
 */
export function partAfter(
  { source, shown }: Layout,
  unit: Unit,
  before: Unit | undefined,
  piece: Pick<Unit, "to" | "end" | "seam">,
): Unit {
  const part = { ...unit, pieces: undefined, ...piece };
  if (!before) return { ...part, seam: unit.seam };
  const from = skipWhite(shown.text, before.to, piece.to);
  const lineStart = before.to + shown.text.slice(before.to, from).lastIndexOf("\n") + 1;
  const keepsIndent = unit.kind === "code" && unit.frame && lineStart > before.to && from - lineStart <= MAX_INDENT;
  return { ...part, from: keepsIndent ? lineStart : from, start: skipWhite(source, before.end, piece.end) };
}

/** Cuts a unit at its pieces. A piece that shows nothing, such as a fence, joins its neighbour. */
export function divide(layout: Layout, unit: Unit): Unit[] {
  const { shown } = layout;
  const parts: Unit[] = [];
  const pieces = unit.pieces ?? [];
  for (const [i, piece] of pieces.entries()) {
    const before = parts.at(-1);
    const from = before?.to ?? unit.from;
    const to = trimmedEnd(shown.text, from, Math.max(from, Math.min(unit.to, shown.fromSource(piece.end))));
    const isLast = i === pieces.length - 1 || skipWhite(shown.text, to, unit.to) === unit.to;
    const { seam } = piece;
    if (isLast) return [...parts, partAfter(layout, unit, before, { to: unit.to, end: unit.end, seam })];
    if (to > from) parts.push(partAfter(layout, unit, before, { to, end: piece.end, seam }));
  }
  return [unit];
}
