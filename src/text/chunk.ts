import { badOption } from "../errors.js";
import { classAt, skipWhite, trimmedEnd } from "./characters.js";
import { INVISIBLE } from "./kernel/classes.js";
import type { SegmentOptions } from "./options.js";
import { explain, segment } from "./segment.js";
import type { Sentence } from "./sentence.js";

export interface ChunkOptions extends SegmentOptions {
  /** No chunk measures more than this. */
  readonly maxLength: number;
  /** The most that a chunk repeats of the one before, in whole sentences. Default 0. */
  readonly overlap?: number;
  /** Measures a text, in tokens for instance. The default counts UTF-16 units. */
  readonly length?: (text: string) => number;
}

export interface Chunk {
  /** Always `input.slice(start, end)`. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** Work that yields each text that it needs measured, so that one algorithm serves plain and async measures. */
type Measuring<Result> = Generator<string, Result, number>;

interface Unit {
  readonly start: number;
  readonly end: number;
  /** How good a place to cut lies before it. */
  readonly seam: number;
}

const Seam = { afterHeading: 0, inSentence: 1, sentence: 2, line: 3, paragraph: 4, heading: 5 } as const;

/** The greatest n up to `most` whose text fits, or 0. Galloping keeps the cost in proportion to the answer. */
function* longestFit(most: number, limit: number, textOf: (n: number) => string): Measuring<number> {
  let [fits, fails] = [0, most + 1];
  while (fails - fits > 1) {
    const n = fails > most ? Math.min(most, fits * 2 + 1) : (fits + fails) >>> 1;
    const length = yield textOf(n);
    if (!(length >= 0)) throw badOption(`the length function must return a number, 0 or more, not ${length}`);
    if (length <= limit) fits = n;
    else fails = n;
  }
  return fits;
}

/** The model scores only gaps that could end a sentence. These stand in for it at marks and plain spaces. */
const CLAUSE_MARKS: readonly (readonly [RegExp, number])[] = [
  [/[;；؛]/, 0.15],
  [/[:：—–]/, 0.1],
  [/[,，、،]/, 0.05],
];

const SPACE_LIKELIHOOD = 0.005;
/** Characters past a gap that are read to weigh it. */
const LOOK_AHEAD = 40;

/** Code is best cut at a blank line, and else at a line's end. */
function lineSeam(text: string, at: number): number {
  return text[at] !== "\n" ? 0 : /^\n[ \t\r]*\n/.test(text.slice(at, at + LOOK_AHEAD)) ? 1 : 0.3;
}

/** Cuts a sentence that is too long at its likeliest inner gaps. */
function* cutSentence(
  text: string,
  { start, end, block }: Sentence,
  options: ChunkOptions,
): Measuring<[number, number][]> {
  const parts: [number, number][] = [];
  for (let from = start; from < end; ) {
    const reach = from + (yield* longestFit(end - from, options.maxLength, (n) => text.slice(from, from + n)));
    let cut = reach;
    if (reach < end) {
      const { decisions } = explain(text.slice(from, Math.min(end, reach + LOOK_AHEAD)), {
        ...options,
        format: "text",
      });
      const probabilities = new Map(decisions.map(({ offset, probability }) => [from + offset, probability]));
      let best = Number.NEGATIVE_INFINITY;
      for (let at = from + 1; at <= reach; at++) {
        const mark = /\d/.test(text[at]) ? 0 : (CLAUSE_MARKS.find(([pattern]) => pattern.test(text[at - 1]))?.[1] ?? 0);
        const likelihood = block === "code" ? lineSeam(text, at) : Math.max(probabilities.get(at) ?? 0, mark);
        const gap = Math.max(likelihood, /\s/.test(text[at]) ? SPACE_LIKELIHOOD : 0);
        const insideCharacter = classAt(text, at) === INVISIBLE || text[at - 1] === "\u200d";
        const splitsSurrogates = (text.codePointAt(at - 1) as number) > 0xffff;
        // A cut in the first third of what fits would leave a stub, so it counts for much less.
        const lateness = Math.min(1, (3 * (at - from)) / (reach - from)) ** 3;
        const merit = splitsSurrogates ? Number.NEGATIVE_INFINITY : insideCharacter ? -1 : gap * lateness;
        if (merit >= best) [best, cut] = [merit, at];
      }
      if (best === Number.NEGATIVE_INFINITY)
        throw badOption(`maxLength ${options.maxLength} is too small for the character at offset ${from}`);
      // A tokeniser may count a shorter text as longer.
      while (cut > from + 1 && (yield text.slice(from, trimmedEnd(text, from, cut))) > options.maxLength) cut--;
    }
    parts.push([from, trimmedEnd(text, from, cut)]);
    from = skipWhite(text, cut, end);
  }
  return parts;
}

function seamBetween(text: string, before: Sentence, after: Sentence): number {
  if (before.block === "heading") return Seam.afterHeading;
  if (after.block === "heading") return Seam.heading;
  const between = text.slice(before.end, after.start);
  if (/\n[ \t\r]*\n|<\/?(?:p|div|ul|ol|table)\b/i.test(between) || before.block !== after.block) return Seam.paragraph;
  return between.includes("\n") ? Seam.line : Seam.sentence;
}

/** Makes one sentence of the cells of each table row that fits, so that no chunk starts or ends inside it. */
function* withWholeRows(text: string, sentences: readonly Sentence[], options: ChunkOptions): Measuring<Sentence[]> {
  const rowEnd = options.format === "html" ? /<\/?(?:tr|table)\b/i : /[\r\n]/;
  const continuesRow = (i: number): boolean =>
    sentences[i]?.block === "tableCell" &&
    sentences[i - 1].block === "tableCell" &&
    !rowEnd.test(text.slice(sentences[i - 1].end, sentences[i].start));
  const joined: Sentence[] = [];
  for (let from = 0, to = 1; from < sentences.length; from = to++) {
    while (continuesRow(to)) to++;
    const [{ start }, last] = [sentences[from], sentences[to - 1]];
    const row = text.slice(start, last.end);
    if (to - from > 1 && (yield row) <= options.maxLength) joined.push({ ...last, start, text: row });
    else for (let cell = from; cell < to; cell++) joined.push(sentences[cell]);
  }
  return joined;
}

export function* packChunks(text: string, options: ChunkOptions): Measuring<Chunk[]> {
  const { maxLength, overlap = 0 } = options ?? {};
  if (!(maxLength > 0)) throw badOption(`maxLength must be a number above 0, not ${maxLength}`);
  if (!(overlap >= 0 && overlap < maxLength))
    throw badOption(`overlap must be at least 0 and less than maxLength (${maxLength}), not ${overlap}`);
  const units: Unit[] = [];
  const sentences = yield* withWholeRows(text, segment(text, options), options);
  for (const [i, sentence] of sentences.entries()) {
    const seam = i === 0 ? Seam.heading : seamBetween(text, sentences[i - 1], sentence);
    const parts =
      (yield sentence.text) <= maxLength
        ? [[sentence.start, sentence.end]]
        : yield* cutSentence(text, sentence, options);
    for (const [start, end] of parts)
      units.push({ start, end, seam: start === sentence.start ? seam : Seam.inSentence });
  }

  const spanOf = (from: number, to: number): string => text.slice(units[from].start, units[to - 1].end);
  const chunks: Chunk[] = [];
  for (let [previous, fresh] = [0, 0]; fresh < units.length; ) {
    const mayRepeat = overlap === 0 || units[fresh].seam === Seam.heading ? 0 : fresh - previous - 1;
    const repeatable = yield* longestFit(mayRepeat, overlap, (n) => spanOf(fresh - n, fresh));
    const first = fresh - (yield* longestFit(repeatable, maxLength, (n) => spanOf(fresh - n, fresh + 1)));
    const furthest =
      fresh + 1 + (yield* longestFit(units.length - fresh - 1, maxLength, (n) => spanOf(first, fresh + 1 + n)));
    // A better seam is worth a shorter chunk, down to half the length, or a quarter for a heading.
    let end = furthest;
    for (let at = furthest - 1; at > fresh && furthest < units.length; at--) {
      const share = (units[at - 1].end - units[first].start) / (units[furthest - 1].end - units[first].start);
      const longEnough =
        share >= (units[at].seam === Seam.heading ? 0.25 : 0.5) || units[end].seam === Seam.afterHeading;
      if (longEnough && units[at].seam > units[end].seam && (yield spanOf(first, at)) <= maxLength) end = at;
    }
    chunks.push({ text: spanOf(first, end), start: units[first].start, end: units[end - 1].end });
    [previous, fresh] = [first, end];
  }
  return chunks;
}

/** Packs whole sentences into chunks of a limited length, and prefers to cut at headings and paragraphs. */
export function chunk(text: string, options: ChunkOptions): Chunk[] {
  const length = options?.length ?? ((part: string): number => part.length);
  if (typeof length !== "function") throw badOption("length must be a function that measures a string");
  const work = packChunks(text, options);
  let step = work.next();
  while (!step.done) step = work.next(length(step.value));
  return step.value;
}
