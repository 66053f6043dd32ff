import { IdIndex } from "../learn/id-index.js";
import { packWeights } from "../learn/packed-table.js";
import { Random } from "../learn/random.js";
import type { TaggerData } from "../model/data.js";
import { tagInPasses, weightId } from "./tagger.js";

export interface TaggedWord {
  readonly word: string;
  readonly tag: string;
}

/** The right tag must win by this much. */
const MARGIN = 12;
/** Features hidden in training teach the others to stand in for an unknown word. */
const DROPOUT = 0.12;

/** An averaged perceptron. Give it running text, not sentences: it must not count on knowing where they end. */
export function trainTagger(documents: readonly (readonly TaggedWord[])[], seed = 1, epochs = 8): TaggerData {
  const random = new Random(seed);
  const tags = [...new Set(documents.flatMap((words) => words.map(({ tag }) => tag)))].sort();
  const index = new IdIndex();
  // For each feature: its weight for each tag, then the sums from which the averages follow.
  const rows: Float32Array[] = [];
  const scores = new Float32Array(tags.length);
  const order = [...documents];
  let step = 1;
  const update = (id: number, tag: number, amount: number): void => {
    const feature = index.add(id);
    rows[feature] ??= new Float32Array(2 * tags.length);
    rows[feature][tag] += amount;
    rows[feature][tags.length + tag] += amount * step;
  };
  const argMax = (): number => scores.indexOf(Math.max(...scores));
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const words of random.shuffle(order)) {
      tagInPasses(
        words.map(({ word }) => word),
        (allIds, position) => {
          const ids = allIds.filter(() => !random.chance(DROPOUT));
          scores.fill(0);
          for (const id of ids) {
            const row = rows[index.get(id)];
            if (row) for (let tag = 0; tag < tags.length; tag++) scores[tag] += row[tag];
          }
          const guess = argMax();
          const right = tags.indexOf(words[position].tag);
          scores[right] -= MARGIN;
          const rival = argMax();
          for (const id of rival === right ? [] : ids) {
            update(id, right, 1);
            update(id, rival, -1);
          }
          step++;
          return guess;
        },
      );
    }
  }
  const [ids, weights] = [[0], [0]];
  index.ids().forEach((id, feature) => {
    for (let tag = 0; feature > 0 && tag < tags.length; tag++) {
      const average = rows[feature][tag] - rows[feature][tags.length + tag] / step;
      if (Math.abs(average) < 0.9) continue;
      ids.push(weightId(id, tag));
      weights.push(average);
    }
  });
  return { tags, ...packWeights(Int32Array.from(ids), weights) };
}
