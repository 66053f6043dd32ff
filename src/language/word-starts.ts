import { dictionaryWords } from "./dictionary-words.js";
import { HAN_OR_KANA, PHRASAL_SCRIPTS } from "./scripts.js";

// Where words start in the scripts that have no spaces between them.

const UNSPACED = `[${HAN_OR_KANA}${PHRASAL_SCRIPTS}]`;
/** Short enough for `dictionaryWords`. */
const RUN = new RegExp(`(?:${UNSPACED}\\p{M}*){1,500}`, "gu");
const LATIN_OR_DIGIT = /[\p{sc=Latin}\p{N}]/u;
/** Small kana, marks of length and repetition, and closing marks. */
const NEVER_OPENS =
  /^(?:[ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶー々ゝゞヽヾ〜～・·…‥ๆฯໆ%％\p{M}\p{Pe}\p{Term}]|[”’](?!\p{sc=Latin}))/u;
/** Opening marks, the dot within a foreign name, the kana that doubles a consonant, and the vowels that Thai and Lao write before their consonant. */
const NEVER_CLOSES = /[\p{Ps}“‘・·っッ\p{Sc}เ-ไເ-ໄ]$/u;

/** Whether typesetters' rules allow a line to end between two texts that no space parts. */
export const mayPart = (left: string, right: string): boolean =>
  !NEVER_CLOSES.test(left.slice(-1)) && !NEVER_OPENS.test(right);

/** The offsets at which a word starts within, or next to, a run of such a script. */
export function wordStarts(text: string): Set<number> {
  const starts = new Set<number>();
  for (const run of text.matchAll(RUN)) {
    for (const { index } of dictionaryWords(run[0])) starts.add(run.index + index);
    const end = run.index + run[0].length;
    if (LATIN_OR_DIGIT.test(text[end] ?? "")) starts.add(end);
  }
  // After a mark, a word starts with its opening bracket or its first Latin letter.
  for (const { index } of text.matchAll(/(?<=[。、，？！；：」』）》])[^\s]|[「『（《“]/gu)) starts.add(index);
  return new Set([...starts].filter((at) => at > 0 && mayPart(text[at - 1], text.slice(at, at + 2))));
}
