import { badOption, checkSwitch } from "../errors.js";
import { skipWhite } from "../text/characters.js";
import type { SegmentOptions } from "../text/options.js";
import { type Context, Contexts, NO_CONTEXT } from "./contexts.js";
import { innerCut } from "./inner-cut.js";
import { divide, type Layout, partAfter, type Section, type Unit } from "./layout.js";
import { trimmedSpan } from "./lines.js";
import { longestFit, type Measuring, measuresAtMost } from "./measuring.js";
import { Seam, type Span } from "./passage.js";

export interface PackOptions {
  /** No chunk measures more than this. */
  readonly maxLength: number;
  /** The most that a chunk repeats of the one before, in whole sentences. Default 0. */
  readonly overlap?: number;
  /** Measures a text, in tokens for instance. The default counts UTF-16 units. */
  readonly length?: (text: string) => number;
  /** Gives each chunk a `content` that makes sense alone. That is then what `maxLength` limits. */
  readonly selfContained?: boolean;
}

export function checkPackOptions(options: PackOptions): void {
  const { maxLength, overlap = 0, selfContained } = options ?? {};
  if (!(maxLength > 0)) throw badOption(`maxLength must be a number above 0, not ${maxLength}`);
  if (!(overlap >= 0 && overlap < maxLength))
    throw badOption(`overlap must be at least 0 and less than maxLength (${maxLength}), not ${overlap}`);
  checkSwitch("selfContained", selfContained, false);
}

export interface Packed extends Span {
  readonly section: Section;
  /** What was measured. */
  readonly content: string;
}

/** How a chunk starts: with a context, and then the shown text from an offset. */
interface Start {
  readonly context: Context;
  readonly from: number;
}

interface Opening extends Start {
  readonly section: Section;
  /** The first unit after the headings that the context stands for. */
  readonly body: number;
}

/** No more units than this are kept together because each introduces the next. */
const MAX_BOUND = 8;
/** A better seam is worth a shorter chunk, down to this share of what fits. */
const LEAST_SHARE = { heading: 1 / 4, other: 1 / 2 };

class Packer {
  /** Each of them fits in a chunk. */
  private readonly units: Unit[] = [];
  private readonly contexts?: Contexts;
  /** Where each frame's first unit starts. A chunk that starts earlier has the frame's opening in its text. */
  private readonly frameStarts = new Map<Unit["frame"], number>();

  constructor(
    private readonly layout: Layout,
    private readonly options: PackOptions & SegmentOptions,
  ) {
    if (options.selfContained) this.contexts = new Contexts(options.maxLength);
  }

  *pack(): Measuring<Packed[]> {
    const { units } = this;
    for (const unit of this.layout.units) yield* this.add(unit);
    const chunks: Packed[] = [];
    for (let [previous, fresh] = [0, 0]; fresh < units.length; ) {
      const [first, opening] = (yield* this.overlapping(previous, fresh)) ?? [fresh, yield* this.open(fresh)];
      const end = yield* this.endOf(opening, first, Math.max(fresh, opening.body));
      const content = this.contentOf(opening, units[end - 1]);
      const section = this.contexts ? opening.section : this.firstSection(first, end);
      const span = trimmedSpan(this.layout.source, { start: units[first].start, end: units[end - 1].end });
      chunks.push({ ...span, section, content });
      [previous, fresh] = [first, end];
    }
    return chunks;
  }

  private contentOf({ context, from }: Start, last: Unit, to = last.to): string {
    // A heading with no text under it is all path.
    if (from >= to) return context.text.trimEnd();
    const isUnopened = !context.isFramed && from >= (this.frameStarts.get(last.frame) ?? 0);
    return context.text + this.layout.shown.text.slice(from, to) + (isUnopened ? "" : (last.frame?.closing ?? ""));
  }

  private *fits(opening: Start, last: Unit, to = last.to): Measuring<boolean> {
    return yield* measuresAtMost(this.contentOf(opening, last, to), this.options.maxLength);
  }

  private *reaches(opening: Opening, last: Unit): Measuring<boolean> {
    const staysInSection = !this.contexts || last.start < opening.section.end || last.section === opening.section;
    return staysInSection && (yield* this.fits(opening, last));
  }

