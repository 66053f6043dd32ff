import { primaryLanguage } from "../text/options.js";
import { hasMark } from "./marks.js";
import type { SpeechScorer } from "./model.js";
import type { ScoredWord } from "./score-words.js";

interface Marks {
  readonly stop: string;
  readonly comma: string;
  readonly question: string;
}

const MIN_CAPITAL_CHANCE = 0.25;
const WESTERN: Marks = { stop: ".", comma: ",", question: "?" };
const CHINESE: Marks = { stop: "。", comma: "，", question: "？" };
const STOPS: Readonly<Record<string, string>> = {
  hi: "।",
  bn: "।",
  ne: "।",
  pa: "।",
  ur: "۔",
  hy: "։",
  am: "።",
  my: "။",
  km: "។",
  th: "",
  lo: "",
};

function marksFor(sentence: readonly ScoredWord[], language: string): Marks {
  if (sentence.some(({ word }) => /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(word.word)) && language !== "en")
    return CHINESE;
  return { ...WESTERN, stop: STOPS[language] ?? WESTERN.stop };
}

function capitalised(word: string, language: string): string {
  // Georgian letters have capital forms in Unicode, which the language does not start words with.
  return word.replace(
    /^([^\p{L}\p{N}]*)((?!\p{sc=Georgian})\p{Ll})/u,
    (_, lead, letter) => lead + (language === "tr" ? letter.toLocaleUpperCase("tr") : letter.toUpperCase()),
  );
}

/** Capitals that the recogniser chose are kept, and so are tokens such as "<unk>" and "[noise]". */
const isRespellable = (word: string): boolean => word === word.toLowerCase() && !/^[<[&{]/.test(word);

/** A word's written form. */
function spelled(
  written: string,
  { capital, allCapitals }: ScoredWord,
  scorer: SpeechScorer,
  language: string,
): string {
  if (!isRespellable(written)) return written;
  const [, stem, clitic] = /^(.*?)((?:['’](?:s|m|d|ll|ve))?[,.?!]*)$/s.exec(written.slice(0, 100)) as RegExpExecArray;
  const known = written.length < 100 ? scorer.spellingOf(stem) : undefined;
  // A word that was only ever seen in names, such as "Harbour", may still be an ordinary word here.
  if (known && !(capital > 0 && capital < MIN_CAPITAL_CHANCE && /^\p{Lu}\p{Ll}+$/u.test(known))) return known + clitic;
  if (capital < 0.5 || written.length >= 100) return written;
  return allCapitals > 0.5 ? stem.toUpperCase() + clitic : capitalised(written, language);
}

/** A recogniser that writes in one case throughout has made no choice of capitals. */
export type LetterCase = "lower" | "upper" | "mixed";

export function letterCaseOf(words: readonly { word: string }[]): LetterCase {
  const capitalised = words.filter(({ word }) => /\p{Lu}/u.test(word)).length;
  if (capitalised === 0) return "lower";
  return capitalised > Math.max(2, words.length / 2) && words.every(({ word }) => !/\p{Ll}/u.test(word))
    ? "upper"
    : "mixed";
}

/** A sentence's words as they should be read, with marks and capitals restored where the recogniser gave none. */
export function restore(
  sentence: readonly ScoredWord[],
  scorer: SpeechScorer,
  tag: string | undefined,
  letterCase: LetterCase,
): string[] {
  const language = primaryLanguage(tag);
  const marks = marksFor(sentence, language);
  const { comma, question } = scorer.data.markThresholds ?? { comma: 0.5, question: 0.5 };
  return sentence.map((scored, i) => {
    const given = scored.word.word.trim();
    if ((!scored.bare && letterCase !== "lower") || given === "") return given;
    let written = spelled(letterCase === "upper" ? given.toLowerCase() : given, scored, scorer, language);
    if (i === 0 && isRespellable(written)) written = capitalised(written, language);
    if (!scored.bare || hasMark(written)) return written;
    if (i === sentence.length - 1) return written + (scored.question >= question ? marks.question : marks.stop);
    return scored.comma >= comma ? written + marks.comma : written;
  });
}
