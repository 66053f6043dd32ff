import { at, badInput } from "../../errors.js";
import { separator } from "../../language/spacing.js";
import { checkWords } from "../../speech/words.js";
import { parseJsonValues } from "../json.js";
import type { CorpusDocument } from "./document.js";
import type { CorpusReader } from "./reader.js";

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

export const recordsReader: CorpusReader<"jsonl"> = {
  name: "jsonl",
  detect(head, text) {
    if (!head.startsWith("{")) return undefined;
    const firstLine = text.trimStart().split("\n", 1)[0];
    const isLabelled =
      /"sentences"\s*:\s*\[\s*"/.test(firstLine) ||
      /"eos"\s*:/.test(head) ||
      /^\{\s*"id"[^\n]*"words"\s*:\s*\[\s*\{\s*"word"/.test(head);
    return isLabelled ? "signature" : undefined;
  },
  read: readRecords,
};
