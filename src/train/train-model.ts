import { availableParallelism } from "node:os";
import { MAJORITY, RULES, type Rule } from "../combine/combine.js";
import { badOption, checkChoice } from "../errors.js";
import { countAt, type Metrics, tuneThresholds } from "../evaluate/metrics.js";
import type { LabelledDocument } from "../formats/corpora/document.js";
import { SPEECH_MODEL_NAMES } from "../generated/model-index.js";
import { primaryLanguage } from "../language/tags.js";
import { MAX_PARTS } from "../learn/field-schemas.js";
import type { Learner } from "../learn/learners.js";
import { LEARNERS } from "../learn/learners.js";
import { sigmoid } from "../learn/math.js";
import { readArpa } from "../lm/arpa.js";
import type { ModelData, StageData } from "../model/data.js";
import { readModel, writeModel } from "../model/file.js";
import { SPEECH_FEATURE_SETS } from "../speech/feature-sets.js";
import { loadSpeechModel } from "../speech/load.js";
import { scorerOf } from "../speech/model.js";
import { CURRENT_READING } from "../speech/units.js";
import { TEXT_FEATURE_SETS } from "../text/feature-sets.js";
import { standardGate } from "../text/gate.js";
import { shippedCascade } from "../text/shipped.js";
import { CheckpointFolder } from "./checkpoints.js";
import { withoutContext } from "./examples.js";
import { fingerprint } from "./fingerprint.js";
import { fitFromBody } from "./from-body.js";
import { startHelper } from "./helper.js";
import { featureSetNamed, type Progress, type TrainingPlan } from "./plan.js";
import { loadRecordings, usesAudio, usesTags } from "./recordings.js";
import { adaptSpeech, fitSpeech } from "./speech.js";
import { checkEnough, holdOut, type Kind, kindOf } from "./split-data.js";
import { decidesByVote } from "./stage.js";
import { taggerFrom } from "./tagging.js";
import { ADAPTED_TEXT_STAGES, adaptText, type Fitted, fitText, withUnscored } from "./text.js";

export interface TrainOptions {
  /** By default, "speech" if any document has `words`. */
  readonly kind?: Kind;
  readonly language?: string;
  /** The command's name for `language`. If both are given, `language` holds. */
  readonly lang?: string;
  /** For calibration and thresholds. By default, part of the data is held out. */
  readonly dev?: readonly LabelledDocument[];
  /**
   * Corrects a model instead of starting afresh: true for the shipped one, or a model file's bytes. For speech in a
   * language that has no shipped model, true starts from the body that the shipped ones share.
   */
  readonly adapt?: boolean | Uint8Array;
  /** "standard" or "all"; for speech also "prosody", "wp" or "timing". */
  readonly features?: string;
  readonly learners?: readonly Learner[];
  /** By default, whichever rule or lone learner does best on dev. */
  readonly combination?: Rule;
  /** Speech: whether to decode with a hidden-event language model, or an ARPA file's text. By default, dev decides. */
  readonly languageModel?: boolean | string;
  /** Tagged documents for the tagger that the "all" features need. By default, the training data's own tags. */
  readonly tagged?: readonly LabelledDocument[];
  readonly seed?: number;
  /** A folder in which a network's progress is saved every minute. The same call then goes on where it was stopped. */
  readonly checkpoints?: string;
  readonly onProgress?: (progress: Progress) => void;
}

export interface TrainResult {
  /** The model file. */
  readonly bytes: Uint8Array;
  readonly kind: Kind;
  /** What was chosen, in a line. */
  readonly summary: string;
  /** On dev, over every boundary but those that end a document, at the threshold tuned there. */
  readonly dev: Metrics;
}

/** With fewer dev boundaries, a tuned threshold is mostly noise. */
const MIN_TO_TUNE = 150;
const UNTUNED_SPEECH = { f1: 0.35, nist: 0.5 };

/** Undefined when dev is too small to tell. */
function thresholdsFor(
  stage: StageData,
  probabilities: Float32Array,
  labels: Uint8Array,
): ModelData["thresholds"] | undefined {
  if (decidesByVote(stage)) return { f1: MAJORITY, nist: MAJORITY };
  return labels.filter(Boolean).length >= MIN_TO_TUNE ? tuneThresholds(probabilities, labels) : undefined;
}

export function blankModel(kind: Kind, language = "und"): ModelData {
  const reading = kind === "speech" ? CURRENT_READING : { gate: standardGate(), readsLayout: true };
  return { kind, language, trainingHash: "", thresholds: { f1: 0.5, nist: 0.5 }, stages: [], ...reading };
}

function checkOptions(options: TrainOptions): void {
  checkChoice("kind", options.kind, ["text", "speech"]);
  checkChoice("combination", options.combination, RULES);
  for (const learner of options.learners ?? []) checkChoice("a learner", learner, LEARNERS);
  if (options.learners?.length === 0) throw badOption("name at least one learner");
  if (!Number.isInteger(options.seed ?? 1)) throw badOption(`seed must be a whole number, not ${options.seed}`);
  if (options.checkpoints !== undefined && typeof options.checkpoints !== "string")
    throw badOption("checkpoints must be the path of a folder");
  if (options.adapt && (options.learners || options.combination || options.languageModel !== undefined)) {
    throw badOption("adapting has a method of its own, so it takes no learners, combination or language model");
  }
}

