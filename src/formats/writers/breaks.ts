import { hasMark } from "../../speech/marks.js";
import { normalForm } from "../../speech/units.js";
import type { TimedWord } from "./timeline.js";

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(" "));

/** Articles, prepositions and possessives: they belong with the word after them. */
const CLINGING: Readonly<Record<string, ReadonlySet<string>>> = {
  en: setOf(
    "a an the of to in on at by for with from into onto upon about over under between among through during without within against across toward towards " +
      "after before around behind beyond near per via than as despite above below along since until my your our their its mr mrs ms dr",
  ),
  es: setOf("el la los las un una unos unas al del a de en con por para sin sobre entre hasta desde hacia mi su sus"),
  ca: setOf("el la els les un una uns unes al als del dels a de en amb per sense sobre entre fins"),
  fr: setOf(
    "le la les un une des du au aux à de en dans sur sous avec pour par sans chez vers entre mon ma mes son sa ses",
  ),
  it: setOf(
    "il lo la i gli le un uno una di a da in con su per tra fra del della dei delle al alla nel nella sul sulla",
  ),
  pt: setOf("o a os as um uma uns umas de do da dos das em no na nos nas ao à por pelo pela para com sem sobre entre"),
  de: setOf(
    "der die das den dem des ein eine einen einem einer eines in im an am auf aus bei mit nach von vom zu zum zur für durch gegen ohne um über unter vor",
  ),
  nl: setOf("de het een van in op aan met voor naar bij uit door over tot om te"),
  ru: setOf("в во на с со к по о об от до из у за под над при для без через"),
  zh: setOf("在 把 被 从 向 给 和 与 第"),
};

/** Words before which a phrase often starts. */
const OPENING = setOf(
  "and but or so because which that who when where while if although unless as to for with in from",
);

/** Larger than any sum of other costs, so such a break is taken only when no other fits. */
export const FORBIDDEN = 1000;

/** The cost of ending a line or cue after each word of a sentence. It is 0 after the last. */
export function breakCosts(sentence: readonly TimedWord[], language: string): number[] {
  const clinging = CLINGING[language];
  return sentence.map(({ written, boundary, comma, end, bare }, i) => {
    const next = sentence[i + 1];
    if (!next) return 0;
    if (clinging?.has(normalForm(written)) && !(hasMark(written) && !bare && !written.endsWith("."))) return FORBIDDEN;
    const pause = Math.min(0.3, Math.max(0, next.start - end) / 2500);
    const chance =
      boundary +
      (hasMark(written) && !written.endsWith(".") ? 0.7 : comma) +
      pause +
      (OPENING.has(normalForm(next.written)) ? 0.04 : 0);
    return 1 - Math.log(Math.min(1, chance + 0.002));
  });
}
