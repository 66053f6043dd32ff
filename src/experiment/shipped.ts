// Scores the model that comes with endmark, so that a report shows whether training was worth it.

import { type Metrics, metricsOf } from "../evaluate/metrics.js";
import { countPoints, type Outcome, speechOutcome, textOutcome } from "../evaluate/outcome.js";
import type { CorpusDocument } from "../formats/corpora/document.js";
import { chooseSpeechModel } from "../speech/choose-model.js";
import type { Recording } from "../speech/labels.js";

const metricsIn = (outcomes: readonly Outcome[]): Metrics =>
  metricsOf(countPoints(outcomes.flatMap(({ points }) => points)));

export const shippedOnText = (documents: readonly CorpusDocument[]): Metrics =>
  metricsIn(documents.map((document) => textOutcome(document, {})));

/** There is one recording for each document. */
export async function shippedOnSpeech(
  documents: readonly CorpusDocument[],
  recordings: readonly Recording[],
): Promise<Metrics> {
  const outcomes: Outcome[] = [];
  for (const [k, recording] of recordings.entries())
    outcomes.push(speechOutcome("", recording, await chooseSpeechModel(recording.words, documents[k].language)));
  return metricsIn(outcomes);
}
