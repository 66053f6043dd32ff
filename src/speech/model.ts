import type { AudioAnalysis } from "../audio/analysis.js";
import { badOption } from "../errors.js";
import { lowerCased } from "../language/casing.js";
import { languageOf } from "../language/languages.js";
import { clampTo } from "../learn/math.js";
import { calibrated } from "../learn/regression.js";
import { type Rows, SIDE_TASKS } from "../learn/rows.js";
import { Lattice } from "../lm/hidden-events.js";
import { NgramModel } from "../lm/ngrams.js";
import type { HiddenEventData, ModelData } from "../model/data.js";
import { Ensemble } from "../model/ensemble.js";
import { Tagger } from "../tag/tagger.js";
import { UNMARKED_FINDER } from "../text/unmarked.js";
import { gatherAudioEvidence } from "./audio-evidence.js";
import { type Evidence, gatherEvidence, SpeechFeatures } from "./features.js";
import { type Recall, scoreWith } from "./recall.js";
import { TimeStyle } from "./timing.js";
import type { Units } from "./units.js";
import { unmarkedFinder } from "./unmarked.js";
import type { Word } from "./words.js";

/** A trained model for speech. Get one from `loadSpeechModel`. */
export interface SpeechModel {
  readonly kind: "speech";
  /** The language whose words it knows, or "und" for the model that uses times alone. */
  readonly language: string;
}

/** Keeps the lattice's products within the range of a double. */
const MAX_OBSERVED_LOG_ODDS = 16;

/** The classifiers' posterior, divided by the prior and raised to the weight, is the language model's observation. */
export function decodeHiddenEvents(
  lattice: Lattice,
  logOdds: Float32Array,
  { weight, prior, calibration }: Omit<HiddenEventData, "ngrams">,
): Float32Array {
  const posteriors = lattice.decode(logOdds.map((own) => weight * (clampTo(MAX_OBSERVED_LOG_ODDS, own) - prior)));
  return posteriors.map((posterior) => calibrated(calibration, posterior));
}

/** One number a unit, or a word. */
export interface Scores {
  readonly logOdds: Float32Array;
  /** The network's side tasks; all -Infinity without one. */
  readonly side: Float32Array;
}

/** The scores of each word's last unit. */
export function byWord({ logOdds, side }: Scores, { lastUnits }: Units): Scores {
  if (lastUnits.length === logOdds.length) return { logOdds, side };
  return {
    logOdds: Float32Array.from(lastUnits, (unit) => logOdds[unit]),
    side: new Float32Array(lastUnits.length * SIDE_TASKS).map(
      (_, at) => side[lastUnits[Math.floor(at / SIDE_TASKS)] * SIDE_TASKS + (at % SIDE_TASKS)],
    ),
  };
}

const hasTimes = ({ style, pause }: Evidence): boolean =>
  style.some((own, unit) => own !== TimeStyle.none || !Number.isNaN(pause[unit]));

/** A speech model, ready to run. */
export class SpeechScorer {
  private readonly tagger?: Tagger;
  private readonly stages: { features: SpeechFeatures; ensemble: Ensemble; ngrams?: NgramModel }[];
  private spellingMap?: Map<string, string>;

  constructor(readonly data: ModelData) {
    this.tagger = data.tagger && new Tagger(data.tagger);
    this.stages = data.stages.map((stage) => ({
      features: new SpeechFeatures(stage),
      ensemble: new Ensemble(stage),
      ngrams: stage.hiddenEvents && new NgramModel(stage.hiddenEvents.ngrams),
    }));
  }

  evidenceOf(words: readonly Word[], audio?: AudioAnalysis): Evidence {
    return audio
      ? gatherAudioEvidence(words, audio, false, this.data).evidence
      : gatherEvidence(words, false, this.data);
  }

  /** `open` says that more words will follow. */
  scoreWords(words: readonly Word[], open = false, recall?: Recall): Scores {
    const evidence = gatherEvidence(words, open, this.data);
    return byWord(this.score(evidence, recall), evidence);
  }

  /** Leaves the scores in `evidence` too, for a further stage. */
  score(evidence: Evidence, recall?: Recall): Scores {
    const count = evidence.tokens.length;
    const side = new Float32Array(count * SIDE_TASKS).fill(Number.NEGATIVE_INFINITY);
    let logOdds = new Float32Array(count);
    evidence.tags ??= this.tagger?.tag(evidence.tokens);
    evidence.side = side;
    const rowsIn = (words: number): number => (words === 0 ? 0 : evidence.lastUnits[words - 1] + 1);
    this.data.stages.forEach((stage, k) => {
      const { needsAudio, needsTimes, carry = 0, within = Number.POSITIVE_INFINITY, hiddenEvents } = stage;
      if ((needsAudio && !evidence.prosody) || (needsTimes && !hasTimes(evidence))) return;
      const { features, ensemble, ngrams } = this.stages[k];
      const own = new Float32Array(count);
      const earlierSide = side.slice();
      const rowsFrom = (first: number): Rows => features.extract(evidence, first);
      scoreWith({ name: `stage ${k}`, ensemble, rowsFrom, rowsIn }, { logOdds: own, side }, recall);
      // Where two stages' networks both predict marks and capitals, they count alike.
      for (let at = 0; at < side.length; at++)
        if (Number.isFinite(earlierSide[at])) side[at] = (side[at] + earlierSide[at]) / 2;
      const decoded =
        ngrams && hiddenEvents ? decodeHiddenEvents(new Lattice(ngrams, evidence.tokens), own, hiddenEvents) : own;
      logOdds = logOdds.map((prior, unit) => (Math.abs(prior) < within ? carry * prior + decoded[unit] : prior));
      evidence.prior = logOdds;
    });
    return { logOdds, side };
  }

  /** What each member of the first stage thinks of each unit. */
  votes(evidence: Evidence): { learner: string; probabilities: Float32Array }[] {
    const [{ features, ensemble }] = this.stages;
    evidence.tags ??= this.tagger?.tag(evidence.tokens);
    return ensemble
      .votes(features.extract(evidence))
      .map((probabilities, k) => ({ learner: this.data.stages[0].members[k].classifier.learner, probabilities }));
  }

  spellingOf(lowerCase: string): string | undefined {
    const language = languageOf(this.data.language);
    this.spellingMap ??= new Map(this.data.spellings?.split(" ").map((form) => [lowerCased(form, language), form]));
    return this.spellingMap.get(lowerCase);
  }
}

const scorers = new WeakMap<SpeechModel, SpeechScorer>();

/** Wraps a model in a handle that shows callers nothing of it. */
export function toSpeechModel(data: ModelData): SpeechModel {
  const scorer = new SpeechScorer(data);
  const model = { kind: "speech", language: data.language } as const;
  Object.defineProperty(model, UNMARKED_FINDER, { value: unmarkedFinder(scorer) });
  scorers.set(model, scorer);
  return Object.freeze(model);
}

export function scorerOf(model: SpeechModel | undefined): SpeechScorer {
  const scorer = model && scorers.get(model);
  if (!scorer) throw badOption('pass a speech model, as in { model: await loadSpeechModel("en") }');
  return scorer;
}
