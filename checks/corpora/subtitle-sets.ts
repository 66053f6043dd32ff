import { readSplit } from "../../recipes/corpora.js";
import { groupsOf } from "../../src/lists.js";

const recordings = (name, split) => readSplit("speech", name, split).map(({ words }) => words);
const withoutSpeakers = (all) => all.map((words) => words.map(({ speaker, ...word }) => word));

/** Each meeting's speakers in one list, by time. */
const meetings = () =>
  groupsOf(readSplit("speech", "en/ami", "test"), ({ id }) => id.split(".")[0]).map((speakers) =>
    speakers.flatMap(({ words }) => words).sort((a, b) => a.start - b.start),
  );

const recognised = (language, limits) => ({
  name: `${language}/recognised`,
  language,
  limits: { readingSpeed: 17, ...limits },
  read: () => withoutSpeakers(recordings(`${language}/recognised`, "dev")),
});

/** The speech on which subtitles are measured, with the limits in which each language differs from English. */
export const SUBTITLE_SETS = [
  { name: "earnings21-kaldi", language: "en", read: () => withoutSpeakers(recordings("en/earnings21-kaldi", "test")) },
  { name: "AMI, merged", language: "en", read: meetings },
  ...["de", "es", "fr", "uk"].map((language) => recognised(language, {})),
  recognised("ko", { maxChars: 16, readingSpeed: 12 }),
  recognised("zh", { maxChars: 16, readingSpeed: 9 }),
];

/** The words as a recogniser would give them, without their labels. */
export const fileOf = (words) =>
  JSON.stringify(words.map(({ word, start, end, speaker }) => ({ word, start, end, speaker })));