  private *contextsOf(unit: Unit): Measuring<readonly Context[]> {
    return this.contexts ? yield* this.contexts.of(unit) : [NO_CONTEXT];
  }

  /** Adds a unit, in as few parts as fit. */
  private *add(unit: Unit): Measuring<void> {
    if (!this.frameStarts.has(unit.frame)) this.frameStarts.set(unit.frame, unit.from);
    const contexts = yield* this.contextsOf(unit);
    // A row that fits is never cut. Anything else is cut rather than left without its nearest heading or its fence.
    const [{ headings, isFramed }] = contexts;
    const isEnough = (own: Context): boolean => own.headings >= Math.min(1, headings) && own.isFramed === isFramed;
    const isTitle = unit.kind === "heading";
    for (const context of contexts.toReversed())
      if (
        (unit.kind === "row" || isTitle || isEnough(context)) &&
        (yield* this.fits({ context, from: unit.from }, unit))
      )
        return yield* this.push(unit);
    const parts = unit.pieces ? divide(this.layout, unit) : [unit];
    if (parts.length === 1)
      yield* this.cut({ ...unit, kind: isTitle ? "prose" : unit.kind }, isTitle ? [NO_CONTEXT] : contexts);
    else for (const part of parts) yield* this.add({ ...part, kind: unit.kind === "row" ? "prose" : unit.kind });
  }

  /** Adds a sentence or a line that is too long, cut at its likeliest inner gaps. */
  private *cut(unit: Unit, contexts: readonly Context[]): Measuring<void> {
    const { layout, options } = this;
    // Indentation must leave room for a character.
    const first = skipWhite(layout.shown.text, unit.from, unit.to);
    const keepsIndent = yield* this.fits({ context: contexts[0], from: unit.from }, unit, Math.min(unit.to, first + 2));
    const whole = keepsIndent ? unit : { ...unit, from: first };
    for (let before: Unit | undefined; !before || before.to < unit.to; ) {
      const rest = partAfter(layout, whole, before, { to: unit.to, end: unit.end, seam: Seam.inSentence });
      const openings = contexts.map((context) => ({ context, from: rest.from }));
      const lead = before ? undefined : yield* this.shortLead(unit);
      const to = yield* this.firstPartOf(rest, lead ? [lead, ...openings] : openings);
      if (to === undefined)
        throw badOption(`maxLength ${options.maxLength} is too small for the character at offset ${rest.start}`);
      const end = to === unit.to ? unit.end : Math.max(rest.start, Math.min(unit.end, layout.shown.toSource(to)));
      before = { ...rest, to, end };
      yield* this.push(before);
    }
  }

  /** Where a unit's first part ends. A context gives way if it would leave room for only a part of a word. */
  private *firstPartOf(unit: Unit, openings: readonly Start[]): Measuring<number | undefined> {
    const { text } = this.layout.shown;
    let inWord: number | undefined;
    for (const opening of openings) {
      if (inWord !== undefined && unit.kind === "code") break;
      const to = yield* innerCut(text, { start: unit.from, end: unit.to }, this.options, (end) =>
        this.fits(opening, unit, end),
      );
      if (to !== undefined && (to === unit.to || !/^[!-~]{2}$/.test(text.slice(to - 1, to + 1)))) return to;
      inWord ??= to;
    }
    return inWord;
  }

  /** The opening of what introduces a unit that is still to be added, if that leaves half a chunk for the unit. */
  private *shortLead(unit: Unit): Measuring<Opening | undefined> {
    const { units } = this;
    if (unit.seam !== Seam.bound || units.length === 0) return undefined;
    const last = units[units.length - 1];
    if (this.contexts && last.kind === "heading") return undefined;
    const [opening] = yield* this.openings(this.firstBound(units.length - 1));
    return (yield* measuresAtMost(this.contentOf(opening, last), this.options.maxLength / 2)) ? opening : undefined;
  }

  private firstBound(at: number): number {
    let first = at;
    while (first > 0 && at - first < MAX_BOUND && this.units[first].seam === Seam.bound) first--;
    return first;
  }

