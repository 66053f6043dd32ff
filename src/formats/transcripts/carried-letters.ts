import { endsInTerminal } from "../../language/marks.js";
import { type Entry, lettersOf } from "./entries.js";

// Cues are compared by their letters, since a timed line and its plain copy may be cut into words differently.

export class Spelling {
  readonly letters: string;
  /** How many words stand before each offset at which one ends. */
  readonly counts = new Map([[0, 0]]);

  constructor(readonly words: readonly Entry[]) {
    let length = 0;
    const parts = words.map(keyOf);
    parts.forEach((part, i) => {
      length += part.length;
      this.counts.set(length, i + 1);
    });
    this.letters = parts.join("");
  }

  /** The word that ends at an offset. */
  before(offset: number): Entry | undefined {
    return this.words[(this.counts.get(offset) ?? 0) - 1];
  }
}

export const keyOf = ({ word }: Entry): string => lettersOf(word) || word;

/** Whether `next` opens with the last `length` letters of `shown`, from the same voice, and with no stop lost. */
export function carries(shown: Spelling, next: Spelling, length: number): boolean {
  const from = shown.letters.length - length;
  if (!shown.letters.endsWith(next.letters.slice(0, length))) return false;
  for (let offset = 1; offset <= length; offset++) {
    const [earlier, later] = [shown.before(from + offset), next.before(offset)];
    if (!earlier) continue;
    if (endsInTerminal(earlier.word) && !endsInTerminal(later?.word ?? "")) return false;
    if (later && (earlier.speaker !== (later.speaker ?? earlier.speaker) || earlier.channel !== later.channel))
      return false;
  }
  return true;
}
