import { BURMESE, GEORGIAN, HAN_SCRIPT, KANA_SCRIPTS, KHMER, THAI_AND_LAO, TIBETAN } from "../language/scripts.js";
import {
  APOSTROPHE,
  BANG,
  BREAK,
  BULLET,
  CLASS_MASK,
  CLOSE_BRACKET,
  CLOSE_QUOTE,
  COLON,
  COMMA,
  DASH,
  DIGIT,
  DOT,
  ELLIPSIS,
  EMOJI,
  FOLDED_SHIFT,
  HAN,
  HYPHEN,
  INVISIBLE,
  JOINER,
  KANA,
  LETTER,
  LOWER,
  NOTE,
  OPEN_BRACKET,
  OPEN_QUOTE,
  PHRASAL,
  QUESTION,
  QUOTE,
  SEMICOLON,
  SPACE,
  STOP,
  SYMBOL,
  UPPER,
  VOWEL,
} from "./kernel/classes.js";

export const isWordClass = (kind: number): boolean => kind <= PHRASAL;
export const isWhite = (kind: number): boolean => kind === SPACE || kind === BREAK;
export const isHighSurrogate = (code: number): boolean => code >= 0xd800 && code < 0xdc00;

/** Tried in order. They are compiled on first need, because Unicode properties take milliseconds to load. */
const ASCII_RULES: readonly (readonly [number, string])[] = [
  [LOWER, "[a-z]"],
  [UPPER, "[A-Z]"],
  [DIGIT, "[0-9]"],
  [BREAK, String.raw`[\n\r\f\v\u2028\u2029]`],
  [SPACE, String.raw`\s`],
  [DOT, "[.．․﹒]"],
  [QUESTION, String.raw`[?？؟\u037e፧⁇⁈﹖]`],
  [BANG, "[!！‼⁉‽﹗]"],
  [ELLIPSIS, "[…‥⋯]"],
  [COLON, "[:：፡]"],
  [SEMICOLON, "[;；؛፤]"],
  [COMMA, "[,，、،՝፣၊]"],
  [HYPHEN, "[-‐‑]"],
  [DASH, "[‒–—―−]"],
  [QUOTE, '["＂`]'],
  [APOSTROPHE, "['’]"],
  [OPEN_QUOTE, "[“‘«‹„‚「『《〈]"],
  [CLOSE_QUOTE, "[”»›」』》〉]"],
  [OPEN_BRACKET, "[([{<（［【〔]"],
  [CLOSE_BRACKET, String.raw`[)\]}>）］】〕]`],
  [BULLET, "[*•‣⁃◦▪■□●○◆►▶·・→✓✔➤➢]"],
  [JOINER, String.raw`[/\\@_=&+]`],
  [NOTE, "[¹²³⁰⁴-⁹⁻†‡]"],
  [SYMBOL, "[\0-\x7f©®™]"],
];
const UNICODE_RULES: readonly (readonly [number, string])[] = [
  [STOP, String.raw`[\p{Sentence_Terminal}།༎។៕]`],
  [DIGIT, String.raw`\p{Nd}`],
  [HAN, HAN_SCRIPT],
  [KANA, `[${KANA_SCRIPTS}]`],
  [PHRASAL, `[${THAI_AND_LAO}${TIBETAN}${BURMESE}${KHMER}]`],
  [INVISIBLE, String.raw`[\p{Cf}\p{Cc}\p{sc=Inherited}]`],
  [LETTER, GEORGIAN],
  [LOWER, String.raw`\p{Ll}`],
  [UPPER, String.raw`[\p{Lu}\p{Lt}]`],
  [LETTER, String.raw`[\p{L}\p{M}]`],
  [EMOJI, String.raw`[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]`],
];
const RULES = [...ASCII_RULES, ...UNICODE_RULES];
const compiled: RegExp[] = [];

function classify(character: string): number {
  for (let rule = 0; rule < RULES.length; rule++) {
    compiled[rule] ??= new RegExp(RULES[rule][1], "u");
    if (compiled[rule].test(character)) return RULES[rule][0];
  }
  return SYMBOL;
}

const infos = new Int32Array(0x10000);
const astralClasses = new Map<number, number>();

/** A code point's info. That of a surrogate pair belongs to its first half. */
export function infoOf(point: number): number {
  if (point > 0xffff) {
    const character = String.fromCodePoint(point);
    if (!astralClasses.has(point)) astralClasses.set(point, classify(character));
    return (character.charCodeAt(0) << FOLDED_SHIFT) | (astralClasses.get(point) as number);
  }
  if (infos[point] !== 0) return infos[point];
  const character = String.fromCharCode(point);
  const kind = point >= 0xdc00 && point < 0xe000 ? INVISIBLE : classify(character);
  const folded = kind === DIGIT ? "0" : kind === APOSTROPHE ? "'" : character.toLowerCase();
  const vowel = /^[aeiouyæøıаеиоуыэюяієъαεηιουω]/.test(point < 128 ? folded : folded.normalize("NFD"));
  infos[point] = (folded.charCodeAt(0) << FOLDED_SHIFT) | (vowel ? VOWEL : 0) | kind;
  return infos[point];
}

export const classAt = (text: string, at: number): number => infoOf(text.codePointAt(at) ?? 0) & CLASS_MASK;

const isWhiteCode = (code: number): boolean =>
  code === 32 || ((code < 32 || code > 127) && isWhite(infoOf(code) & CLASS_MASK));

export function skipWhite(text: string, from: number, to: number): number {
  let at = from;
  while (at < to && isWhiteCode(text.charCodeAt(at))) at++;
  return at;
}

export function trimmedEnd(text: string, from: number, to: number): number {
  let at = to;
  while (at > from && isWhiteCode(text.charCodeAt(at - 1))) at--;
  return at;
}
