export interface Marks {
  readonly stop: string;
  readonly comma: string;
  readonly question: string;
}

/** For a language that opens a question with a mark, where the question starts. */
export interface QuestionOpening {
  readonly mark: string;
  readonly questionWords: string;
  /** Words that turn a statement into a question, as in "es así, ¿no?". */
  readonly tags: string;
}

export interface SubtitleNorms {
  /** Characters a line. */
  readonly maxChars: number;
  /** Characters a second. */
  readonly readingSpeed: number;
  /** What opens each line of a cue that two speakers share, with any space after it. */
  readonly dash: string;
  /** Whether the signs above and below its letters are left out when characters are counted. */
  readonly stacksSigns: boolean;
}

/** Words that tell where a subtitle may break, or a voice pause. A hyphen stands for any letters, as in "-teen" and "twenty-". */
export interface BreakLists {
  /** Articles, prepositions, possessives and the like, which stay with the word after them. */
  readonly clinging?: string;
  /** These stay with a name after them. In a script without capitals, common first names are among them. */
  readonly titles?: string;
  /** Postpositions, particles and the titles that follow a name, which stay with the word before them. */
  readonly trailing?: string;
  /** Numbers in letters, which stay with their unit. */
  readonly numbers?: string;
  /** Conjunctions, pronouns and auxiliaries, after which a break is awkward. */
  readonly leaning?: string;
  /** Words before which a phrase often starts. */
  readonly phraseOpeners?: string;
  /** Words before which a clause starts, even with no comma. A voice may pause there. */
  readonly clauseOpeners?: string;
  /** Words that mostly complete the phrase before them, as "of" does. A voice seldom pauses there without a comma. */
  readonly completing?: string;
}

/**
 * What `data/TAG.json` may say. The build checks each file against this type. A language needs a file only for what
 * differs from the defaults in languages.ts. Lists of words are in lower case, and parted by spaces.
 */
export interface LanguageFile {
  /** Other tags that mean this language here. */
  readonly aliases?: readonly string[];
  /** English names for it, in lower case, besides the one that `Intl.DisplayNames` knows. */
  readonly otherNames?: readonly string[];
  /** The marks that are restored in speech. */
  readonly marks?: Partial<Marks>;
  /** The same, for a sentence that has Han characters or kana in it. A language without a file takes Chinese ones. */
  readonly hanOrKanaMarks?: Partial<Marks>;
  readonly questionOpening?: QuestionOpening;
  readonly subtitles?: Partial<SubtitleNorms>;
  readonly breaks?: BreakLists;
  /** Whether its capitals differ from Unicode's usual ones, as Turkish İ does. */
  readonly hasOwnCasing?: boolean;
  /** Whether its speakers mix in everyday English, so that an unknown word in Latin letters is seldom a name. */
  readonly mixesInEnglish?: boolean;
  /** Two letters that are capitalised together, as Dutch IJ is. */
  readonly digraph?: string;
  /** Words that pass a sentence's capital on to the next, as in Dutch "'s Avonds". */
  readonly reducedWords?: string;
  /** Words that lose their vowel to an apostrophe, and stay in lower case before a name, as in "l'Europe". */
  readonly elisions?: string;
  /** Whether all that follows an apostrophe is a suffix, as in "İzmir'de". */
  readonly hasSuffixedNames?: boolean;
  /** Endings after an apostrophe that stay in lower case when their word is capitalised, as in "NASA's". */
  readonly clitics?: string;
}
