import * as v from "valibot";
import { RULES } from "../combine/combine.js";
import { badInput } from "../errors.js";
import { parseJsonValues } from "../formats/json.js";
import { LEARNERS } from "../learn/learners.js";

const paths = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((given) => [given].flat()),
  v.minLength(1),
);
const learners = v.pipe(v.array(v.picklist(LEARNERS)), v.minLength(1));

const features = v.pipe(
  v.union([
    v.string(),
    v.strictObject({
      name: v.string(),
      templates: v.optional(v.array(v.string())),
      values: v.optional(v.array(v.string())),
      learners: v.optional(learners),
    }),
  ]),
  v.transform((given) => (typeof given === "string" ? { name: given } : given)),
);

const experiment = v.strictObject({
  name: v.string(),
  kind: v.optional(v.picklist(["text", "speech"])),
  language: v.optional(v.string()),
  train: paths,
  dev: v.optional(paths),
  test: v.union([
    v.pipe(
      paths,
      v.transform((given) => ({ test: given })),
    ),
    v.record(v.string(), paths),
  ]),
  features: v.optional(v.pipe(v.array(features), v.minLength(1)), ["standard"]),
  learners: v.optional(learners, ["boost", "maxent", "svm"]),
  combinations: v.optional(v.array(v.picklist(RULES)), [...RULES]),
  languageModel: v.optional(v.boolean(), false),
  /** More text for the language model. */
  languageModelData: v.optional(paths),
  /** The corpus's own tags, or the files on which to train a tagger. */
  tags: v.optional(v.union([v.literal("gold"), paths])),
  fineTags: v.optional(v.boolean(), false),
  speakers: v.optional(v.boolean(), false),
  /** Otherwise the threshold is a half, as in the text paper. */
  tuneThresholds: v.optional(v.boolean(), true),
});

const recipe = v.strictObject({
  title: v.optional(v.string(), "Experiment"),
  seed: v.optional(v.pipe(v.number(), v.integer()), 1),
  experiments: v.pipe(v.array(experiment), v.minLength(1)),
});

export type Recipe = v.InferOutput<typeof recipe>;
export type Experiment = v.InferOutput<typeof experiment>;
export type FeatureChoice = Experiment["features"][number];

export function readRecipe(text: string): Recipe {
  const { issues, output } = v.safeParse(recipe, parseJsonValues(text)[0], { abortEarly: true });
  if (issues)
    throw badInput(
      `${v.getDotPath(issues[0]) ?? "the recipe"}: ${issues[0].message}; docs/training.md describes recipes`,
    );
  return output as Recipe;
}
