/** Enough characters to make a write worth its call. */
const PIECE_LENGTH = 1 << 16;

/** The items' texts, joined a few at a time. All at once, they could pass the longest string that Node can make. */
export function* inPieces<Item>(
  items: readonly Item[],
  textOf: (item: Item, index: number) => string,
): Generator<string> {
  let piece = "";
  for (const [index, item] of items.entries()) {
    piece += textOf(item, index);
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}
