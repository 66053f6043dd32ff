import { LANGUAGE_FILES } from "../generated/language-files.js";
import type { BreakLists, SubtitleNorms } from "./language-file.js";
import { HAN_SCRIPT, KANA_SCRIPTS } from "./scripts.js";
import { primaryLanguage } from "./tags.js";

/** Tells whether a word is in one of a data file's lists. */
export type WordTest = (form: string) => boolean;

/** What a language's data file says of subtitles, with the defaults filled in. */
export interface SubtitleLanguage extends SubtitleNorms, Readonly<Record<keyof BreakLists, WordTest>> {
  readonly tag: string;
}

const USUAL_NORMS: SubtitleNorms = { maxChars: 42, readingSpeed: 17, dash: "-", stacksSigns: false };

/** A script sets the width of a line, whatever language was named. The first language of each is the likeliest. */
const SCRIPTS = [
  { letters: `${HAN_SCRIPT}${KANA_SCRIPTS}`, tags: ["zh", "ja", "yue"] },
  { letters: "\\p{sc=Hangul}", tags: ["ko"] },
  { letters: "\\p{sc=Thai}", tags: ["th"] },
];
/** A text is in one of them if this share of its letters is, as Latin words have many more letters. */
const LEAST_SHARE = 0.3;
/** The share of kana that makes Han characters Japanese. */
const LEAST_KANA = 0.1;

function languageOfScript(tag: string, text: string): string {
  const count = (letters: string): number => text.length - text.replace(new RegExp(`[${letters}]+`, "gu"), "").length;
  const all = count("\\p{L}");
  const script = SCRIPTS.find(({ letters }) => count(letters) > LEAST_SHARE * all);
  if (!script) return tag && !SCRIPTS.some(({ tags }) => tags.includes(tag)) ? tag : "en";
  if (script.tags.includes(tag)) return tag;
  return count(KANA_SCRIPTS) > LEAST_KANA * all ? "ja" : script.tags[0];
}

function testOf(list: string, fold: (word: string) => string): WordTest {
  const entries = list.match(/\S+/g)?.map(fold) ?? [];
  const whole = new Set(entries);
  const endings = entries.filter((own) => own.startsWith("-")).map((own) => own.slice(1));
  const stems = entries.filter((own) => own.endsWith("-")).map((own) => own.slice(0, -1));
  return (form) =>
    whole.has(form) || endings.some((own) => form.endsWith(own)) || stems.some((own) => form.startsWith(own));
}

/** The rules for subtitles of `text`. `fold` gives the spelling in which its words will be looked up. */
export function subtitleLanguage(
  named: string | undefined,
  text: string,
  fold: (word: string) => string,
): SubtitleLanguage {
  const tag = languageOfScript(primaryLanguage(named), text);
  const { subtitles, breaks = {} } = LANGUAGE_FILES[tag] ?? {};
  const listed = (name: keyof BreakLists): WordTest => testOf(breaks[name] ?? "", fold);
  return {
    tag,
    ...USUAL_NORMS,
    ...subtitles,
    clinging: listed("clinging"),
    titles: listed("titles"),
    trailing: listed("trailing"),
    numbers: listed("numbers"),
    leaning: listed("leaning"),
    phraseOpeners: listed("phraseOpeners"),
    clauseOpeners: listed("clauseOpeners"),
    completing: listed("completing"),
  };
}
