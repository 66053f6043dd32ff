import { Random } from "../learn/random.js";
import { estimateNgrams } from "../lm/kneser-ney.js";
import { type NgramData, NgramModel } from "../lm/ngrams.js";
import type { ModelData } from "../model/data.js";
import type { Recording } from "../speech/labels.js";
import { adaptationStage } from "./adapt.js";
import { degrade, pieces } from "./degrade.js";
import { withoutContext } from "./examples.js";
import { eventTokens, Lattices, tuneHiddenEvents } from "./hidden-events.js";
import { type TrainingPlan, trainMembers } from "./plan.js";
import { recordingExamples } from "./recordings.js";
import { tuneMarks } from "./speech-dev.js";
import { learnSpellings } from "./spellings.js";
import { checkBothClasses } from "./split-data.js";
import { assembleStage, decidesByVote, logLoss, stageLogOdds, withCalibratedVote } from "./stage.js";
import type { Fitted } from "./text.js";

/** The share of a recording that is seen with some of its evidence taken away. */
const DEGRADED_SHARE = 0.4;

/** The share of the dev loss that a language model must save to be worth its size. */
const LEAST_GAIN = 0.005;

function* withMissingEvidence(recordings: readonly Recording[], seed: number): Generator<Recording> {
  const random = new Random(seed);
  for (const { words, audio } of recordings) {
    // Prosody is measured against the whole recording, so it is left in one piece.
    if (audio) yield { words, audio };
    else
      for (const piece of pieces(words, random))
        yield { words: random.chance(DEGRADED_SHARE) ? degrade(piece, random) : piece };
  }
}

/** `languageModel` is the n-grams to use; true or false to insist on or forgo our own; undefined to let dev decide. */
export function fitSpeech(
  blank: ModelData,
  plan: TrainingPlan,
  trainData: readonly Recording[],
  devData: readonly Recording[],
  languageModel?: NgramData | boolean,
): Fitted {
  const train = recordingExamples(withMissingEvidence(trainData, plan.seed), plan.set, blank);
  const dev = recordingExamples(devData, plan.set, blank);
  checkBothClasses(withoutContext(train.labels, train), "training");
  let stage = assembleStage(plan.set, trainMembers("speech", plan, train, dev), dev, plan.rule);
  // A language model would overrule the majority, so a vote gets one only if the caller insists.
  const triesLanguageModel = decidesByVote(stage) ? Boolean(languageModel) : languageModel !== false;
  if (triesLanguageModel && decidesByVote(stage)) stage = withCalibratedVote(stage, dev);
  let devLogOdds = stageLogOdds(stage, dev);
  const markThresholds = tuneMarks(stage, dev);
  if (triesLanguageModel) {
    plan.report("language model")(0);
    const ngrams =
      typeof languageModel === "object"
        ? languageModel
        : estimateNgrams(trainData.map(({ words }) => eventTokens(words)));
    const lattices = new Lattices(
      new NgramModel(ngrams),
      devData.map(({ words }) => words),
    );
    const { loss, ...settings } = tuneHiddenEvents(lattices, devLogOdds, dev);
    if (
      languageModel ||
      loss < (1 - LEAST_GAIN) * logLoss(withoutContext(devLogOdds, dev), withoutContext(dev.labels, dev))
    ) {
      stage = { ...stage, hiddenEvents: { ngrams, ...settings } };
      devLogOdds = lattices.decode(devLogOdds, settings);
    }
  }
  return {
    model: {
      ...blank,
      stages: [stage],
      markThresholds,
      spellings: learnSpellings(
        trainData.map(({ words }) => words),
        blank.language,
      ),
    },
    dev,
    devLogOdds,
  };
}

export function adaptSpeech(
  base: ModelData,
  plan: TrainingPlan,
  trainData: readonly Recording[],
  devData: readonly Recording[],
): Fitted {
  const set = { ...plan.set, templates: [...plan.set.templates, "prior[0]"] };
  const [train, dev] = [trainData, devData].map((recordings) => recordingExamples(recordings, set, base));
  checkBothClasses(withoutContext(train.labels, train), "training");
  const { stage, devLogOdds } = adaptationStage({ ...plan, set }, train, dev);
  const learnt = learnSpellings(
    [...trainData, ...devData].map(({ words }) => words),
    base.language,
  );
  const spellings = `${base.spellings ?? ""} ${learnt}`.trim();
  return { model: { ...base, stages: [...base.stages, stage], spellings }, dev, devLogOdds };
}
