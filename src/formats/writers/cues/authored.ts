import { FORBIDDEN } from "../../../language/phrasing.js";
import { groupsOf, runsOf } from "../../../lists.js";
import { positionKey } from "../../looks.js";
import { isTooLong } from "./cut.js";
import { LineBreaker, withDashes } from "./lines.js";
import type { Rules } from "./rules.js";
import { endOf, type Line, opensCue, overlapsOf, type Token, textOfLine } from "./token.js";

// A cue that a person laid out is changed only as far as the rules demand.

export const placeOf = ({ caption }: Token): string => positionKey(caption?.position);

/**
 * Whether an author's break parts words that belong together. The author knows better where a word ends if no space
 * shows it, and whether a capital after a name or a number starts something new.
 */
export function partsWords(last: Token, next: Token): boolean {
  const mayBeNew = /^\P{L}*\p{Lu}/u.test(next.text) && /^[\p{Lu}\d].*(?<!\.)$/u.test(last.text);
  return last.breakCost >= FORBIDDEN && next.space !== "" && !last.caption?.aside && !mayBeNew;
}

/** The lines of such a cue: as they were written, or else broken anew. Undefined if it has to become several cues. */
export function keptLines(tokens: readonly Token[], rules: Rules): Line[] | undefined {
  const isSpeech = tokens.some(({ caption }) => !caption?.aside);
  if (isSpeech && tokens.filter(({ opensWord }) => opensWord).length > rules.maxWords) return undefined;
  if (isSpeech && isTooLong(tokens, 0, tokens.length, endOf(tokens), rules)) return undefined;
  const written = runsOf(tokens, (a, b) => b.caption?.opens === undefined && a.voice === b.voice);
  const fits =
    written.length <= rules.maxLines &&
    withDashes(written, rules).every((line) => rules.widthOf(textOfLine(line)) <= rules.maxChars);
  if (fits && !tokens.some((token, i) => i > 0 && token.caption?.opens && partsWords(tokens[i - 1], token)))
    return written;
  if (rules.widthOf(textOfLine(tokens)) > (rules.maxChars + 1) * rules.maxLines) return undefined;
  const breaker = new LineBreaker(tokens, rules);
  const layout = breaker.layout(0, tokens.length);
  if (layout.cost < FORBIDDEN) return breaker.linesOf(0, layout);
  return fits && !tokens.slice(1).some(opensCue) ? written : undefined;
}

/**
 * Sorts cues, given in order of time, into those that follow one another and those that their author showed beside
 * them, elsewhere on the screen. Each group has a clock of its own.
 */
export function byLayer(cues: readonly (readonly Line[])[]): (readonly Line[])[][] {
  const isBeside = new Set<readonly Line[]>();
  for (const [earlier, later] of overlapsOf(cues, (lines) => lines.flat())) {
    const place = placeOf(later[0][0]);
    if (place !== placeOf(earlier[0][0])) isBeside.add(place === positionKey() ? earlier : later);
  }
  return groupsOf(cues, (lines) => isBeside.has(lines) && placeOf(lines[0][0]));
}
