/** How a subtitle showed a word. Readers set it only where there is something to keep. */
export interface Caption {
  /** The subtitle's author started a cue or a line with the word. */
  readonly opens?: "cue" | "line";
  /** The word has a new speaker's dash or `>>`, or opens a cue in subtitles that have no full stops. */
  readonly opensSentence?: boolean;
  /** The word is no speech. Such words form a sentence of their own, and gain no marks or capitals. */
  readonly aside?: "sound" | "sign" | "lyric";
  /** A speaker's name that stood before the word, such as "NARRATOR:". */
  readonly label?: Style & { readonly text: string };
  readonly styles?: readonly StyledRange[];
  readonly position?: Position;
}

export interface Style {
  readonly italic?: boolean;
  readonly bold?: boolean;
  readonly underline?: boolean;
  /** As `#rrggbb`. */
  readonly color?: string;
  /** How to read the text, which WebVTT shows above it. */
  readonly ruby?: string;
}

/** A style between two offsets into a word. One that is left out is the word's own edge. */
export interface StyledRange extends Style {
  readonly from?: number;
  readonly to?: number;
}

/** Where a cue stands on the screen. */
export interface Position {
  readonly vertical: "top" | "middle" | "bottom";
  readonly horizontal: "left" | "center" | "right";
  /** The point to which it is aligned in that way, in percent of the picture. By default, it keeps to the margins. */
  readonly x?: number;
  readonly y?: number;
  /** WebVTT's cue settings or SRT's coordinates, which are written back to the same format as they were. */
  readonly settings?: string;
}

interface Captioned {
  readonly caption?: Caption;
}

/** Whether a subtitle shows that a sentence ends between two words: at a speaker's dash, and around an aside. */
export function partedByCaption({ caption: before }: Captioned, { caption: after }: Captioned): boolean {
  if (after?.opensSentence || before?.aside !== after?.aside) return true;
  return after?.aside !== undefined && after.opens === "cue";
}

export const isSpoken = ({ caption }: Captioned): boolean => caption?.aside === undefined;

/** Whether a word shows that a person laid out its subtitles. Asides keep their cues in any file. */
export const showsAuthor = (word: Captioned): boolean => isSpoken(word) && word.caption?.opens === "cue";
