import { runsOf } from "../../lists.js";
import type { Cue, Span } from "./cue.js";
import { textOf } from "./entries.js";
import { TOUCHING } from "./repeats.js";

// Karaoke captions show a text once for each word, and move a highlight through it. That gives each word its times.

interface Shown {
  readonly cue: Cue;
  readonly text: string;
  /** Where each tag stands in the text, by a key of its place and its content. */
  readonly tags: ReadonlyMap<string, number>;
}

function shownIn(cue: Cue): Shown {
  const tags = new Map<string, number>();
  let at = 0;
  for (const { word, tag } of cue.spans) {
    if (tag !== undefined) tags.set(`${at} ${tag}`, at);
    at += word.length;
  }
  return { cue, text: textOf(cue.spans), tags };
}

/** For each cue, how far into the text its highlight reaches. Tags that all the cues have are no highlight. */
function reachesOf(run: readonly Shown[]): (number | undefined)[] {
  const fixed = new Set([...run[0].tags.keys()].filter((key) => run.every(({ tags }) => tags.has(key))));
  return run.map(({ tags }) => [...tags].findLast(([key]) => !fixed.has(key))?.[1]);
}

/** One cue for one pass of the highlight. */
function merged(pass: readonly { readonly shown: Shown; readonly reach?: number }[]): Cue {
  const { text, cue: first } = pass[0].shown;
  const { voice } = first.spans[first.spans.length - 1];
  const spans: Span[] = [];
  let from = 0;
  for (const { shown, reach } of pass) {
    if (reach === undefined) continue;
    spans.push({ word: text.slice(from, reach), start: shown.cue.start, end: shown.cue.end, voice });
    from = reach;
  }
  spans.push({ word: text.slice(from), voice });
  return { start: first.start, end: pass[pass.length - 1].shown.cue.end, spans, position: first.position };
}

/** In seconds. A line that is said again with another stress has longer cues or pauses than these. */
const LONGEST_WORD = 1.5;
const LONGEST_PAUSE = 10;

/** Some tools show nothing in a pause between two words. */
function followsOn(before: Shown, after: Shown): boolean {
  const pause = after.cue.start - (before.cue.end ?? after.cue.start);
  const areWords = [before, after].some(({ cue: { start, end = start } }) => end - start <= LONGEST_WORD);
  return pause <= TOUCHING || (before.tags.size > 0 && after.tags.size > 0 && areWords && pause <= LONGEST_PAUSE);
}

export function mergeHighlights(cues: readonly Cue[]): Cue[] {
  const runs = runsOf(cues.map(shownIn), (a, b) => a.text === b.text && followsOn(a, b));
  return runs.flatMap((run) => {
    const reaches = reachesOf(run);
    const lit = new Set(reaches.filter((reach) => reach !== undefined));
    // A tag that does not move is a style.
    if (lit.size < 2) return run.map(({ cue }) => cue);
    let furthest = -1;
    // Where the highlight starts again, the text was said again.
    const passes = runsOf(
      run.map((shown, i) => ({ shown, reach: reaches[i] })),
      (a, b) => {
        furthest = a.reach ?? furthest;
        return b.reach === undefined || b.reach > furthest;
      },
    );
    return passes.map(merged);
  });
}
