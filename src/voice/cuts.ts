import { STRAINED } from "../language/phrasing.js";
import { countHanAndKana } from "../language/scripts.js";
import type { Cell } from "./cells.js";
import { type Pause, PauseCost, pausesIn } from "./pauses.js";

/** A Han character or a kana takes about as long to say as this many letters. */
const LETTERS_A_SYLLABLE = 2.5;

/** For each count of cells, about how many letters long they are to say. */
function lengthsOf(cells: readonly Cell[]): number[] {
  const lengths = [0];
  for (const { said, tag } of cells)
    lengths.push(lengths[lengths.length - 1] + (tag ? 0 : countHanAndKana(said) > 0 ? LETTERS_A_SYLLABLE : 1));
  return lengths;
}

/**
 * The longer a listener has waited, the worse a pause will do. After `heard` letters, the first piece may end at a pause
 * that costs up to `cost`, if the piece has `least` letters.
 */
const PATIENCE = [
  { heard: 0, cost: PauseCost.clause, least: 15 },
  { heard: 45, cost: PauseCost.list, least: 20 },
  { heard: 58, cost: PauseCost.phraseOpener, least: 42 },
  { heard: 72, cost: PauseCost.preposition, least: 30 },
  { heard: 95, cost: STRAINED - 1, least: 25 },
];

/** Among pauses that cost the same, the last. */
const cheapest = (pauses: readonly Pause[]): Pause | undefined =>
  pauses.reduce<Pause | undefined>((best, own) => (best && best.cost < own.cost ? best : own), undefined);

/** Where the first piece of a reply ends, if its unfinished sentence has a pause that is good enough by now. */
export function firstCut(cells: readonly Cell[], language: string | undefined): number | undefined {
  const lengths = lengthsOf(cells);
  const allowed = PATIENCE.filter(({ heard }) => heard <= lengths[cells.length]);
  const isGood = ({ at, cost }: Pause): boolean => allowed.some((own) => cost <= own.cost && lengths[at] >= own.least);
  return cheapest(pausesIn(cells, language).filter(isGood))?.at;
}

/** Cells past a limit that are read to weigh the gaps before it. By then the text model has ruled on them too. */
export const LOOK_AHEAD = 40;
/** Pauses are sought no further than this before a limit. */
const LOOK_BACK = 400;
/** What a pause costs more if nothing comes before it, falling to nothing at half of what fits. */
const EARLINESS = 8;
/** What it costs more if it leaves fewer cells than `STUB` of its sentence. */
const STUB_COST = 3;
const STUB = 15;

/** Where to cut a sentence of which only `fitting` cells fit. Undefined if those are all one word. */
export function limitCut(cells: readonly Cell[], fitting: number, language: string | undefined): number | undefined {
  const from = Math.max(0, fitting - LOOK_BACK);
  const pauses = pausesIn(cells.slice(from, fitting + LOOK_AHEAD), language)
    .map(({ at, cost }) => ({ at: from + at, cost }))
    .filter(({ at }) => at <= fitting)
    .map(({ at, cost }) => ({
      at,
      cost: cost + EARLINESS * Math.max(0, 1 - (2 * at) / fitting) + (cells.length - at < STUB ? STUB_COST : 0),
    }));
  return cheapest(pauses)?.at;
}
