import { entropyWeights } from "../combine/combine.js";
import { runsOf } from "../lists.js";
import { type ScoredWord, type SpeechCause, scoreTrack } from "../speech/score-words.js";
import {
  cutTrack,
  type Decoding,
  resolveDecoding,
  type SpeechOptions,
  type SpeechSentence,
  tracksOf,
  writtenWords,
} from "../speech/segment.js";
import type { Word } from "../speech/words.js";
import { reasonsIn } from "./speech-reasons.js";
import { againstThreshold, LEAST_SHOWN, type Reason, verdictOf } from "./verdict.js";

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
  /** That a sentence ends here. */
  readonly probability: number;
  /** The least probability at which the gap would be cut. Unless the caller set it, it depends on the evidence. */
  readonly threshold: number;
  readonly cut: boolean;
  readonly cause: SpeechCause;
  /** The same in plain English, as in "Cut: the speaker changes". */
  readonly verdict: string;
  /** One for each kind of evidence, the heaviest first. A gap that a rule settled has none. */
  readonly reasons: readonly Reason[];
  /** In seconds; null when it was not measured. */
  readonly pause: number | null;
  /** The first stage alone casts these, and it sees none of the recogniser's marks. */
  readonly votes: readonly Vote[];
}

export interface SpeechExplanation<Own extends Word = Word> {
  /** What `segmentSpeech` returns. */
  readonly sentences: SpeechSentence<Own>[];
  /** One for each word, in order. */
  readonly decisions: SpeechDecision[];
}

/** The pause and the votes after each word of one recording and channel. */
function votesIn(track: readonly Word[], { scorer, audio }: Decoding): Pick<SpeechDecision, "pause" | "votes">[] {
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

function ruling(
  { cause, boundary }: ScoredWord,
  threshold: number,
  cut: boolean,
): Pick<SpeechDecision, "cause" | "verdict"> {
  const weighed = againstThreshold(boundary, threshold, cut);
  const because: Record<SpeechCause, string> = {
    model: weighed,
    mark: cut
      ? `the recogniser ended a sentence here, and ${weighed}`
      : `${weighed}, in spite of the recogniser's mark`,
    noMark: cut ? weighed : "the recogniser punctuated this stretch, and put no sentence mark here",
    speaker: "the speaker changes",
    caption:
      boundary === 1
        ? "the subtitles show a break here, such as a new speaker or a sound"
        : cut
          ? weighed
          : "a sound, a sign or a lyric is kept whole",
    end: "the recording ends",
    sameWord: cut ? weighed : "the next word is written as a part of this one",
  };
  // Only a word that is written together with the next stays uncut above the threshold.
  const decided = !cut && boundary >= threshold ? "sameWord" : cause;
  return { cause: decided, verdict: verdictOf(cut, because[decided]) };
}

/** Scores some words once, and returns a function that explains them at any threshold. */
export function speechExplainer<Own extends Word>(
  words: readonly Own[],
  options: SpeechOptions,
): (threshold: number | undefined) => SpeechExplanation<Own> {
  const scoring = resolveDecoding(options);
  const tracks = tracksOf(words, options.audio).map((track) => ({ track, scores: [...scoreTrack(track, scoring)] }));
  const evidence = tracks.flatMap(({ track, scores }) => {
    const [votes, reasons] = [votesIn(track, scoring), reasonsIn(scores, scoring)];
    return scores.map((scored, i) => ({ scored, reasons: reasons[i], ...votes[i] }));
  });
  return (chosen) => {
    const decoding = resolveDecoding({ ...options, threshold: chosen });
    const sentences = tracks.flatMap(({ track, scores }) => cutTrack(track, scores, decoding));
    const written = sentences.flatMap((sentence) =>
      writtenWords(sentence).map(({ text }, i, all) => ({ word: text, cut: i === all.length - 1 })),
    );
    const decisions = evidence.map(({ scored, ...own }, i) => {
      const [{ word, cut }, threshold] = [written[i], decoding.thresholdAt(scored)];
      return { word, probability: scored.boundary, threshold, cut, ...ruling(scored, threshold, cut), ...own };
    });
    return { sentences, decisions };
  };
}

/** Finds the sentences in a recogniser's words, and tells why it did or did not cut after each word. */
export function explainSpeech<Own extends Word>(words: readonly Own[], options: SpeechOptions): SpeechExplanation<Own> {
  return speechExplainer(words, options)(options.threshold);
}

/** An explanation's decisions, in one list for each sentence. */
export const bySentence = (decisions: readonly SpeechDecision[]): SpeechDecision[][] =>
  runsOf(decisions, ({ cut }) => !cut);

export const isWorthShowing = ({ probability, cut, cause }: SpeechDecision): boolean =>
  cut || cause === "mark" || probability >= LEAST_SHOWN;
