import { badOption } from "../errors.js";
import { checkText } from "./segment.js";
import type { Reader } from "./sentence.js";

interface ReaderStream<Item> {
  push(text: string): Item[];
  flush(): Item[];
  end(): Item[];
}

/** A stream over readers that add their results to `ready`. Each flush opens a new one, at the offset reached. */
export function streamOf<Item>(open: (ready: Item[], offset: number) => Reader): ReaderStream<Item> {
  const ready: Item[] = [];
  let reader = open(ready, 0);
  let offset = 0;
  let ended = false;
  const flush = (): Item[] => {
    reader.push("", true);
    reader = open(ready, offset);
    return ready.splice(0);
  };
  return {
    push(text) {
      checkText(text);
      if (ended) throw badOption("this stream has ended; create another, or use flush to keep one open");
      offset += text.length;
      reader.push(text, false);
      return ready.splice(0);
    },
    flush,
    end() {
      ended = true;
      return flush();
    },
  };
}
