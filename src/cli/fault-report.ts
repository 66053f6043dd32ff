import type { SubtitleFault } from "../formats/writers/cues/faults.js";
import { clock } from "../formats/writers/timeline.js";
import { groupsOf } from "../lists.js";

const rounded = (value: number): number => Number(value.toFixed(2));

interface Wording {
  /** The verb for one cue, and for several. */
  readonly verbs: readonly [string, string];
  readonly against: (limit: number) => string;
  readonly measure: (value: number) => string;
}

const WORDINGS: Readonly<Record<SubtitleFault["rule"], Wording>> = {
  readingSpeed: {
    verbs: ["reads", "read"],
    against: (limit) => `faster than ${limit} characters a second`,
    measure: (value) => `${value} characters a second`,
  },
  minDuration: {
    verbs: ["lasts", "last"],
    against: (limit) => `less than ${limit} s`,
    measure: (value) => `lasts ${value} s`,
  },
  maxChars: {
    verbs: ["has", "have"],
    against: (limit) => `a line of more than ${limit} characters`,
    measure: (value) => `a line of ${value} characters`,
  },
  lateStart: {
    verbs: ["starts", "start"],
    against: (limit) => `more than ${limit} s late`,
    measure: (value) => `starts ${value} s late`,
  },
  partedWords: {
    verbs: ["parts", "part"],
    against: () => "words that belong together",
    measure: () => "parts words that belong together",
  },
};

/** One line that counts the faults of each kind. */
export const summaryOf = (faults: readonly SubtitleFault[]): string =>
  Object.entries(WORDINGS)
    .flatMap(([rule, { verbs, against }]) => {
      const own = faults.filter((fault) => fault.rule === rule);
      const subject = own.length === 1 ? `1 cue ${verbs[0]}` : `${own.length} cues ${verbs[1]}`;
      return own.length > 0 ? `${subject} ${against(rounded(own[0].limit))}` : [];
    })
    .join(", ");

/** One line for each cue that has a fault. */
export const listOf = (faults: readonly SubtitleFault[]): string[] =>
  groupsOf(faults, ({ cue }) => cue).map((own) => {
    const [{ cue, start, text }] = own;
    const measures = own.map(({ rule, value }) => WORDINGS[rule].measure(rounded(value))).join(", ");
    return `cue ${cue} at ${clock(Math.round(start * 1000), ".")}: ${measures}: ${text.replaceAll("\n", " / ")}`;
  });
