const MARKERS = /(?<=[\r\n])>[> ]*/g;
const FIRST_MARKERS = /^>[> ]*/;
const MORE_MARKERS = /^[> ]+/;

const blank = (markers: string): string => " ".repeat(markers.length);

/**
 * Turns the `>` marks that open the lines of quoted mail into spaces, in a text that arrives in pieces. The model
 * then sees an indented paragraph, and a line of marks alone is a blank one. Offsets do not change.
 */
export class MailQuotes {
  /** Whether any mark has been hidden so far. */
  hasFound = false;
  /** Whether the text so far ends at a line's start or among its markers. */
  private pending: RegExp | undefined = FIRST_MARKERS;

  hide(piece: string): string {
    if (piece === "") return piece;
    const { pending } = this;
    const opening = pending?.exec(piece)?.[0] ?? "";
    const hasMarkers = piece.includes(">");
    const hidden = hasMarkers ? blank(opening) + piece.slice(opening.length).replace(MARKERS, blank) : piece;
    this.hasFound ||= hasMarkers && hidden !== piece;
    if (opening.length === piece.length || (hasMarkers && endsInMarkers(piece))) this.pending = MORE_MARKERS;
    else this.pending = piece.endsWith("\n") || piece.endsWith("\r") ? FIRST_MARKERS : undefined;
    return hidden;
  }
}

function endsInMarkers(piece: string): boolean {
  let at = piece.length;
  while (piece[at - 1] === ">" || piece[at - 1] === " ") at--;
  return piece[at] === ">" && (piece[at - 1] === "\n" || piece[at - 1] === "\r");
}
