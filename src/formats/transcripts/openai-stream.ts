import * as v from "valibot";
import { segment, segments as segmentList } from "./conventions.js";
import { type Entry, labelled } from "./entries.js";
import { fieldOf, kindOf } from "./keys.js";
import { wordsOfSegments } from "./segments.js";
import { jsonFormat } from "./shape.js";
import { phrase } from "./tokens.js";

// OpenAI's event streams, and those modelled on them. A text comes in deltas or segments, and then once more whole.

const EVENT = /transcript(?:ion)?\.(?:text\.)?(delta|segment|done|completed)$/;

const isStreamEvent = (value: unknown): boolean => EVENT.test(kindOf(value));

interface Item {
  deltas: string;
  segments: v.InferOutput<typeof segment>[];
  whole?: v.InferOutput<typeof segment>;
}

const events = v.array(
  v.pipe(
    v.unknown(),
    v.transform((event) => {
      const value = fieldOf(event, "data") ?? event;
      const stage = EVENT.exec(kindOf(event))?.[1];
      const said = stage === "delta" ? { text: fieldOf(value, "delta") ?? fieldOf(value, "text") } : stage && value;
      return { stage, id: fieldOf(value, "item_id"), said: said ?? {}, parts: fieldOf(value, "segments") };
    }),
    v.object({ stage: v.optional(v.string()), id: v.unknown(), said: segment, parts: segmentList }),
  ),
);

function wordsOf({ deltas, segments, whole }: Item): Entry[] {
  if (segments.length > 0) return wordsOfSegments(segments, whole?.word);
  return labelled(phrase(whole?.word || deltas), whole ?? {});
}

export const openAiStream = jsonFormat(
  "whisper-api",
  (value) => Array.isArray(value) && value.length > 0 && value.every(isStreamEvent),
  events,
  (all) => {
    const items: Item[] = [];
    // The Realtime API interleaves the events of its items.
    const open = new Map<unknown, Item>();
    for (const { stage, id, said, parts } of all) {
      const item = open.get(id) ?? { deltas: "", segments: [] };
      if (!open.has(id)) items.push(item);
      open.set(id, item);
      if (stage === "delta") item.deltas += said.word;
      else if (stage === "segment") item.segments.push(said);
      else {
        item.whole = said;
        if (item.segments.length === 0) item.segments = parts;
        open.delete(id);
      }
    }
    return { words: items.flatMap(wordsOf) };
  },
);
