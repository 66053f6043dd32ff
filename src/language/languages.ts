import { LANGUAGE_FILES } from "../generated/language-files.js";
import type { LanguageFile, Marks, QuestionOpening } from "./language-file.js";
import { primaryLanguage } from "./tags.js";

/** A language's data file, with the defaults filled in. `LanguageFile` explains the fields. */
export interface Language {
  /** The primary tag, or "" for no language. */
  readonly tag: string;
  readonly marks: Marks;
  readonly hanOrKanaMarks: Marks;
  readonly questionOpening?: QuestionOpening;
  readonly hasOwnCasing: boolean;
  readonly mixesInEnglish: boolean;
  readonly digraph?: string;
  readonly reducedWords: ReadonlySet<string>;
  readonly elisions: ReadonlySet<string>;
  readonly hasSuffixedNames: boolean;
  readonly clitics: ReadonlySet<string>;
}

const wordSet = (list = ""): ReadonlySet<string> => new Set(list.match(/\S+/g));

function withDefaults(tag: string): Language {
  const file: LanguageFile = LANGUAGE_FILES[tag] ?? { hanOrKanaMarks: LANGUAGE_FILES.zh.hanOrKanaMarks };
  // Speech in most languages has English in it, so its clitics serve for all.
  const english = LANGUAGE_FILES.en;
  const marks = { stop: ".", comma: ",", question: "?", ...file.marks };
  return {
    tag,
    marks,
    hanOrKanaMarks: { ...marks, ...file.hanOrKanaMarks },
    questionOpening: file.questionOpening,
    hasOwnCasing: file.hasOwnCasing ?? false,
    mixesInEnglish: file.mixesInEnglish ?? false,
    digraph: file.digraph,
    reducedWords: wordSet(file.reducedWords),
    elisions: wordSet(file.elisions),
    hasSuffixedNames: file.hasSuffixedNames ?? false,
    clitics: wordSet(file.clitics ?? english.clitics),
  };
}

const resolved = new Map<string, Language>();

/** What is known of the language of a BCP 47 tag. One without a data file has the defaults. */
export function languageOf(tag: string | undefined): Language {
  const primary = primaryLanguage(tag);
  const language = resolved.get(primary) ?? withDefaults(primary);
  resolved.set(primary, language);
  return language;
}
