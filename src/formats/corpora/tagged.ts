import { badInput } from "../../errors.js";
import { separator } from "../../language/spacing.js";
import { linesOf } from "../lines.js";
import { type CorpusDocument, spell, type Token } from "./document.js";
import type { CorpusReader } from "./reader.js";

// Penn brackets and word/TAG files. Both hold tokens, so the spacing of the text is restored by rule.

type Pair = readonly [word: string, tag: string];

const ESCAPES: Readonly<Record<string, string>> = {
  "-LRB-": "(",
  "-RRB-": ")",
  "-LSB-": "[",
  "-RSB-": "]",
  "-LCB-": "{",
  "-RCB-": "}",
  "``": '"',
  "''": '"',
  "`": "'",
};
const OPENS = /^(?:-L[RSC]B-|``?|[([{$#])$/;
const CLINGS = /^(?:-R[RSC]B-|''|[.,;:?!%)\]}]+|n't|'(?:s|re|ve|ll|d|m)?)$/i;

function toTokens(pairs: readonly Pair[]): Token[] {
  // Treebanks write a second full stop after an abbreviation that ends a sentence.
  const kept = pairs.filter(([word], i) => !(word === "." && /\w\.$/.test(pairs[i - 1]?.[0] ?? "")));
  return kept.map(([word, tag], i) => {
    const next = kept[i + 1]?.[0] ?? "";
    return {
      word: Object.hasOwn(ESCAPES, word) ? ESCAPES[word] : word.replace(/\\([/*])/g, "$1"),
      tag,
      spaceAfter: !OPENS.test(word) && !CLINGS.test(next) && separator(word, next) !== "",
    };
  });
}

function toDocument(sentences: readonly (readonly Pair[])[]): CorpusDocument[] {
  const tokens = sentences.filter(({ length }) => length > 0).map(toTokens);
  return [{ tokens, sentences: tokens.map(spell) }];
}

function readPenn(text: string): CorpusDocument[] {
  const sentences: Pair[][] = [];
  let depth = 0;
  for (const [bracket, tag, word] of text.matchAll(/\(([^\s()]+)\s+([^\s()]+)\s*\)|[()]/g)) {
    if (bracket === "(" && depth++ === 0) sentences.push([]);
    else if (bracket === ")" && --depth < 0)
      throw badInput(`tree ${sentences.length} has one closing bracket too many`);
    else if (word && tag !== "-NONE-") sentences.at(-1)?.push([word, tag]);
  }
  if (depth > 0) throw badInput(`tree ${sentences.length} is never closed; is the file cut off?`);
  return toDocument(sentences);
}

/** One sentence a line, or one token a line with a blank line or a rule after each sentence. */
function readWordTags(text: string): CorpusDocument[] {
  const lines = linesOf(text).map((line) => line.trim());
  const oneTokenALine = lines.filter((line) => /\s/.test(line)).length < lines.filter(Boolean).length / 10;
  const sentences: Pair[][] = [[]];
  for (const line of lines) {
    // A word may hold slashes of its own, so the tag follows the last.
    const pairs = line
      .split(/\s+/)
      .filter((item) => item.lastIndexOf("/") > 0)
      .map((item): Pair => [item.slice(0, item.lastIndexOf("/")), item.slice(item.lastIndexOf("/") + 1)]);
    for (const pair of pairs) sentences[sentences.length - 1].push(pair);
    if (!oneTokenALine || pairs.length === 0) sentences.push([]);
  }
  return toDocument(sentences);
}

export const pennReader: CorpusReader<"penn"> = {
  name: "penn",
  detect: (head) =>
    /^\(\s*(?:[A-Z]+\s*)?\([A-Z]/m.test(head) && /\([A-Z]+ [^\s()]+\)/.test(head) ? "syntax" : undefined,
  read: readPenn,
};

const SAMPLED_ITEMS = 300;
const LEAST_TAGGED_SHARE = 0.85;

export const wordTagReader: CorpusReader<"tagged"> = {
  name: "tagged",
  detect(head) {
    const items = head.split(/\s+/, SAMPLED_ITEMS).filter((item) => !/^[=[\]]*$/.test(item));
    const tagged = items.filter((item) => /.\/[^/\s]{1,12}$/.test(item));
    // A transcript's paths and dates may have slashes too, so this is the weakest sign.
    return tagged.length > LEAST_TAGGED_SHARE * items.length ? "line" : undefined;
  },
  read: readWordTags,
};
