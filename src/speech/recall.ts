import { type Carry, MOST_CARRIED_ROWS, type Rows, SIDE_TASKS } from "../learn/rows.js";
import type { Ensemble } from "../model/ensemble.js";
import type { Scores } from "./model.js";

/** What an ensemble made of the rows that are decided, and where its networks stood after the last of them. */
interface Memory extends Scores {
  readonly states: Carry["before"];
}

/** One use of an ensemble on a stream's window. */
export interface Use {
  /** Tells this use from the others. */
  readonly name: string;
  readonly ensemble: Ensemble;
  /** The window's rows, from one of them on. */
  rowsFrom(first: number): Rows;
  /** How many rows its first words have. */
  rowsIn(words: number): number;
}

/**
 * Spares a live stream from scoring its context again. A round scores only the words that are not yet decided, and the
 * networks go on from where the round before left them.
 */
export class Recall {
  private readonly memories = new Map<string, Memory>();

  /** The window starts with `decided` words that earlier rounds settled, and this one settles it up to `settled`. */
  constructor(
    private readonly decided: number,
    private readonly settled: number,
    private readonly earlier: ReadonlyMap<string, Memory> = new Map(),
  ) {}

  next(decided: number, settled: number): Recall {
    return new Recall(decided, settled, this.memories);
  }

  /** Fills `scores` as the ensemble would for the whole window. Where a use is tried twice, the first is remembered. */
  score({ name, ensemble, rowsFrom, rowsIn }: Use, { logOdds, side }: Scores): void {
    const memory = this.earlier.get(name);
    const [first, end] = [memory ? rowsIn(this.decided) : 0, rowsIn(this.settled)];
    if (logOdds.length - first > MOST_CARRIED_ROWS) {
      ensemble.score(rowsFrom(0), logOdds, side);
      return;
    }
    if (memory) {
      // The window may since have lost its oldest words.
      const lost = memory.logOdds.length - first;
      logOdds.set(memory.logOdds.subarray(lost));
      side.set(memory.side.subarray(lost * SIDE_TASKS));
    }
    const carry = { before: memory?.states ?? new Map(), after: new Map(), rows: end - first };
    ensemble.score(rowsFrom(first), logOdds.subarray(first), side.subarray(first * SIDE_TASKS), carry);
    if (!this.memories.has(name))
      this.memories.set(name, {
        logOdds: logOdds.slice(0, end),
        side: side.slice(0, end * SIDE_TASKS),
        states: carry.after,
      });
  }
}

/** Scores a batch whole, or a live stream's window with what its `recall` remembers. */
export function scoreWith(use: Use, scores: Scores, recall?: Recall): void {
  if (recall) recall.score(use, scores);
  else use.ensemble.score(use.rowsFrom(0), scores.logOdds, scores.side);
}