  /** Adds a unit that fits. What introduces it is let go if no chunk can hold both. */
  private *push(unit: Unit): Measuring<void> {
    const { units } = this;
    const at = units.push(unit) - 1;
    for (let first = this.firstBound(at); first < at; first++) {
      if (units[first].kind === "heading") continue;
      const [opening] = yield* this.openings(first);
      if (at - first < MAX_BOUND && (yield* this.reaches(opening, unit))) return;
      units[first + 1] = { ...units[first + 1], seam: Seam.line };
    }
  }

  /** The ways to start a chunk at a unit, the best first. Headings at its start are shown by the path alone. */
  private *openings(first: number): Measuring<Opening[]> {
    const { units, contexts } = this;
    const { from, section, kind } = units[first];
    if (!contexts || kind !== "heading")
      return (yield* this.contextsOf(units[first])).map((context) => ({ context, from, section, body: first }));
    let last = first;
    while (units[last + 1]?.kind === "heading" && units[last + 1].section.path.length > units[last].section.path.length)
      last++;
    const body = units[last + 1]?.section === units[last].section ? last + 1 : last;
    const own = { from: body > last ? units[body].from : units[body].to, section: units[body].section, body };
    const paths = (yield* contexts.of(units[body])).filter(({ headings }) => headings > last - first);
    return [...paths.map((context) => ({ context, ...own })), { context: NO_CONTEXT, from, section, body: first }];
  }

  private *open(first: number): Measuring<Opening> {
    const openings = yield* this.openings(first);
    for (const opening of openings.slice(0, -1))
      if (yield* this.fits(opening, this.units[opening.body])) return opening;
    return openings[openings.length - 1];
  }

  /** The first unit and the opening of a chunk that repeats the end of the one before, if it can. */
  private *overlapping(previous: number, fresh: number): Measuring<[number, Opening] | undefined> {
    const { units, layout } = this;
    const { overlap = 0 } = this.options;
    if (overlap === 0 || fresh === 0 || units[fresh].seam === Seam.heading) return undefined;
    const repeated = (n: number): string => layout.shown.text.slice(units[fresh - n].from, units[fresh - 1].to);
    const most = yield* longestFit(fresh - previous - 1, (n) => measuresAtMost(repeated(n), overlap));
    let needed = fresh;
    while (needed - fresh < MAX_BOUND && units[needed + 1]?.seam === Seam.bound) needed++;
    const count = yield* longestFit(most, (n) => this.opensWell(fresh - n, fresh, needed));
    return count === 0 ? undefined : [fresh - count, (yield* this.openings(fresh - count))[0]];
  }

  /** Whether a chunk from `first` has room for its fullest context, and for the fresh units that belong together. */
  private *opensWell(first: number, fresh: number, needed: number): Measuring<boolean> {
    const [opening] = yield* this.openings(first);
    if (!(yield* this.reaches(opening, this.units[needed]))) return false;
    // A tokeniser may count a shorter text as longer.
    return needed === fresh || (yield* this.reaches(opening, this.units[fresh]));
  }

  /** The unit before which a chunk ends. It is known to fit up to the unit `least`. */
  private *endOf(opening: Opening, first: number, least: number): Measuring<number> {
    const { units } = this;
    const furthest =
      least + 1 + (yield* longestFit(units.length - least - 1, (n) => this.reaches(opening, units[least + n])));
    if (furthest === units.length) return furthest;
    let end = furthest;
    for (let at = furthest - 1; at > least; at--) {
      const share = (units[at - 1].to - units[first].from) / (units[furthest - 1].to - units[first].from);
      const isLongEnough =
        share >= LEAST_SHARE[units[at].seam === Seam.heading ? "heading" : "other"] || units[end].seam === Seam.bound;
      if (isLongEnough && units[at].seam > units[end].seam && (yield* this.fits(opening, units[at - 1]))) end = at;
    }
    return end;
  }

  /** The section in which a chunk's text starts, past any headings that lead into it. */
  private firstSection(first: number, end: number): Section {
    const { units } = this;
    let at = first;
    while (at < end - 1 && (units[at].kind === "heading" || units[at].kind === "silent")) at++;
    return units[at].section;
  }
}

/** Packs a layout's units into chunks. `options` must have been checked. */
export const pack = (layout: Layout, options: PackOptions & SegmentOptions): Measuring<Packed[]> =>
  new Packer(layout, options).pack();