async function baseModel(adapt: true | Uint8Array, kind: Kind, language: string): Promise<ModelData> {
  if (adapt !== true) return readModel(adapt, kind);
  return kind === "text" ? shippedCascade().data : scorerOf(await loadSpeechModel(language || "en")).data;
}

/** Trains a model on labelled documents. The same data, options and seed give the same bytes. */
export async function train(data: readonly LabelledDocument[], options: TrainOptions = {}): Promise<TrainResult> {
  checkOptions(options);
  const { kind = kindOf(data), seed = 1, adapt, languageModel } = options;
  if (kind === "text" && languageModel) throw badOption("a language model serves speech models only");
  const stated = options.language ?? options.lang;
  const languages = new Set(data.map((document) => primaryLanguage(document.language ?? stated)));
  const language = primaryLanguage(stated) || (languages.size === 1 ? [...languages][0] : "");
  const labelled = (documents: readonly LabelledDocument[]): LabelledDocument[] =>
    documents.map((document) => ({ ...document, language: document.language ?? stated }));
  checkEnough(data, kind);
  if (options.dev) checkEnough(options.dev, kind, 10, "dev");
  const parts = options.dev ? { train: labelled(data), dev: labelled(options.dev) } : holdOut(labelled(data), seed);

  const hasAudio = data.every(({ audio }) => audio);
  const checkpoints = options.checkpoints === undefined ? undefined : new CheckpointFolder(options.checkpoints);
  const plan: TrainingPlan = {
    set: featureSetNamed(
      options.features ?? (hasAudio && !adapt && kind === "speech" ? "prosody" : "standard"),
      kind === "text" ? TEXT_FEATURE_SETS : SPEECH_FEATURE_SETS,
    ),
    learners:
      options.learners ?? (kind === "text" ? ["maxent", "boost", "svm"] : ["maxent", "boost", "svm", "network"]),
    rule: options.combination,
    seed,
    host: {
      startHelper: availableParallelism() > 1 ? startHelper : undefined,
      checkpointsFor: checkpoints?.checkpointsFor,
    },
    report: (step) => (done) => options.onProgress?.({ step, done }),
  };
  const ngrams = typeof languageModel === "string" ? readArpa(languageModel) : languageModel;
  // Features of the caller's choice need a stage of their own, which corrects the timing-only model.
  const isNewLanguage = language !== "" && !SPEECH_MODEL_NAMES.includes(language);
  const fromBody = adapt === true && kind === "speech" && isNewLanguage && options.features === undefined;
  const base = adapt && !fromBody ? await baseModel(adapt, kind, language) : blankModel(kind);
  if (base.stages.length + (kind === "text" ? ADAPTED_TEXT_STAGES : 1) > MAX_PARTS)
    throw badOption("this model has been adapted too often; adapt the original with all the data");
  const start = {
    ...base,
    language: language || base.language,
    tagger: base.tagger ?? (usesTags(plan.set) ? taggerFrom(options.tagged ?? parts.train, seed) : undefined),
  };

  let fitted: Fitted;
  if (kind === "text") fitted = (adapt ? adaptText : fitText)(start, plan, parts.train, parts.dev);
  else {
    const trainData = await loadRecordings(parts.train, usesAudio(plan.set), plan.report("audio"));
    const devData = await loadRecordings(parts.dev, usesAudio(plan.set), plan.report("dev audio"));
    const fitStages = fromBody ? fitFromBody : adapt ? adaptSpeech : fitSpeech;
    fitted = fitStages(start, plan, trainData, devData, ngrams);
  }
  checkpoints?.clear();

  const probabilities = withoutContext(fitted.devLogOdds, fitted.dev).map(sigmoid);
  const labels = withoutContext(fitted.dev.labels, fitted.dev);
  const stage = fitted.model.stages[fromBody ? 0 : fitted.model.stages.length - 1];
  const untuned = (adapt && !fromBody) || kind === "text" ? base.thresholds : UNTUNED_SPEECH;
  const thresholds = thresholdsFor(stage, probabilities, labels) ?? untuned;
  const scored = countAt(probabilities, labels, thresholds.f1);
  const { members, combination, hiddenEvents } = stage;
  const chosen =
    members.map(({ classifier }) => classifier.learner).join(" + ") +
    (members.length > 1 ? ` by ${combination.rule}` : "");
  return {
    bytes: writeModel({
      ...fitted.model,
      thresholds,
      untimedThreshold: thresholds === base.thresholds ? base.untimedThreshold : undefined,
      trainingHash: fingerprint([base.trainingHash, ...data.map(({ sentences, words }) => words ?? sentences)]),
    }),
    kind,
    summary: `${fromBody ? "the shared body, as " : adapt ? "adapted with " : ""}${chosen}${hiddenEvents ? ", with a language model" : ""}; thresholds ${thresholds.f1} for F1 and ${thresholds.nist} for NIST error`,
    dev: kind === "text" ? withUnscored(scored, fitted.model, parts.dev) : scored,
  };
}
