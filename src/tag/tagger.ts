import { GOLDEN_RATIO, hashText, mix } from "../learn/math.js";
import { lookUp } from "../learn/packed-table.js";
import type { TaggerData } from "../model/data.js";

const FEATURE_COUNT = 26;

/** Hashes of each word's forms, with two places of padding on either side. */
class Forms {
  private readonly words: Int32Array;
  private readonly endings: Int32Array[];
  private readonly openings: Int32Array[];
  private readonly shapes: Int32Array;

  constructor(words: readonly string[]) {
    const padded = [
      "<s>",
      "<s>",
      ...words.map((word) => word.toLowerCase().replaceAll("’", "'").replace(/\d+/g, "0")),
      "</s>",
      "</s>",
    ];
    const column = (part: (word: string) => string): Int32Array =>
      Int32Array.from(padded, (word) => hashText(part(word)));
    this.words = column((word) => word);
    this.endings = [1, 2, 3, 4].map((length) => column((word) => word.slice(-length)));
    this.openings = [1, 3, 5].map((length) => column((word) => word.slice(0, length)));
    this.shapes = column((word) => word.replace(/\p{L}+/gu, "a") + Math.min(word.length, 9));
  }

  /** `guesses` are an earlier pass's tags, which let a word see its right neighbours' likely tags. */
  features(position: number, tags: Int32Array, guesses: Int32Array, ids: Int32Array): void {
    const { words, endings, openings, shapes } = this;
    const at = position + 2;
    const [tag1, tag2, ahead1, ahead2] = [
      tags[position - 1],
      tags[position - 2],
      guesses[position + 1],
      guesses[position + 2],
    ].map((tag) => tag ?? -2);
    let count = 0;
    const add = (a: number, b = 0, c = 0): void => {
      ids[count] = mix(mix(mix(a + count) + b) + c);
      count++;
    };
    for (let offset = -2; offset <= 2; offset++) add(words[at + offset]);
    for (const column of endings) add(column[at]);
    for (const column of openings) add(column[at]);
    add(shapes[at]);
    add(endings[2][at - 1]);
    add(endings[2][at + 1]);
    add(words[at - 1], words[at]);
    add(words[at], words[at + 1]);
    add(tag1);
    add(tag1, tag2);
    add(tag1, words[at]);
    add(tag1, endings[1][at]);
    add(ahead1);
    add(ahead1, ahead2);
    add(ahead1, words[at]);
    add(tag1, ahead1);
    add(tag1, ahead1, words[at]);
  }
}

export const weightId = (feature: number, tag: number): number => mix(feature + Math.imul(tag + 1, GOLDEN_RATIO));

/** Two greedy passes from left to right. `choose` picks a position's tag from its features. */
export function tagInPasses(
  words: readonly string[],
  choose: (ids: Int32Array, position: number) => number,
): Int32Array {
  const forms = new Forms(words);
  const ids = new Int32Array(FEATURE_COUNT);
  let guesses = new Int32Array(words.length).fill(-1);
  for (let pass = 0; pass < 2; pass++) {
    const tags = new Int32Array(words.length);
    for (let position = 0; position < words.length; position++) {
      forms.features(position, tags, guesses, ids);
      tags[position] = choose(ids, position);
    }
    guesses = tags;
  }
  return guesses;
}

/** A part-of-speech tagger for words without case or punctuation. */
export class Tagger {
  constructor(private readonly data: TaggerData) {}

  tagIds(words: readonly string[]): Int32Array {
    const { table, tags } = this.data;
    return tagInPasses(words, (ids) => {
      let [best, bestScore] = [0, Number.NEGATIVE_INFINITY];
      for (let tag = 0; tag < tags.length; tag++) {
        let score = 0;
        for (const id of ids) score += lookUp(table, weightId(id, tag));
        if (score > bestScore) [best, bestScore] = [tag, score];
      }
      return best;
    });
  }

  tag(words: readonly string[]): string[] {
    return Array.from(this.tagIds(words), (id) => this.data.tags[id]);
  }
}
