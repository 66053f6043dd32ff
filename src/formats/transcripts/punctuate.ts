import { type Entry, phrase } from "./entries.js";

/** How many written words may be passed over to find a spoken one. */
const REACH = 6;

const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const closingMarks = (word: string): string => /\p{P}{0,8}$/u.exec(word.slice(-8))?.[0] ?? "";

/** A place in the written words' letters. */
interface Place {
  readonly word: number;
  readonly letter: number;
}

/** Where `wanted` ends if it starts at `from`. It may run over several words, as Chinese ones do over characters. */
function endOf(wanted: string, keys: readonly string[], from: Place): Place | undefined {
  for (let { word, letter } = from, rest = wanted; word < keys.length; word++, letter = 0) {
    const own = keys[word].slice(letter);
    if (own === rest) return { word: word + 1, letter: 0 };
    if (own.startsWith(rest)) return { word, letter: letter + rest.length };
    if (!rest.startsWith(own)) break;
    rest = rest.slice(own.length);
  }
  return undefined;
}

/**
 * Copies the marks of a written text onto bare timed words. Where the two differ, as "25" and "twenty five" do, the
 * written stretch's last mark goes to the spoken stretch's last word.
 */
export function punctuateFrom(text: string, words: readonly Entry[]): Entry[] {
  const written = phrase(text, undefined, undefined).map(({ word }) => word);
  const keys = written.map(letters);
  const marked: Entry[] = [];
  const close = (word: number): void => {
    const last = marked[marked.length - 1];
    if (!closingMarks(last.word)) last.word += closingMarks(written[word]);
  };
  let next: Place = { word: 0, letter: 0 };
  let adrift = false;
  for (const entry of words) {
    const wanted = letters(entry.word);
    let from = next;
    let to = wanted ? endOf(wanted, keys, from) : undefined;
    while (wanted && !(to && (to.letter === 0 || (from === next && !adrift))) && from.word <= next.word + REACH) {
      from = { word: from.word + 1, letter: 0 };
      to = from.word > next.word + REACH ? undefined : endOf(wanted, keys, from);
    }
    if (!to) {
      marked.push({ ...entry });
      adrift ||= wanted !== "";
      continue;
    }
    if (adrift && from.word > next.word) close(from.word - 1);
    const own = written[from.word];
    // A number that came in pieces, such as "3" and "5" for "3.5", is put together again.
    const joint =
      from.letter > 0 && /^\d+$/.test(wanted)
        ? new RegExp(`^(?:\\D*\\d){${from.letter}}([.,:])`).exec(own.slice(0, 40))
        : null;
    const last = marked.at(-1);
    if (joint && last) Object.assign(last, { word: last.word + joint[1] + wanted, end: entry.end });
    else {
      const word = entry.word.trim();
      const opening = from.letter === 0 && /^[\p{L}\p{N}]/u.test(word) ? /^[\p{P}\p{Sc}]{0,8}/u.exec(own)?.[0] : "";
      marked.push({ ...entry, word: opening + word });
    }
    if (to.letter === 0) close(to.word - 1);
    [next, adrift] = [to, false];
  }
  if (adrift && next.word < written.length) close(written.length - 1);
  return marked;
}
