import { diffArrays } from "diff";
import { badInput } from "../errors.js";
import type { LabelledWord } from "../speech/labels.js";
import { CURRENT_READING, toUnits } from "../speech/units.js";
import type { Word } from "../speech/words.js";

/** The alignment's time grows with the square of the number of differences, so that is limited. */
const MAX_EDITS = 30_000;
const LEAST_AGREEMENT = 0.25;

/** Gives a recogniser's words the reference's labels, by aligning the two. */
export function carryLabels(recognised: readonly Word[], reference: readonly LabelledWord[]): LabelledWord[] {
  const [heard, said] = [recognised, reference].map((words) => toUnits(words, CURRENT_READING));
  const changes = diffArrays(said.tokens, heard.tokens, { maxEditLength: MAX_EDITS });
  const agreed = changes?.reduce((sum, { added, removed, count }) => sum + (added || removed ? 0 : count), 0) ?? 0;
  if (!changes || agreed < LEAST_AGREEMENT * Math.max(said.tokens.length, heard.tokens.length)) {
    throw badInput(
      `the transcript and the reference differ too much to align (under a quarter alike, or over ${MAX_EDITS} edits); are they of the same recording?`,
    );
  }
  const labelled = recognised.map(
    (word): LabelledWord => ({ ...word, eos: undefined, comma: undefined, cased: undefined }),
  );
  let [saidAt, heardAt, saidRun, heardRun] = [0, 0, 0, 0];
  // Where the two differ, a label goes to the same relative place in the recogniser's stretch.
  const carry = (saidCount: number, heardCount: number): void => {
    for (let k = 0; k < saidCount; k++) {
      const owner = said.owners[saidAt + k];
      const target = heard.owners[heardAt + Math.round(((k + 1) * heardCount) / saidCount) - 1];
      if (target === undefined || said.lastUnits[owner] !== saidAt + k) continue;
      const { eos, comma, cased } = reference[owner];
      labelled[target] = {
        ...labelled[target],
        eos: eos || labelled[target].eos,
        comma: comma || labelled[target].comma,
        cased,
      };
    }
    saidAt += saidCount;
    heardAt += heardCount;
  };
  for (const { added, removed, count } of changes) {
    if (added) heardRun += count;
    else if (removed) saidRun += count;
    else {
      carry(saidRun, heardRun);
      carry(count, count);
      [saidRun, heardRun] = [0, 0];
    }
  }
  carry(saidRun, heardRun);
  return labelled;
}
