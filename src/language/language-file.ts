export interface Marks {
  readonly stop: string;
  readonly comma: string;
  readonly question: string;
}

export interface SubtitleNorms {
  /** Characters a line. */
  readonly maxChars: number;
  /** Characters a second. */
  readonly readingSpeed: number;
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
  /** The same, for a sentence that has Han characters or kana in it. */
  readonly hanOrKanaMarks?: Partial<Marks>;
  readonly subtitles?: Partial<SubtitleNorms>;
  /** The same, for a transcript that is mostly Han characters or kana. */
  readonly hanOrKanaSubtitles?: Partial<SubtitleNorms>;
  /** Whether its capitals differ from Unicode's usual ones, as Turkish İ does. */
  readonly hasOwnCasing?: boolean;
  /** Articles, prepositions and possessives. A subtitle keeps them with the word after them. */
  readonly clinging?: string;
  /** Words before which a phrase often starts, and a subtitle may break. */
  readonly phraseOpeners?: string;
  /** Endings after an apostrophe that stay in lower case when their word is capitalised, as in "NASA's". */
  readonly clitics?: string;
}
