import { LANGUAGE_PROFILES } from "../generated/language-profiles.js";
import { SPEECH_MODEL_NAMES } from "../generated/model-index.js";
import { featuresOf, lettersOf } from "./profile-features.js";

/** A feature that is not in a language's profile is taken to have this rank there. */
const UNLISTED_RANK = 4000;
/** Added to each rank, as in Mandelbrot's form of Zipf's law. */
const RANK_OFFSET = 10;
/** The head start of the languages that users mostly bring, and English's beside it, in units of a score. */
const HEAD_START = { shipped: 6, english: 6 };
/** The best score must lead the next by this much, and by this much more for each word. */
const LEAST_LEAD = { always: 4, aWord: 0.25 };
/**
 * In a language that has no profile, a smaller share of the words than this is in the nearest one's. A lead of this much
 * for each word makes up for that: it comes from a script that no other language has.
 */
const LEAST_KNOWN = 0.15;
const LEAD_OF_A_SCRIPT = 7;
/** So few words may all be rare ones. */
const FEW_WORDS = 3;

const TAGS = /* @__PURE__ */ Object.keys(LANGUAGE_PROFILES);

/** For each feature, pairs of a language's index and what the feature adds to its score. */
let index: Map<string, number[]> | undefined;

function buildIndex(): Map<string, number[]> {
  const built = new Map<string, number[]>();
  TAGS.forEach((tag, language) => {
    LANGUAGE_PROFILES[tag].split(" ").forEach((feature, rank) => {
      const entries = built.get(feature) ?? [];
      entries.push(language, Math.log(UNLISTED_RANK / (rank + RANK_OFFSET)));
      built.set(feature, entries);
    });
  });
  return built;
}

/** Each language's score for some words, the best first, with the share of the words that its profile has. */
export function rankLanguages(words: readonly string[]): { tag: string; score: number; known: number }[] {
  index ??= buildIndex();
  const languages = TAGS.map((tag) => ({
    tag,
    score: (SPEECH_MODEL_NAMES.includes(tag) ? HEAD_START.shipped : 0) + (tag === "en" ? HEAD_START.english : 0),
    known: 0,
  }));
  for (const word of words) {
    for (const [k, feature] of featuresOf(word).entries()) {
      const entries = index.get(feature) ?? [];
      for (let at = 0; at < entries.length; at += 2) {
        languages[entries[at]].score += entries[at + 1];
        if (k === 0) languages[entries[at]].known += 1 / words.length;
      }
    }
  }
  return languages.sort((a, b) => b.score - a.score);
}

/** The language of a text, by naive Bayes over the commonest words and letters of each; undefined when in doubt. */
export function languageOfText(text: string): string | undefined {
  const words = lettersOf(text);
  const [best, next] = rankLanguages(words);
  const lead = best.score - next.score - LEAST_LEAD.always;
  const needed = words.length <= FEW_WORDS || best.known >= LEAST_KNOWN ? LEAST_LEAD.aWord : LEAD_OF_A_SCRIPT;
  return words.length > 0 && lead >= needed * words.length ? best.tag : undefined;
}
