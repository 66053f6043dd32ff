import * as v from "valibot";
import { parameterCount, RULES } from "../combine/combine.js";
import {
  finiteFloats,
  finiteNumber,
  finiteNumbers,
  MAX_FEATURES,
  packedTable,
  positiveNumber,
  someParts,
} from "../learn/field-schemas.js";
import type { ClassifierData } from "../learn/learners.js";
import { LEARNERS, learnerNamed } from "../learn/learners.js";
import type { NgramData } from "../lm/ngrams.js";
import type { FeatureSet, ModelData } from "./data.js";

const fitsStage = (classifier: ClassifierData, { templates, values }: FeatureSet): boolean =>
  learnerNamed(classifier.learner).fits(classifier, templates.length, values.length);

function isTree({ vocabulary, histories, words, logProbabilities, backOffs }: NgramData): boolean {
  return (
    [histories, logProbabilities, backOffs].every(({ length }) => length === words.length) &&
    words.every(
      (word, node) =>
        node === 0 || (histories[node] >= 0 && histories[node] < node && word >= 0 && word < vocabulary.length),
    )
  );
}

/** The sizes of a gate's tables, which the format fixes. The scanner's constants lie in a later layer. */
const CLASS_PAIRS = 32 * 32;
const LEVEL_PAIRS = 8 * 8;

function modelSchema(): v.GenericSchema {
  const number = finiteNumber();
  const probability = v.pipe(number, v.minValue(0), v.maxValue(1));
  const ints = v.instance(Int32Array);
  const bytes = (length: number): v.GenericSchema =>
    v.pipe(
      v.instance(Int8Array),
      v.check((table) => table.length === length, `the table must have ${length} cells`),
    );
  const names = v.pipe(v.array(v.pipe(v.string(), v.maxLength(200))), v.maxLength(MAX_FEATURES));
  const calibration = v.object({ slope: number, intercept: number });
  const classifier = v.variant(
    "learner",
    LEARNERS.map((name) => v.object({ learner: v.literal(name), ...(learnerNamed(name).schema() as v.ObjectEntries) })),
  );
  const ngrams = v.pipe(
    v.object({
      vocabulary: v.array(v.string()),
      histories: ints,
      words: ints,
      logProbabilities: finiteFloats(),
      backOffs: finiteFloats(),
    }),
    v.check((data) => isTree(data), "the n-grams do not form a tree"),
  );
  const stage = v.pipe(
    v.object({
      templates: names,
      values: names,
      members: someParts(v.object({ classifier, calibration })),
      combination: v.object({ rule: v.picklist(RULES), parameters: finiteNumbers() }),
      calibration,
      hiddenEvents: v.optional(
        v.object({
          ngrams,
          weight: v.pipe(positiveNumber(), v.maxValue(10)),
          prior: v.pipe(number, v.minValue(-20), v.maxValue(20)),
          calibration,
        }),
      ),
      within: v.optional(number),
      carry: v.optional(number),
      skipsAdded: v.optional(v.boolean()),
      needsAudio: v.optional(v.boolean()),
      needsTimes: v.optional(v.boolean()),
    }),
    v.check(
      ({ combination, members }) => combination.parameters.length === parameterCount(combination.rule, members.length),
      "the combination does not fit its members",
    ),
    v.check(
      (data) => data.members.every((member) => fitsStage(member.classifier as ClassifierData, data)),
      "a classifier does not fit its features",
    ),
  );
  return v.object({
    kind: v.picklist(["text", "speech"]),
    language: v.string(),
    trainingHash: v.string(),
    thresholds: v.object({ f1: probability, nist: probability }),
    untimedThreshold: v.optional(probability),
    stages: someParts(stage),
    tagger: v.optional(v.object({ table: packedTable(), unit: number, tags: v.pipe(names, v.minLength(1)) })),
    lexicon: v.optional(packedTable()),
    gate: v.optional(
      v.object({
        spaced: bytes(CLASS_PAIRS),
        afterTerminal: bytes(CLASS_PAIRS),
        joined: bytes(CLASS_PAIRS),
        wordLevels: bytes(LEVEL_PAIRS),
      }),
    ),
    readsLayout: v.optional(v.boolean()),
    splitsKana: v.optional(v.boolean()),
    spellings: v.optional(v.string()),
    markThresholds: v.optional(v.object({ comma: probability, question: probability })),
  });
}

/** Throws unless `value` is a model whose parts fit together. */
export function checkModel(value: unknown): ModelData {
  const { issues } = v.safeParse(modelSchema(), value, { abortEarly: true });
  if (issues) throw new Error(`${v.getDotPath(issues[0]) ?? "header"}: ${issues[0].message}`);
  return value as ModelData;
}
