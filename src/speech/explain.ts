import { entropyWeights } from "../combine/combine.js";
import { gatherEvidence } from "./features.js";
import { scorerOf } from "./model.js";
import { type SpeechOptions, type SpeechSentence, writtenWords } from "./segment.js";
import { runsOf, sameTrack } from "./words.js";

/** Why a sentence does or does not end after one word. */
export interface SpeechDecision {
  readonly word: string;
  readonly probability: number;
  readonly cut: boolean;
  /** In seconds; null when it was not measured. */
  readonly pause: number | null;
  /** Each classifier's probability, and its inverse-entropy weight. */
  readonly votes: readonly { learner: string; probability: number; weight: number }[];
}

/** One decision a word, for each sentence. */
export function explainSpeech(sentences: readonly SpeechSentence[], { model }: SpeechOptions): SpeechDecision[][] {
  const scorer = scorerOf(model);
  return runsOf(sentences, (a, b) => sameTrack(a.words[0], b.words[0])).flatMap((track) => {
    const evidence = gatherEvidence(track.flatMap(({ words }) => words));
    const members = scorer.votes(evidence);
    let position = 0;
    return track.map((sentence) =>
      writtenWords(sentence).map(({ written, boundary }, i, all) => {
        const unit = evidence.lastUnits[position++];
        const weights = entropyWeights(members.map(({ probabilities }) => probabilities[unit]));
        const votes = members.map(({ learner, probabilities }, k) => ({
          learner,
          probability: probabilities[unit],
          weight: weights[k],
        }));
        return {
          word: written,
          probability: boundary,
          cut: i === all.length - 1,
          pause: Number.isNaN(evidence.pause[unit]) ? null : evidence.pause[unit],
          votes,
        };
      }),
    );
  });
}
