import type { Section, Unit } from "./layout.js";
import { type Measuring, measuresAtMost } from "./measuring.js";
import type { Frame } from "./passage.js";

/** What `content` may open with. */
export interface Context {
  readonly text: string;
  /** How many headings it has, counted from the innermost. */
  readonly headings: number;
  /** Whether it reopens a fence or repeats a header. */
  readonly isFramed: boolean;
}

export const NO_CONTEXT: Context = { text: "", headings: 0, isFramed: false };

const PATH_SEPARATOR = " > ";
/** The shares of a chunk that its path may take, and that its path and frame may. The rest is kept for the body. */
const PATH_SHARE = 1 / 2;
const CONTEXT_SHARE = 3 / 4;

/** Finds the contexts that leave room for a body, the fullest first. The outer headings give way first. */
export class Contexts {
  private readonly known = new Map<Section | Frame, readonly Context[]>();

  constructor(private readonly maxLength: number) {}

  *of({ section, frame, kind }: Unit): Measuring<readonly Context[]> {
    const paths = this.known.get(section) ?? (yield* this.pathsOf(section));
    this.known.set(section, paths);
    if (!frame) return paths;
    const framed = this.known.get(frame) ?? (yield* this.framed(paths, frame, kind === "row"));
    this.known.set(frame, framed);
    return framed;
  }

  private *pathsOf({ path }: Section): Measuring<Context[]> {
    const contexts: Context[] = [];
    for (let headings = path.length; headings > 0; headings--) {
      const text = `${path.slice(-headings).join(PATH_SEPARATOR)}\n\n`;
      if (yield* measuresAtMost(text, this.maxLength * PATH_SHARE)) contexts.push({ text, headings, isFramed: false });
    }
    return [...contexts, NO_CONTEXT];
  }

  /** A header may give way to a path, and a fence may not. */
  private *framed(paths: readonly Context[], { openings, closing }: Frame, isHeader: boolean): Measuring<Context[]> {
    const contexts: Context[] = [];
    for (const path of paths)
      for (const opening of openings)
        if (yield* measuresAtMost(path.text + opening + closing, this.maxLength * CONTEXT_SHARE))
          contexts.push({ text: path.text + opening, headings: path.headings, isFramed: true });
    return [...contexts, ...(isHeader || contexts.length === 0 ? paths : [NO_CONTEXT])];
  }
}
