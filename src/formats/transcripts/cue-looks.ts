import type { Caption, Position, Style } from "../../speech/caption.js";
import { isSubtitlersName, NAMED_COLORS, positionKey } from "../looks.js";
import { markConventions } from "./asides.js";
import { LEAST_CUES, markAuthored } from "./authored.js";
import type { Span } from "./cue.js";
import type { Entry } from "./entries.js";
import type { Passage } from "./repeats.js";
import { addStyles, addToCaption } from "./styled-words.js";

/** The share of its cues for which a meeting tool at least names the speaker. */
const LEAST_NAMED = 0.8;

interface ReadLine {
  readonly source: Span[];
  readonly words: Entry[];
  /** Whether it names its speaker, and how it showed a name that is not just a number. */
  readonly isNamed: boolean;
  readonly label: Caption["label"];
}

/** A cue's words, with what each of their lines was read from. */
export interface CuePassage extends Passage {
  readonly sources: readonly ReadLine[];
  readonly position?: Position;
}

/** Notes in the words how their cues showed them. `hasHighlights` says that a moving style timed the words. */
export function keepLooks(passages: readonly CuePassage[], hasHighlights: boolean): void {
  const cues = passages.map(({ lines }) => lines).filter(({ length }) => length > 0);
  const lines = passages.flatMap(({ sources }) => sources);
  const keep = (styleOf: (own: Style) => Style, isKept: (name: string) => boolean): void => {
    for (const { words, source, label } of lines) {
      addStyles(words, source, styleOf);
      if (label && isKept(label.text)) addToCaption(words[0], { label });
    }
  };
  for (const { lines: own, position } of passages)
    if (positionKey(position) !== positionKey()) for (const word of own.flat()) addToCaption(word, { position });
  keep((own) => (hasHighlights ? { italic: own.italic } : { ...own, color: undefined }), isSubtitlersName);
  markConventions(cues);
  const hasWordTimes = passages.some(({ firstTimed }) => firstTimed !== undefined);
  // A short dialogue may show names before all its cues by chance.
  const named = passages.filter(({ sources: [first] }) => first?.isNamed && !(first.label && cues.length < LEAST_CUES));
  // A machine's colours show its confidence or its highlight, and a person's show who speaks.
  if (!hasWordTimes && markAuthored(cues, named.length > LEAST_NAMED * cues.length))
    keep(
      (own) => ({ ...own, color: own.color === NAMED_COLORS.get("white") ? undefined : own.color }),
      () => true,
    );
}
