// The profiles by which `identifyLanguage` knows a language: its commonest words, letters and runs of letters.

import { featuresOf, lettersOf } from "../src/language/profile-features.js";
import { type CorpusRecord, shippableSources, shippableTrain } from "./corpora.js";
import { SPEECH_RECIPES } from "./speech/languages.js";
import { writtenTalk } from "./speech/written-talk.js";

const tags = (list: string): string[] => list.trim().split(/\s+/);

/** Languages without a speech model that could be taken for one that has one, or that recognisers often write. */
const SHARING_A_SCRIPT = tags(`
  af az be bg ca ckb cy da et eu fi fil ga gl hr hu is kk lb lt lv mi mk mn mr ms mt ne no ps ro sk sl sm sq sr sw tk ug
  ur uz yue`);
/** A few letters are enough to know these by. */
const WITH_OWN_SCRIPT = tags("am bn bo el gu he hy ka km kn lo ml my pa si ta te th");

const FEATURES = { sharing: 1500, own: 150 };
/** So that a large corpus does not drown the others. */
const MOST_SENTENCES = 3000;

/** The two languages that have no written talk have real talk. */
const TALK: Readonly<Record<string, string[]>> = { en: ["en/oral-histories"], zh: ["zh/audrey-tang"] };

/** News and everyday sentences for all languages, and talk for those that have some. */
function recordsOf(tag: string): CorpusRecord[][] {
  const corpora = shippableSources("text").filter(
    ({ lang, corpus }) => lang.split("-")[0] === tag && /^(ntrex|commonvoice|ntrex-latn)$/.test(corpus),
  );
  const talk = TALK[tag]?.map((name) => shippableTrain("speech", name)) ?? [];
  const isWritten = SPEECH_RECIPES.some(({ language }) => language === tag) && !TALK[tag];
  return [
    ...corpora.map(({ name }) => shippableTrain("text", name)),
    ...talk,
    ...(isWritten ? [writtenTalk(tag)] : []),
  ];
}

function profileOf(tag: string, size: number): string {
  const counts = new Map<string, number>();
  for (const records of recordsOf(tag)) {
    const sentences = records.flatMap((record) => record.sentences).slice(0, MOST_SENTENCES);
    for (const feature of lettersOf(sentences.join(" ")).flatMap(featuresOf))
      counts.set(feature, (counts.get(feature) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, size)
    .map(([feature]) => feature)
    .join(" ");
}

export function languageProfiles(): Record<string, string> {
  const sharing = [...SPEECH_RECIPES.map(({ language }) => language), ...SHARING_A_SCRIPT];
  return Object.fromEntries([
    ...sharing.map((tag) => [tag, profileOf(tag, FEATURES.sharing)]),
    ...WITH_OWN_SCRIPT.map((tag) => [tag, profileOf(tag, FEATURES.own)]),
  ]);
}
