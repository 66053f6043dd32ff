import { distance } from "fastest-levenshtein";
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

const featureSet = v.strictObject({
  name: v.string(),
  templates: v.optional(v.array(v.string())),
  values: v.optional(v.array(v.string())),
  learners: v.optional(learners),
});

// A union would hide which key of the object is wrong.
const features = v.pipe(
  v.unknown(),
  v.transform((given) => (typeof given === "string" ? { name: given } : given)),
  featureSet,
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

/** By the length of the path to the object. */
const KEYS_AT_DEPTH: Readonly<Record<number, readonly string[]>> = {
  0: Object.keys(recipe.entries),
  2: Object.keys(experiment.entries),
  4: Object.keys(featureSet.entries),
};

/** A typo changes at most this many letters, or this share of a long name's. */
const TYPO = { letters: 2, share: 0.4 };

function suggestion(written: string, choices: readonly string[]): string {
  const distanceTo = (choice: string): number => distance(written.toLowerCase(), choice.toLowerCase());
  const [nearest] = choices.toSorted((a, b) => distanceTo(a) - distanceTo(b));
  return distanceTo(nearest) <= Math.max(TYPO.letters, TYPO.share * nearest.length)
    ? `did you mean "${nearest}"?`
    : `the choices are ${choices.join(", ")}`;
}

const isUnknownKey = ({ type, expected }: v.BaseIssue<unknown>): boolean =>
  type === "strict_object" && expected === "never";

function describeIssue(issue: v.BaseIssue<unknown>): string {
  const keys = (issue.path ?? []).map(({ key }) => `${key}`);
  const placeOf = (path: readonly string[]): string => path.join(".") || "the recipe";
  if (isUnknownKey(issue)) {
    const key = keys.pop() as string;
    return `${placeOf(keys)} has the unknown key ${JSON.stringify(key)}; ${suggestion(key, KEYS_AT_DEPTH[keys.length])}`;
  }
  if (issue.type === "picklist") {
    const choices = issue.expected?.match(/[\w-]+/g) ?? [];
    return `${placeOf(keys)} cannot be ${issue.received}; ${suggestion(`${issue.input}`, choices)}`;
  }
  const fault = issue.input === undefined ? " is missing" : `: ${issue.message}`;
  return `${placeOf(keys)}${fault}; docs/training.md describes recipes`;
}

export function readRecipe(text: string): Recipe {
  const { issues, output } = v.safeParse(recipe, parseJsonValues(text)[0]);
  // A misspelt key also makes the right one missing, and the spelling is the cause.
  if (issues) throw badInput(describeIssue(issues.find(isUnknownKey) ?? issues[0]));
  return output as Recipe;
}
