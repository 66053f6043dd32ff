import * as v from "valibot";
import { parameterCount, RULES } from "../combine/combine.js";
import type { ClassifierData } from "../learn/classifier.js";
import { Allocator, allocateNetwork } from "../learn/network/stack.js";
import type { NgramData } from "../lm/ngrams.js";
import type { ModelData, StageData } from "./data.js";

/** Limits on declared sizes, so that a small file cannot ask for much memory or time. */
const MAX_FEATURES = 512;
const MAX_PARTS = 16;
const MAX_LAYER_SIZE = 1024;

function fitsStage(classifier: ClassifierData, { templates, values }: StageData): boolean {
  if (classifier.learner === "network") {
    const { embeddings, weights, vocabulary, inputs } = classifier;
    return (
      inputs.every((input) => input < templates.length) &&
      embeddings.scales.length === vocabulary.length &&
      embeddings.levels.length === vocabulary.length * classifier.embedding &&
      weights.levels.length === allocateNetwork(classifier, 1, 1, new Allocator()).weightCount &&
      weights.levels.length % weights.scales.length === 0
    );
  }
  if (classifier.learner === "svm" || classifier.learner === "svm2") {
    const fits =
      classifier.learner === "svm"
        ? classifier.valueWeights.length === values.length
        : Number.isInteger(Math.log2(classifier.weights.length));
    return fits && classifier.means.length === values.length && classifier.deviations.length === values.length;
  }
  return (
    classifier.steps.length === values.length &&
    classifier.steps.every(({ cuts, weights }) => weights.length === cuts.length + 2)
  );
}

function isTree({ vocabulary, histories, words, logProbabilities, backOffs }: NgramData): boolean {
  return (
    [histories, logProbabilities, backOffs].every(({ length }) => length === words.length) &&
    words.every(
      (word, node) =>
        node === 0 || (histories[node] >= 0 && histories[node] < node && word >= 0 && word < vocabulary.length),
    )
  );
}

function modelSchema(): v.GenericSchema {
  const number = v.pipe(v.number(), v.finite());
  const positive = v.pipe(number, v.gtValue(0));
  const probability = v.pipe(number, v.minValue(0), v.maxValue(1));
  const numbers = v.array(number);
  const floats = v.pipe(
    v.instance(Float32Array),
    v.check((array) => array.every(Number.isFinite), "a weight is not finite"),
  );
  const ints = v.instance(Int32Array);
  const table = v.pipe(
    ints,
    v.check(({ length }) => length > 0 && length % 2 === 0, "a table has a wrong length"),
  );
  const names = v.pipe(v.array(v.pipe(v.string(), v.maxLength(200))), v.maxLength(MAX_FEATURES));
  const some = <Item extends v.GenericSchema>(
    item: Item,
  ): v.GenericSchema<v.InferInput<Item>[], v.InferOutput<Item>[]> =>
    v.pipe(v.array(item), v.minLength(1), v.maxLength(MAX_PARTS));
  const size = v.pipe(positive, v.multipleOf(8), v.maxValue(MAX_LAYER_SIZE));
  const calibration = v.object({ slope: number, intercept: number });
  const quantised = v.object({ levels: v.instance(Int8Array), scales: floats });
  const scaling = { means: numbers, deviations: v.array(positive) };
  const classifier = v.variant("learner", [
    v.object({
      learner: v.picklist(["maxent", "boost"]),
      table,
      unit: number,
      bias: number,
      steps: v.array(v.object({ cuts: numbers, weights: numbers })),
    }),
    v.object({ learner: v.literal("svm"), table, unit: number, bias: number, valueWeights: numbers, ...scaling }),
    v.object({ learner: v.literal("svm2"), weights: v.instance(Int16Array), unit: number, ...scaling }),
    v.object({
      learner: v.literal("network"),
      embedding: size,
      layers: some(size),
      sequential: v.boolean(),
      inputs: v.pipe(v.array(v.pipe(number, v.integer(), v.minValue(0))), v.maxLength(MAX_FEATURES)),
      vocabulary: ints,
      embeddings: quantised,
      weights: quantised,
    }),
  ]);
  const ngrams = v.pipe(
    v.object({
      vocabulary: v.array(v.string()),
      histories: ints,
      words: ints,
      logProbabilities: floats,
      backOffs: floats,
    }),
    v.check((data) => isTree(data), "the n-grams do not form a tree"),
  );
  const stage = v.pipe(
    v.object({
      templates: names,
      values: names,
      members: some(v.object({ classifier, calibration })),
      combination: v.object({ rule: v.picklist(RULES), parameters: numbers }),
      calibration,
      hiddenEvents: v.optional(
        v.object({
          ngrams,
          weight: v.pipe(positive, v.maxValue(10)),
          prior: v.pipe(number, v.minValue(-20), v.maxValue(20)),
          calibration,
        }),
      ),
      within: v.optional(number),
      carry: v.optional(number),
      needsAudio: v.optional(v.boolean()),
    }),
    v.check(
      ({ combination, members }) => combination.parameters.length === parameterCount(combination.rule, members.length),
      "the combination does not fit its members",
    ),
    v.check(
      (data) => data.members.every((member) => fitsStage(member.classifier, data)),
      "a classifier does not fit its features",
    ),
  );
  return v.object({
    kind: v.picklist(["text", "speech"]),
    language: v.string(),
    trainingHash: v.string(),
    thresholds: v.object({ f1: probability, nist: probability }),
    untimedThreshold: v.optional(probability),
    stages: some(stage),
    tagger: v.optional(v.object({ table, unit: number, tags: v.pipe(names, v.minLength(1)) })),
    lexicon: v.optional(table),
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
