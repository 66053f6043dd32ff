import type { AudioAnalysis } from "../audio/analysis.js";
import { analyseAudio } from "../audio/decode.js";
import { locate } from "../errors.js";
import { readBytes } from "../files.js";
import type { CorpusDocument } from "../formats/corpora/document.js";
import type { Examples } from "../learn/rows.js";
import type { FeatureSet, ModelData } from "../model/data.js";
import { checkAudio } from "../speech/audio-evidence.js";
import { SpeechFeatures } from "../speech/features.js";
import type { Recording } from "../speech/labels.js";
import { SpeechScorer } from "../speech/model.js";
import { concatenate } from "./examples.js";
import { speechExamples } from "./speech-examples.js";
import { spokenWords } from "./split-data.js";

export const usesAudio = ({ values }: FeatureSet): boolean => values.some((name) => /pitch|energy|voiced/i.test(name));
export const usesTags = ({ templates }: FeatureSet): boolean => templates.some((name) => /\btag\b/.test(name));

/** Documents as speech, with their audio analysed if `withAudio`. */
export async function loadRecordings(
  documents: readonly CorpusDocument[],
  withAudio: boolean,
  onProgress?: (done: number) => void,
): Promise<Recording[]> {
  const analyses = new Map<string, AudioAnalysis>();
  const recordings: Recording[] = [];
  for (const document of documents) {
    const words = spokenWords(document);
    const path = withAudio ? document.audio : undefined;
    try {
      const audio = path === undefined ? undefined : (analyses.get(path) ?? (await analyseAudio(readBytes(path))));
      recordings.push({ words, audio });
      if (path === undefined || !audio) continue;
      checkAudio(words, audio);
      analyses.set(path, audio);
      onProgress?.(recordings.length / documents.length);
    } catch (error) {
      throw locate(`${path}`, error);
    }
  }
  return recordings;
}

/** Rows for a stage that follows `model`'s. With `goldTags`, the words' own tags stand in for the tagger's. */
export function recordingExamples(
  recordings: Iterable<Recording>,
  set: FeatureSet,
  model: ModelData,
  goldTags = false,
): Examples {
  const features = new SpeechFeatures(set);
  const scorer = new SpeechScorer(model);
  return concatenate(
    Array.from(recordings, ({ words, audio }) => {
      const evidence = scorer.evidenceOf(words, audio);
      if (goldTags) evidence.tags = evidence.owners.map((owner) => words[owner].tag ?? "");
      scorer.score(evidence);
      return speechExamples(words, evidence, features);
    }),
  );
}
