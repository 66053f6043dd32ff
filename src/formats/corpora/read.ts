import { at, badInput, checkChoice } from "../../errors.js";
import { separator } from "../../language/spacing.js";
import { type LabelledWord, labelWord } from "../../speech/labels.js";
import { readMarks } from "../../speech/marks.js";
import { checkWords, runsOf, sameTrack, type Word } from "../../speech/words.js";
import { split } from "../../text/segment.js";
import { detectTranscript, HEAD_LENGTH } from "../detect.js";
import { parseJsonValues } from "../json.js";
import { linesOf } from "../lines.js";
import { readTranscript } from "../transcripts/read.js";
import { readConllu } from "./conllu.js";
import type { CorpusDocument } from "./document.js";
import { readPenn, readWordTags } from "./tagged.js";

export const CORPUS_FORMATS = ["jsonl", "conllu", "lines", "penn", "tagged", "transcript", "prose"] as const;
export type CorpusFormat = (typeof CORPUS_FORMATS)[number];

function detectCorpus(text: string): CorpusFormat {
  const head = text.slice(0, HEAD_LENGTH).trimStart();
  const firstLine = text.trimStart().split("\n", 1)[0];
  if (
    /^\{/.test(head) &&
    (/"sentences"\s*:\s*\[\s*"/.test(firstLine) ||
      /"eos"\s*:/.test(head) ||
      /^\{\s*"id"[^\n]*"words"\s*:\s*\[\s*\{\s*"word"/.test(head))
  )
    return "jsonl";
  if (/^\d+(?:\t[^\t\n]*){9}$/m.test(head)) return "conllu";
  if (/^\(\s*(?:[A-Z]+\s*)?\([A-Z]/m.test(head) && /\([A-Z]+ [^\s()]+\)/.test(head)) return "penn";
  if (detectTranscript(head)) return "transcript";
  const items = head.split(/\s+/, 300).filter((item) => !/^[=[\]]*$/.test(item));
  if (items.length > 0 && items.filter((item) => /.\/[^/\s]{1,12}$/.test(item)).length > 0.85 * items.length)
    return "tagged";
  return "lines";
}

function readRecords(text: string): CorpusDocument[] {
  return parseJsonValues(text)
    .flat()
    .map((value, i) =>
      at(`record ${i + 1}`, () => {
        const { id, lang, sentences, words, audio, format } = (value ?? {}) as Record<string, never>;
        if (words) checkWords(words);
        else if (
          !Array.isArray(sentences) ||
          (sentences as unknown[]).some((sentence) => typeof sentence !== "string")
        ) {
          throw badInput('it needs "sentences", an array of strings, or "words" with "eos" labels');
        }
        if ([lang, audio].some((field) => field != null && typeof field !== "string"))
          throw badInput('"lang" and "audio" must be strings');
        return {
          id: `${id ?? i + 1}`,
          language: lang ?? undefined,
          audio: audio ?? undefined,
          format,
          ...(words ? { words } : { sentences: spaced(sentences) }),
        };
      }),
    );
}

/** Sentences that were saved without their trailing space get one, where the script has spaces. */
function spaced(sentences: readonly string[]): readonly string[] {
  if (sentences.length < 3 || sentences.some((sentence) => /\s$/.test(sentence.slice(-1)))) return sentences;
  return sentences.map((sentence, i) => sentence + separator(sentence, sentences[i + 1] ?? ""));
}

/** A blank line parts paragraphs, unless there is one after nearly every sentence. */
function readLines(text: string): CorpusDocument[] {
  const lines = linesOf(text).map((line) => line.trim());
  const kept = lines.flatMap((line, i) => (line ? [{ line, endsParagraph: lines[i + 1] === "" }] : []));
  const doubleSpaced = kept.filter(({ endsParagraph }) => endsParagraph).length > 0.9 * kept.length - 1;
  return [
    {
      sentences: kept.map(
        ({ line, endsParagraph }, i) =>
          line + (endsParagraph && !doubleSpaced ? "\n\n" : separator(line, kept[i + 1]?.line ?? "")),
      ),
    },
  ];
}

/** The text model tells which of a transcript's marks end sentences. */
export function labelTranscript(words: readonly Word[], language: string | undefined): LabelledWord[] {
  const marks = readMarks(words, language);
  return words.map((word, i) => ({
    ...word,
    ...labelWord(word.word, /[^\p{L}\p{N}]{0,8}$/u.exec(word.word)?.[0] ?? "", marks[i] > 0),
  }));
}

function readPunctuated(text: string, language: string | undefined): CorpusDocument[] {
  const transcript = readTranscript(text);
  const own = language ?? transcript.language;
  return runsOf(transcript.words, (a, b) => a.recording === b.recording).map((words) => ({
    language: own,
    words: runsOf(words, sameTrack).flatMap((track) => labelTranscript(track, own)),
  }));
}

export interface CorpusOptions {
  /** By default, the content tells. "prose" is running text, cut by the shipped model; it suits speech training only. */
  readonly format?: CorpusFormat;
  readonly language?: string;
  /** CoNLL-U: take tags from the XPOS column. */
  readonly fineTags?: boolean;
}

export function readCorpus(text: string, { format, language, fineTags }: CorpusOptions = {}): CorpusDocument[] {
  checkChoice("format", format, CORPUS_FORMATS);
  const readers: Record<CorpusFormat, () => CorpusDocument[]> = {
    jsonl: () => readRecords(text),
    conllu: () => readConllu(text, fineTags),
    lines: () => readLines(text),
    penn: () => readPenn(text),
    tagged: () => readWordTags(text),
    transcript: () => readPunctuated(text, language),
    prose: () => [{ sentences: split(text, { language }).map((sentence) => `${sentence} `) }],
  };
  return readers[format ?? detectCorpus(text)]().map((document) => ({
    ...document,
    language: document.language ?? language,
  }));
}
