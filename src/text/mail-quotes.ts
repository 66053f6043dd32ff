const MARKERS = /(?<=[\r\n])>[> ]*/g;
const FIRST_MARKERS = /^>[> ]*/;
const MORE_MARKERS = /^[> ]+/;

const isLineEnd = (character: string): boolean => character === "\n" || character === "\r";
const blank = (markers: string): string => " ".repeat(markers.length);

/** In a longer piece, a search for ">" alone stumbles over the commonest letters of Russian and Hindi, which share a byte with it. */
const SHORT_PIECE = 500;
const mayHaveMarkers = (piece: string): boolean =>
  piece.length < SHORT_PIECE
    ? piece.includes(">")
    : piece.startsWith(">") || piece.includes("\n>") || piece.includes("\r>");

/**
 * Turns the `>` marks that open the lines of quoted mail into spaces, in a text that arrives in pieces. The model
 * then sees an indented paragraph, and a line of marks alone is a blank one. Offsets do not change.
 */
export class MailQuotes {
  /** Whether any mark has been hidden so far. */
  hasFound = false;
  /** Whether the text so far ends at a line's start or among its markers. */
  private pending: RegExp | undefined = FIRST_MARKERS;

  hide(piece: string, isLast = false): string {
    const { pending } = this;
    const hasMarkers = pending === MORE_MARKERS || mayHaveMarkers(piece);
    if ((isLast && !hasMarkers) || piece === "") return piece;
    const opening = (hasMarkers ? pending?.exec(piece)?.[0] : undefined) ?? "";
    const hidden = hasMarkers ? blank(opening) + piece.slice(opening.length).replace(MARKERS, blank) : piece;
    this.hasFound ||= hasMarkers && hidden !== piece;
    if (opening.length === piece.length || (hasMarkers && endsInMarkers(piece))) this.pending = MORE_MARKERS;
    else this.pending = isLineEnd(piece[piece.length - 1]) ? FIRST_MARKERS : undefined;
    return hidden;
  }
}

function endsInMarkers(piece: string): boolean {
  let at = piece.length;
  while (piece[at - 1] === ">" || piece[at - 1] === " ") at--;
  return piece[at] === ">" && isLineEnd(piece[at - 1]);
}
