import { badOption, checkChoice, checkSwitch } from "../errors.js";
import { resolveSettings, type SegmentOptions } from "../text/options.js";
import { streamOf } from "../text/reader-stream.js";
import { shippedCascade } from "../text/shipped.js";
import { Pieces, type VoicePiece } from "./pieces.js";
import { ReplyReader } from "./reader.js";
import { OMITTED_KINDS, type Replacements, Script } from "./script.js";

export type { VoicePiece };

export interface VoiceOptions
  extends Pick<SegmentOptions, "language" | "lang" | "abbreviations" | "threshold" | "splitLines" | "model"> {
  /** No `say` has more UTF-16 units than this. Default 250. */
  readonly maxLength?: number;
  /** Whether the first piece may end at a clause, so that speech starts sooner. Default true. */
  readonly firstClause?: boolean;
  /** What to say in place of code blocks, formulas, tables and `<think>` parts. By default, nothing. */
  readonly instead?: Replacements;
}

export interface VoiceStream {
  /** Adds text, and returns the pieces that are ready. A delta that is empty or missing adds nothing. */
  push(delta: string | null | undefined): VoicePiece[];
  /** Releases all that is held, as at the end of a turn. What follows is read as a new reply; offsets run on. */
  flush(): VoicePiece[];
  /** Releases all that is held, and closes the stream. */
  end(): VoicePiece[];
}

const DEFAULT_MAX_LENGTH = 250;
/** A few words must fit. */
const LEAST_MAX_LENGTH = 10;

function checkReplacements(instead: Replacements): void {
  if (typeof instead !== "object" || instead === null)
    throw badOption('instead must be an object, such as { code: "Here is the code." }');
  for (const [kind, words] of Object.entries(instead)) {
    checkChoice("a key of instead", kind, OMITTED_KINDS);
    if (words != null && typeof words !== "string" && typeof words !== "function")
      throw badOption(`instead.${kind} must be a string or a function`);
  }
}

/** Turns a reply in Markdown, as it arrives, into pieces that a synthesiser can say. */
export function createVoiceStream(options: VoiceOptions = {}): VoiceStream {
  const resolved = resolveSettings(options, shippedCascade);
  const { maxLength = DEFAULT_MAX_LENGTH, instead = {}, lang, language = lang } = options;
  if (!(typeof maxLength === "number" && maxLength >= LEAST_MAX_LENGTH))
    throw badOption(`maxLength must be a number, ${LEAST_MAX_LENGTH} or more, not ${maxLength}`);
  checkReplacements(instead);
  const cutsFirstClause = checkSwitch("firstClause", options.firstClause, true);
  const settings = { ...resolved, eager: true, maxLength, tag: language, cutsFirstClause };
  const stream = streamOf<VoicePiece>(
    (ready, offset) => new ReplyReader(new Script(new Pieces(settings, ready), instead, maxLength), offset),
  );
  return { ...stream, push: (delta) => (delta == null || delta === "" ? [] : stream.push(delta)) };
}
