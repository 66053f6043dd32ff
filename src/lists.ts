/** Cuts a list wherever two neighbours do not belong together. */
export function runsOf<T>(items: readonly T[], together: (a: T, b: T) => boolean): T[][] {
  const runs: T[][] = [];
  items.forEach((item, i) => {
    if (i > 0 && together(items[i - 1], item)) runs[runs.length - 1].push(item);
    else runs.push([item]);
  });
  return runs;
}

/** Gathers the items that have the same key, in the order in which the keys first come. */
export function groupsOf<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

/** How many of the indices below `length` pass a test, if all that pass come first. */
export function countLeading(length: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Enough characters to make a write worth its call. */
const PIECE_LENGTH = 1 << 16;

/**
 * The items' texts, joined a few at a time. Until it is joined, a text that was put together from parts takes several
 * times its size, and all at once they could pass the longest string that a runtime can make.
 */
export function* inPieces<T>(items: readonly T[], textOf: (item: T, index: number) => string): Generator<string> {
  let [texts, length]: [string[], number] = [[], 0];
  for (const [index, item] of items.entries()) {
    const text = textOf(item, index);
    texts.push(text);
    length += text.length;
    if (length < PIECE_LENGTH) continue;
    yield texts.join("");
    [texts, length] = [[], 0];
  }
  yield texts.join("");
}
