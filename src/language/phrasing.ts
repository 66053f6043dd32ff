import { endsInMark } from "./marks.js";
import { hasHan, hasHanOrKana } from "./scripts.js";
import type { SubtitleLanguage } from "./subtitle-language.js";

/** The cost of parting words that belong together. It is larger than any sum of ordinary costs. */
export const FORBIDDEN = 1000;
/** If a title and a name are too wide for a line, it is the name that stays whole. */
const IN_NAME = 2 * FORBIDDEN;
/** The cost of breaking within a number in letters, a range or a date, which may have to be done in a long one. */
export const STRAINED = 50;
/** The cost of breaking within a word, which is done only if the word is wider than a line. */
export const IN_WORD = 100 * FORBIDDEN;

/** About what a break costs where nothing speaks for it or against it. */
export const MID_PHRASE = 7;

/** A word, and what is known of the gap after it. */
export interface Gap {
  readonly text: string;
  /** Whether a space follows. */
  readonly isSpaced: boolean;
  readonly probability: number;
  readonly commaProbability: number;
  /** Whether the model wrote the word's mark. */
  readonly bare: boolean;
  /** In milliseconds. */
  readonly pause: number;
  /** Whether a caption or a segment ended here, so that the time is known. */
  readonly endsSegment: boolean;
}

// A break costs the negative logarithm of its chance, which is the model's probabilities plus these.
const Chance = {
  mark: 0.7,
  space: 0.3,
  phraseOpener: 0.04,
  segmentEnd: 0.03,
  preposition: 0.008,
  least: 0.002,
} as const;
/** A pause adds its share of this many milliseconds, up to a limit. */
const PAUSE_SCALE = 2500;
const MAX_PAUSE_CHANCE = 0.3;
/** What a break costs more where it is allowed, but reads badly. */
const AWKWARD = 4;

