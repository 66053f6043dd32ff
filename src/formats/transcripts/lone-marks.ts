import { endsInTerminal } from "../../language/marks.js";
import { hasHanOrKana } from "../../language/scripts.js";
import { separator } from "../../language/spacing.js";
import { type Entry, isWord } from "./entries.js";

// A mark that comes as a token of its own is no word, and joins one.

const OPENS = /[\p{Ps}\p{Pi}¿¡]$/u;
const ONLY_OPENS = /^[\p{Ps}\p{Pi}¿¡]+$/u;
const CLOSES = /^[\p{Term}\p{Pe}\p{Pf}\p{M}%…]+$/u;
const DASH = /^\p{Pd}$/u;
const ELLIPSIS = /^(?:\.\.|…)/;

/** The marks that French and some other languages set off with a space. */
const MAY_STAND_APART = /[?!:;«»]/;
const MARK_AT_A_WORD = /(?<=[\p{L}\p{N}\p{M}])[.,…?!:;»](?![\p{L}\p{N}])|«(?=[\p{L}\p{N}])/gu;

/**
 * Returns a guess at the space between a lone mark and its word. A tool that leaves full stops on their words cuts only
 * at spaces, so a mark that it never writes next to a word stood apart.
 */
function spacingOfMarks(entries: readonly Entry[]): (left: string, right: string) => string {
  let attached: Set<string> | undefined;
  let cutsAtSpaces: boolean | undefined;
  return (left, right) => {
    const [closer] = right.split(" ");
    const mark = CLOSES.test(closer) ? closer[0] : OPENS.exec(left.slice(-1))?.[0];
    if (mark === undefined) return separator(left, right);
    if (!MAY_STAND_APART.test(mark)) return "";
    attached ??= new Set(entries.flatMap(({ word }) => word.match(MARK_AT_A_WORD) ?? []));
    cutsAtSpaces ??= attached.size > 0 && !entries.some(({ word }) => /^\s*[.,]\s*$/.test(word) || hasHanOrKana(word));
    return cutsAtSpaces && !attached.has(mark) ? " " : "";
  };
}

/** Whether a lone mark belongs to an earlier word, even one in an earlier cue or message. */
const looksBack = ({ word }: Entry): boolean => CLOSES.test(word) && !ELLIPSIS.test(word);

/**
 * A lone mark joins the word before it, or the next if it opens something. It never moves a word's times. A closing
 * mark with no word before it stays alone, for `attachClosers`.
 */
export function attachMarks(entries: readonly Entry[]): Entry[] {
  const words: Entry[] = [];
  const spaceFor = spacingOfMarks(entries);
  const close = (last: Entry, mark: Entry): void => {
    const word = last.word + (mark.spaceBefore ?? spaceFor(last.word, mark.word)) + mark.word;
    words[words.length - 1] = { ...last, word };
  };
  let opening: Entry | undefined;
  for (const given of entries) {
    // Most entries stay as they are, and a long file has no room for a copy of each.
    let entry = given.word === given.word.trim() ? given : { ...given, word: given.word.trim() };
    const last = words.at(-1);
    if (entry.word === "") continue;
    const isMark = !isWord(entry.word);
    if (opening) {
      const space = entry.spaceBefore ?? spaceFor(opening.word, entry.word);
      entry = { ...entry, word: opening.word + space + entry.word, spaceBefore: opening.spaceBefore };
    }
    const opens = !last
      ? !looksBack(entry)
      : ONLY_OPENS.test(entry.word) || (DASH.test(entry.word) && endsInTerminal(last.word));
    opening = isMark && (opening || opens) ? entry : undefined;
    if (opening) continue;
    if (isMark && last) close(last, entry);
    else words.push(entry);
  }
  const last = words.at(-1);
  if (opening && last) close(last, opening);
  return opening && !last ? [opening] : words;
}

/** Gives back to its word a closing mark that came at the start of the next cue. */
export function attachClosers(entries: readonly Entry[]): Entry[] {
  const words: Entry[] = [];
  const spaceFor = spacingOfMarks(entries);
  for (const entry of entries) {
    const last = words.at(-1);
    if (last && looksBack(entry) && !entry.caption?.aside)
      last.word += (entry.spaceBefore ?? spaceFor(last.word, entry.word)) + entry.word;
    else words.push({ ...entry });
  }
  return words;
}
