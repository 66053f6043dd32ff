import { entropyWeights } from "../combine/combine.js";
import { runsOf } from "../lists.js";
import { scorerOf } from "./model.js";
import type { SpeechOptions, SpeechSentence } from "./segment.js";
import { segmentSpeech, writtenWords } from "./segment.js";
import type { Word } from "./words.js";
import { sameTrack } from "./words.js";

/** What one classifier of the model's first stage thinks of a gap. */
export interface Vote {
  readonly learner: string;
  readonly probability: number;
  /** Its share of the votes' inverse entropy, which is larger the surer it is. */
  readonly weight: number;
}

/** Why a sentence does or does not end after one word. */
export interface SpeechDecision {
  /** As it stands in its sentence's text. */
  readonly word: string;
  /** That a sentence ends here. Later stages, the recogniser's marks and a change of speaker count besides the votes. */
  readonly probability: number;
  readonly cut: boolean;
  /** In seconds; null when it was not measured. */
  readonly pause: number | null;
  readonly votes: readonly Vote[];
}

export interface SpeechExplanation<Own extends Word = Word> {
  /** What `segmentSpeech` returns. */
  readonly sentences: SpeechSentence<Own>[];
  /** One for each word, in order. */
  readonly decisions: SpeechDecision[];
}

/** The pause and the votes after each word of one recording and channel. */
function reasonsIn(track: readonly Word[], { model, audio }: SpeechOptions): Pick<SpeechDecision, "pause" | "votes">[] {
  const scorer = scorerOf(model);
  const evidence = scorer.evidenceOf(track, audio);
  const members = scorer.votes(evidence);
  return evidence.lastUnits.map((unit) => {
    const weights = entropyWeights(members.map(({ probabilities }) => probabilities[unit]));
    return {
      pause: Number.isNaN(evidence.pause[unit]) ? null : evidence.pause[unit],
      votes: members.map(({ learner, probabilities }, k) => ({
        learner,
        probability: probabilities[unit],
        weight: weights[k],
      })),
    };
  });
}

/** Finds the sentences in a recogniser's words, and tells why it did or did not cut after each word. */
export function explainSpeech<Own extends Word>(words: readonly Own[], options: SpeechOptions): SpeechExplanation<Own> {
  const sentences = segmentSpeech(words, options);
  const reasons = runsOf(words, sameTrack).flatMap((track) => reasonsIn(track, options));
  const decisions = sentences
    .flatMap((sentence) =>
      writtenWords(sentence).map(({ text, probability }, i, all) => ({
        word: text,
        probability,
        cut: i === all.length - 1,
      })),
    )
    .map((decision, i) => ({ ...decision, ...reasons[i] }));
  return { sentences, decisions };
}

/** An explanation's decisions, in one list for each sentence. */
export const bySentence = (decisions: readonly SpeechDecision[]): SpeechDecision[][] =>
  runsOf(decisions, ({ cut }) => !cut);
