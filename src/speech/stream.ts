import { badOption } from "../errors.js";
import { isSpoken } from "./caption.js";
import { Recall } from "./recall.js";
import { letterCaseOf } from "./restore.js";
import { type ScoredWord, scoreWords } from "./score-words.js";
import { resolveDecoding, type SpeechOptions, type SpeechSentence, toSentence } from "./segment.js";
import { checkWords, sameTrack, type Word } from "./words.js";

export interface SpeechStreamOptions extends Omit<SpeechOptions, "audio"> {
  /** A sentence is released at most this many words after its end. Default 8. */
  readonly lookahead?: number;
}

export interface SpeechStream<Own extends Word = Word> {
  /** Adds one word or several, and returns the sentences that they complete. */
  push(words: Own | readonly Own[]): SpeechSentence<Own>[];
  /** Releases all that is held, as at the end of a turn. More words may follow. */
  flush(): SpeechSentence<Own>[];
  /** Releases all that is held, and closes the stream. */
  end(): SpeechSentence<Own>[];
}

/** Words already decided that are kept as context. */
const CONTEXT = 56;

/** Finds sentences in live speech. The result does not depend on how the words are grouped into pushes. */
export function createSpeechStream<Own extends Word = Word>(options: SpeechStreamOptions): SpeechStream<Own> {
  const decoding = resolveDecoding(options);
  const { lookahead = 8 } = options;
  if (!(Number.isInteger(lookahead) && lookahead >= 1 && lookahead <= 1000))
    throw badOption(`lookahead must be a whole number from 1 to 1000, not ${lookahead}`);
  // Settling a few gaps at once divides the work, and still gives each most of the look-ahead.
  const stride = Math.ceil(lookahead / 3);
  let window: Own[] = [];
  let decided = 0;
  let sentence: ScoredWord<Own>[] = [];
  let pushed = 0;
  let ended = false;
  let recall = new Recall(0, 0);

  const spokenAmong = (count: number): number => window.slice(0, count).filter(isSpoken).length;
  const decide = (count: number, open: boolean): SpeechSentence<Own>[] => {
    const released: SpeechSentence<Own>[] = [];
    recall = recall.next(spokenAmong(decided), spokenAmong(decided + count));
    for (const scored of scoreWords(window, { ...decoding, open, recall }).slice(decided, decided + count)) {
      sentence.push(scored);
      if (!decoding.endsSentence(scored)) continue;
      released.push(toSentence(sentence, decoding, letterCaseOf(window)));
      sentence = [];
    }
    const dropped = open ? Math.max(0, decided + count - CONTEXT) : window.length;
    window = window.slice(dropped);
    decided += count - dropped;
    if (!open) recall = new Recall(0, 0);
    return released;
  };
  const flush = (): SpeechSentence<Own>[] => decide(window.length - decided, false);

  return {
    push(input) {
      if (ended) throw badOption("this stream has ended; create another, or use flush to keep one open");
      const words = [input].flat() as Own[];
      checkWords(words, pushed + 1);
      pushed += words.length;
      return words.flatMap((word) => {
        const released = window.length > 0 && !sameTrack(window[0], word) ? flush() : [];
        window.push(word);
        return window.length - decided > lookahead ? decide(stride, true) : released;
      });
    },
    flush,
    end() {
      ended = true;
      return flush();
    },
  };
}
