import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { hasEnding } from "../detection.js";
import { TRANSCRIPT_READERS } from "../formats/transcripts/readers.js";
import type { Word } from "../speech/words.js";
import { measuredEnd, measuredStart } from "../speech/words.js";
import type { CorpusFile } from "./corpus-file.js";
import { hasOwnLabels, isPunctuated, isSpoken, wordsIn } from "./corpus-file.js";

// Recognisers save one recording in several formats. Read as several recordings, they would lie on both sides of the
// split between training and dev.

/** Copies of a recording start and end within this many seconds of each other. */
const TIME_TOLERANCE = 2;
/** Files of one name are compared by the runs of letters, of this length, near their starts. */
const RUN_LENGTH = 24;
const COMPARED_LETTERS = 100_000;
/** The share of runs that they must have in common. It leaves room for speakers' names in one of them. */
const LEAST_SHARED = 0.5;

/** What tells a file's recording, whatever its format. */
interface Identity {
  readonly file: CorpusFile;
  /** Its path without a transcript's ending, or a language tag or audio ending before that. */
  readonly name: string;
  /** A hash of all its letters and digits, and the first of those. */
  readonly digest: string;
  readonly opening: string;
  /** NaN in a file without times. */
  readonly start: number;
  readonly end: number;
  /** How much there is to learn from it, the weightiest measure first. */
  readonly merits: readonly number[];
}

function nameOf(path: string): string {
  const unzipped = resolve(path).replace(/\.gz$/, "");
  const ending = TRANSCRIPT_READERS.flatMap(({ endings }) => endings).find((own) => hasEnding(unzipped, own));
  return ending ? unzipped.slice(0, -ending.length).replace(/\.[a-z][a-z\d]{1,2}(?:-\w+)?$/i, "") : unzipped;
}

function identify(file: CorpusFile): Identity {
  const hash = createHash("sha256");
  let opening = "";
  for (const { words, sentences = [] } of file.documents) {
    const letters = (words?.map(({ word }) => word) ?? sentences)
      .join(" ")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "");
    hash.update(letters);
    opening += letters.slice(0, COMPARED_LETTERS - opening.length);
  }
  const words = wordsIn(file);
  const share = (time: (word: Word) => number): number =>
    words.filter((word) => !Number.isNaN(time(word))).length / words.length || 0;
  return {
    file,
    name: nameOf(file.path),
    digest: hash.digest("hex"),
    opening,
    start: words[0]?.start ?? Number.NaN,
    end: words.at(-1)?.end ?? Number.NaN,
    merits: [
      Number(isSpoken(file)),
      Number(isPunctuated(file)),
      Number(hasOwnLabels(file)),
      Number(file.documents.some(({ audio }) => audio)),
      share(measuredStart) + share(measuredEnd),
      Number(words.some(({ speaker }) => speaker != null)),
    ],
  };
}

/** Two readers of one script have the same words at other times. */
const timesAgree = (a: Identity, b: Identity): boolean =>
  !(Math.abs(a.start - b.start) > TIME_TOLERANCE || Math.abs(a.end - b.end) > TIME_TOLERANCE);

function runsIn({ opening }: Identity): Set<string> {
  return new Set(
    Array.from({ length: opening.length - RUN_LENGTH + 1 }, (_, at) => opening.slice(at, at + RUN_LENGTH)),
  );
}

function mostlyAlike(a: Identity, b: Identity): boolean {
  if (a.digest === b.digest) return true;
  const [fewer, more] = [runsIn(a), runsIn(b)].sort((x, y) => x.size - y.size);
  return [...fewer].filter((run) => more.has(run)).length > LEAST_SHARED * fewer.size;
}

const richerFirst = (a: Identity, b: Identity): number =>
  b.merits.map((merit, k) => merit - a.merits[k]).find(Boolean) ?? 0;

/**
 * Maps each file that repeats another's recording to that other, which is the copy with the most to learn from.
 * A copy has the same words at the same times, or the same name and mostly the same words. A file in `preferred`
 * outranks all of `files`, and is never itself a copy.
 */
export function findCopies(
  files: readonly CorpusFile[],
  preferred: readonly CorpusFile[] = [],
): Map<CorpusFile, CorpusFile> {
  const copies = new Map<CorpusFile, CorpusFile>();
  if (files.length + preferred.length < 2 || ![...files, ...preferred].some(isSpoken)) return copies;
  const [byDigest, byName] = [new Map<string, Identity[]>(), new Map<string, Identity[]>()];
  const keep = (own: Identity): void => {
    byDigest.set(own.digest, [...(byDigest.get(own.digest) ?? []), own]);
    byName.set(own.name, [...(byName.get(own.name) ?? []), own]);
  };
  preferred.map(identify).forEach(keep);
  for (const own of files.map(identify).sort(richerFirst)) {
    const original =
      byName.get(own.name)?.find((other) => mostlyAlike(own, other)) ??
      byDigest.get(own.digest)?.find((other) => own.opening !== "" && timesAgree(own, other));
    if (original) copies.set(own.file, original.file);
    else keep(own);
  }
  return copies;
}
