import { type Counts, type Metrics, metricsOf } from "../evaluate/metrics.js";
import { countPoints } from "../evaluate/outcome.js";
import type { CorpusDocument } from "../formats/corpora/document.js";
import type { Examples } from "../learn/rows.js";
import type { FeatureSet, ModelData } from "../model/data.js";
import { Cascade } from "../text/cascade.js";
import { SHAPE_FEATURES } from "../text/feature-sets.js";
import { adaptationStage } from "./adapt.js";
import { hasAddedGaps, widenedGate } from "./gate.js";
import { foldOf, LexiconBuilder } from "./lexicon.js";
import { type TrainingPlan, trainMembers } from "./plan.js";
import { doubtOf, screened } from "./screen.js";
import { checkBothClasses, inParts } from "./split-data.js";
import { assembleStage, stageLogOdds } from "./stage.js";
import { type TextDocument, textExamples, unscoredEnds } from "./text-examples.js";

/** A model without its thresholds, and its log-odds on dev, from which to tune them. */
export interface Fitted {
  readonly model: ModelData;
  readonly dev: Examples;
  readonly devLogOdds: Float32Array;
}

const MAX_WORDS = 200_000;

/** Templates that let an adapted stage overrule the earlier ones, and decide added gaps by itself. */
const CORRECTIONS = [
  "prior+trail.terminal+white",
  "added+trail.edge+next.shape",
  "added+trail.terminal+next.word",
  "doubled+trail.edge",
  "doubled+trail.edge+white",
  "doubled+trail.edge+added",
  "doubled+trail.edge+next.shape",
];

/** With those, the templates that an adapted model asks at every gap. They read one word on each side. */
const SCREEN = [
  ...CORRECTIONS,
  "trail.marks+white",
  "trail.marks+white+lead.marks+next.shape",
  "trail.terminal+white+prev.word",
  "trail.terminal+next.word+next.shape",
  "trail.terminal+white+prev.shape+next.shape",
];
export const ADAPTED_TEXT_STAGES = 2;

const asText = (documents: readonly CorpusDocument[]): TextDocument[] =>
  documents.map(({ id = "", sentences = [], language }) => ({ id, sentences, language }));

/** Induces a lexicon from the training documents, and extracts rows with it. `widens` lets them open the gate too. */
export function prepareText(
  blank: ModelData,
  documents: readonly CorpusDocument[],
  set: FeatureSet,
  widens = false,
): { model: ModelData; train: Examples; extract: (others: readonly CorpusDocument[]) => Examples } {
  const parts = asText(inParts(documents, 100));
  const builder = new LexiconBuilder();
  for (const { id, sentences } of parts) for (const sentence of sentences) builder.addSentence(sentence, foldOf(id));
  const standard = { ...blank, lexicon: builder.build(MAX_WORDS) };
  const model = widens ? { ...standard, gate: widenedGate(standard, documents) } : standard;
  const kernelFor = builder.heldOut(model, MAX_WORDS);
  const cascade = new Cascade(model);
  return {
    model,
    train: textExamples(parts, { set, cascade, kernelFor }),
    extract: (others) => textExamples(asText(others), { set, cascade }),
  };
}

export function fitText(
  blank: ModelData,
  plan: TrainingPlan,
  trainDocuments: readonly CorpusDocument[],
  devDocuments: readonly CorpusDocument[],
): Fitted {
  const { model, train, extract } = prepareText(blank, trainDocuments, plan.set, true);
  const dev = extract(devDocuments);
  checkBothClasses(train.labels, "training");
  const stage = assembleStage(plan.set, trainMembers("text", plan, train, dev), dev, plan.rule);
  return { model: { ...model, stages: [stage] }, dev, devLogOdds: stageLogOdds(stage, dev) };
}

export function adaptText(
  original: ModelData,
  plan: TrainingPlan,
  trainDocuments: readonly CorpusDocument[],
  devDocuments: readonly CorpusDocument[],
): Fitted {
  // What the earlier stages would say of a kind of gap that they never saw is noise.
  const stages = hasAddedGaps(original)
    ? original.stages
    : original.stages.map((stage) => ({ ...stage, skipsAdded: true }));
  const base = { ...original, stages, gate: widenedGate(original, [...trainDocuments, ...devDocuments]) };
  // The correction holds whatever language the caller names later, or none.
  const templates = [...SHAPE_FEATURES.templates, ...plan.set.templates].filter((name) => !name.includes("language"));
  const set = { templates: [...new Set([...SCREEN, ...templates])], values: plan.set.values };
  const [train, dev] = [trainDocuments, devDocuments].map((documents) =>
    textExamples(asText(documents), { set, cascade: new Cascade(base) }),
  );
  // Ends alone can still teach a model that would miss some of them.
  if (!train.labels.some((isEnd, row) => isEnd && (train.priors?.[row] ?? 0) <= 0))
    checkBothClasses(train.labels, "training");
  const { stage, withoutDev, devLogOdds } = adaptationStage({ ...plan, set }, train, dev);
  const added = screened(stage, SCREEN.length, doubtOf(withoutDev, SCREEN.length, dev));
  return { model: { ...base, stages: [...base.stages, ...added] }, dev, devLogOdds };
}

/** Adds the places that a model does not score to its counts at those that it does. */
export function withUnscored(scored: Counts, model: ModelData, documents: readonly CorpusDocument[]): Metrics {
  const unscoredIn = unscoredEnds(model);
  const { hits, inserted, missed } = countPoints(documents.flatMap(({ sentences = [] }) => unscoredIn(sentences)));
  return metricsOf({ hits: scored.hits + hits, inserted: scored.inserted + inserted, missed: scored.missed + missed });
}