const CAPITALISED = /^\P{L}{0,2}(?:\p{Ll}{1,4}['’-])?\p{Lu}(?:['’]?\p{Lu}?\p{Ll}|\.)/u;
const ENGLISH_I = /^I['’]/;
const NAME_PARTICLE = /^(?:van|von|de|del|della|der|di|da|dos|du|bin|ibn|al|el|ter|ten)$/;
const ENDS_IN_NUMBER = /(?:\p{N}|^\p{L}{0,2}\p{Sc})$/u;
const SYMBOL = /^[%‰°\p{Sc}](?!\p{N})/u;
const HIRAGANA = /^\p{sc=Hiragana}/u;
const COMPOUND = /^(?:\p{sc=Han}{2}|[\p{sc=Katakana}ー]{2})$/u;
/** A particle that closes a Japanese phrase, so that the hiragana after it may start a word. */
const CLOSES_PHRASE = /^[はがをも]$/;

/** A sentence's words, with the spellings under which the language's lists have them. */
class Phrasing {
  private readonly forms: string[];

  constructor(
    private readonly gaps: readonly Gap[],
    private readonly language: SubtitleLanguage,
    formOf: (word: string) => string,
  ) {
    // "d'une" clings as "une" does.
    this.forms = gaps.map(({ text }) => formOf(text).replace(/^(?:\p{L}|\p{L}*qu)'(?=un|à)/u, ""));
  }

  /** Japanese endings and particles are in hiragana, and a dictionary takes them for words. */
  isEnding(i: number): boolean {
    const { gaps, forms, language } = this;
    if (i === 0 || gaps[i - 1].isSpaced || endsInMark(gaps[i - 1].text) || !HIRAGANA.test(gaps[i].text)) return false;
    if (language.trailing(forms[i])) return true;
    return !language.phraseOpeners(forms[i]) && !(CLOSES_PHRASE.test(gaps[i - 1].text) && forms[i].length > 1);
  }

  cost(i: number): number {
    const { gaps, forms, language } = this;
    const { text, isSpaced, probability, commaProbability, bare, pause, endsSegment } = gaps[i];
    // A dot inside a sentence belongs to an abbreviation.
    const endsClause = endsInMark(text) && !text.endsWith(".");
    // A mark that the model wrote after an article may be wrong.
    if (language.clinging(forms[i]) && (bare || !endsClause)) return FORBIDDEN;
    const binding = endsClause ? undefined : this.bindingCost(i);
    if (binding !== undefined) return binding;
    const chance =
      probability +
      (endsClause ? Chance.mark : commaProbability) +
      Math.min(MAX_PAUSE_CHANCE, Math.max(0, pause) / PAUSE_SCALE) +
      (isSpaced && this.isUnspacedScript(i) ? Chance.space : 0) +
      (language.phraseOpeners(forms[i + 1]) ? Chance.phraseOpener : 0) +
      (language.clinging(forms[i + 1]) ? Chance.preposition : 0) +
      (endsSegment ? Chance.segmentEnd : 0);
    return 1 - Math.log(Math.min(1, chance + Chance.least)) + (!endsClause && this.isAwkward(i) ? AWKWARD : 0);
  }

  /** The cost of parting two words within a clause, if something binds them. */
  private bindingCost(i: number): number | undefined {
    const isInName = this.isInName(i);
    // The capital of a sentence's first word may or may not be a name's.
    if (isInName && i > 0 && !this.language.titles(this.forms[i])) return IN_NAME;
    if (this.belongTogether(i)) return FORBIDDEN;
    return isInName || this.isInNumber(i) ? STRAINED : undefined;
  }

  private isUnspacedScript(i: number): boolean {
    return [this.gaps[i].text.slice(-1), this.gaps[i + 1].text[0]].every(
      (own) => hasHanOrKana(own) || /[ก-๛]/.test(own),
    );
  }

  private belongTogether(i: number): boolean {
    const { gaps, forms, language } = this;
    if (language.trailing(forms[i + 1]) || this.isEnding(i + 1) || SYMBOL.test(gaps[i + 1].text)) return true;
    if (language.titles(forms[i]) && !/^\p{Ll}/u.test(gaps[i + 1].text)) return true;
    return this.isBeforeUnit(i);
  }

  private isName(i: number): boolean {
    const text = this.gaps[i]?.text ?? "";
    return CAPITALISED.test(text) && !ENGLISH_I.test(text);
  }

  private isInName(i: number): boolean {
    const isParticle = (at: number): boolean => NAME_PARTICLE.test(this.forms[at] ?? "");
    if (isParticle(i)) return this.isName(i + 1) || isParticle(i + 1);
    const goesOn = isParticle(i + 1) && (this.isName(i + 2) || (isParticle(i + 2) && this.isName(i + 3)));
    return this.isName(i) && (this.isName(i + 1) || goesOn);
  }

  private isNumber(i: number): boolean {
    return (
      i < this.gaps.length &&
      (ENDS_IN_NUMBER.test(this.gaps[i].text.replace(/\.$/, "")) || this.language.numbers(this.forms[i]))
    );
  }

  /** Whatever follows a number is taken for its unit, unless it opens a phrase. "Million" is a unit after digits. */
  private isBeforeUnit(i: number): boolean {
    if (!this.isNumber(i) || this.language.phraseOpeners(this.forms[i + 1])) return false;
    return !(this.isNumber(i + 1) && this.language.numbers(this.forms[i]));
  }

  /** As in "twenty five", "five to six", "dix pour cent" and "May 5". */
  private isInNumber(i: number): boolean {
    if (this.isNumber(i)) return this.isNumber(i + 1) || this.isNumber(i + 2);
    return this.isName(i) && /^\d/.test(this.gaps[i + 1].text);
  }

  private isAwkward(i: number): boolean {
    const { gaps, forms, language } = this;
    const [{ text, isSpaced }, next] = [gaps[i], gaps[i + 1].text];
    if (language.leaning(forms[i]) || language.titles(forms[i])) return true;
    // Latin words in Chinese or Japanese are mostly one term.
    if (isSpaced) return ["zh", "ja"].includes(language.tag) && /^[!-~]{2}$/.test(text.slice(-1) + next[0]);
    if (language.tag === "ja") return COMPOUND.test(text.slice(-1) + next[0]);
    // The dictionary cuts a Chinese name, or a word that it lacks, into single characters.
    return [forms[i], forms[i + 1]].every((form) => form.length === 1 && hasHan(form));
  }
}

/**
 * For each word of a sentence, the cost of a break after it, and whether it counts as a word. The last cost is 0.
 * `formOf` gives the spelling under which the language's lists have a word.
 */
export function phrase(
  gaps: readonly Gap[],
  language: SubtitleLanguage,
  formOf: (word: string) => string,
): { cost: number; isWord: boolean }[] {
  const phrasing = new Phrasing(gaps, language, formOf);
  return gaps.map((_, i) => ({ cost: i + 1 < gaps.length ? phrasing.cost(i) : 0, isWord: !phrasing.isEnding(i) }));
}
