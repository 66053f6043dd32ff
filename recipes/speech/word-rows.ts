import { countIds } from "../../src/learn/columns.js";
import { hashText } from "../../src/learn/math.js";
import type { Random } from "../../src/learn/random.js";
import type { Examples } from "../../src/learn/rows.js";
import { concatenate } from "../../src/train/examples.js";
import { type Mixture, type Roughen, roughPieces } from "./data.js";
import { examplesOf } from "./examples.js";
import { type Register, registerOf } from "./registers.js";

/** It is in no vocabulary, so rows of talk are read as they will be when the model is used. */
const TALK_ID = 0;

function withRegister(examples: Examples, register: Register): Examples {
  const { count, idWidth } = examples;
  const ids = new Int32Array(count * (idWidth + 1)).fill(register === "talk" ? TALK_ID : hashText(register));
  for (let at = 0; at < examples.ids.length; at++) ids[at + Math.floor(at / idWidth)] = examples.ids[at];
  return { ...examples, ids, idWidth: idWidth + 1 };
}

/** A mixture's rows for a network. After the ids of `templates`, each row has that of its register. */
export function networkRows(
  mixture: Mixture,
  templates: readonly string[],
  roughen: Roughen,
  random: Random,
): Examples {
  return concatenate(
    mixture.flatMap((corpus) => {
      const examples = examplesOf(roughPieces([corpus], roughen, random), { templates, values: [] });
      return examples.count === 0 ? [] : [withRegister(examples, registerOf(corpus[0], corpus[1]))];
    }),
  );
}

/** What one use of an id is worth beside one use of a word. Pairs and long affixes repeat much that words say. */
const WORTH: Readonly<Record<string, number>> = { "form[0]+form[1]": 0.4, "ending4[0]": 0.7, "opening4[0]": 0.7 };
const LEAST_USES = 3;

/** The `size` ids of `templates` that are most worth an embedding, in ascending order, which compresses best. */
export function chooseVocabulary(rows: Examples, templates: readonly string[], size: number): Int32Array {
  const candidates = templates.flatMap((template, column) => {
    const { ids, counts } = countIds(rows, [column]);
    const common = [...ids.keys()].filter((index) => index > 0 && counts[index] >= LEAST_USES);
    return common.map((index) => ({ id: ids[index], worth: counts[index] * (WORTH[template] ?? 1) }));
  });
  candidates.sort((a, b) => b.worth - a.worth);
  return Int32Array.from(new Set(candidates.slice(0, size).map(({ id }) => id))).sort();
}

/** A vocabulary, followed by the ids of the registers in `rows`, which only training needs. */
export function withRegisterIds(vocabulary: Int32Array, rows: Examples): Int32Array {
  const registers = countIds(rows, [rows.idWidth - 1]).ids.filter((id, index) => index > 0 && id !== TALK_ID);
  return Int32Array.from([...vocabulary, ...registers]);
}
