import { expect, it } from "vitest";
import { loadSpeechModel, readTranscript, segmentSpeech, writeTranscript } from "../../src/speech.js";
import { countFaults, matchedCues, NETFLIX } from "../../test/subtitle-support.js";
import { mean, report } from "./scoring.js";
import { fileOf, SUBTITLE_SETS } from "./subtitle-sets.js";

/** The words after which a cue would end if each were filled to the limits. */
function greedyEnds(words) {
  const { maxChars, maxLines, maxDuration } = NETFLIX;
  let [lines, width, start] = [1, -1, words[0].start];
  return words.flatMap(({ word, end }, i) => {
    [lines, width] = width + 1 + word.length > maxChars ? [lines + 1, word.length] : [lines, width + 1 + word.length];
    if (lines <= maxLines && end - start <= maxDuration) return [];
    [lines, width, start] = [1, word.length, words[i].start];
    return [words[i - 1]];
  });
}

/** The most cues in a hundred that may be too brief, and that may read too fast. */
const CEILINGS = {
  "earnings21-kaldi": [0, 12],
  "AMI, merged": [0.5, 33],
  "de/recognised": [0, 58.5],
  "es/recognised": [0, 33],
  "fr/recognised": [0, 52.5],
  "uk/recognised": [0, 13],
  "ko/recognised": [0.1, 4],
  "zh/recognised": [4.5, 7.5],
};

it.each(SUBTITLE_SETS)(
  "keeps to the rules of subtitles on $name",
  async ({ name, language, limits, read }) => {
    const model = await loadSpeechModel(language);
    const recordings = read();
    const shown = recordings.map((words) => {
      const sentences = segmentSpeech(readTranscript(fileOf(words)).words, { model });
      return matchedCues(writeTranscript(sentences, { format: "vtt", language }), words);
    });
    const counts = shown.map((cues) => countFaults(cues, limits));
    const total = (rule) => counts.reduce((sum, own) => sum + own[rule], 0);
    const cueCount = report(`${name}, cues`, shown.flat().length);
    expect(["gaps", "late", "wide", "long"].map(total)).toEqual([0, 0, 0, 0]);
    expect((100 * report(`${name}, too brief`, total("brief"))) / cueCount).toBeLessThanOrEqual(CEILINGS[name][0]);
    expect(report(`${name}, % too fast`, (100 * total("fast")) / cueCount)).toBeLessThan(CEILINGS[name][1]);
    if (language !== "en") return;

    const sentenceEnds = recordings.flatMap((words) => words.slice(0, -1).filter(({ eos }) => eos));
    const shareAmong = (ends) => 100 * mean(sentenceEnds.map(Set.prototype.has, new Set(ends)).map(Number));
    const ours = shareAmong(shown.flat().flatMap(({ lastWords }) => lastWords));
    expect(report(`${name}, % of sentence ends that end a cue`, ours)).toBeGreaterThanOrEqual(84);
    expect(report(`${name}, the same for greedy filling`, shareAmong(recordings.flatMap(greedyEnds)))).toBeLessThan(
      ours / 3,
    );
  },
  600_000,
);
