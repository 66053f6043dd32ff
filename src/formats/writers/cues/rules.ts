import { badOption, checkSwitch } from "../../../errors.js";
import type { SubtitleLanguage } from "../../../language/subtitle-language.js";

export interface SubtitleOptions {
  /** Characters a line. By default the language's, which is 42 for most. */
  readonly maxChars?: number;
  /** Default 2. */
  readonly maxLines?: number;
  /** Words a cue, for short captions. */
  readonly maxWords?: number;
  /** In seconds. Defaults 5/6 and 7. */
  readonly minDuration?: number;
  readonly maxDuration?: number;
  /** Characters a second; a cue stays on into silence to keep to it. By default the language's, which is 17 for most. */
  readonly readingSpeed?: number;
  /** Frames a second. Default 24. */
  readonly frameRate?: number;
  /** Frames between two cues that are less than half a second apart. Default 2. */
  readonly gapFrames?: number;
  /** Whether a speaker's name stands before their words. */
  readonly speakerNames?: boolean;
  /** Whether each word lights up as it is said. Only ASS and WebVTT can do that. */
  readonly highlight?: boolean;
}

export const SUBTITLE_OPTIONS = [
  "maxChars",
  "maxLines",
  "maxWords",
  "minDuration",
  "maxDuration",
  "readingSpeed",
  "frameRate",
  "gapFrames",
  "speakerNames",
  "highlight",
] as const satisfies readonly (keyof SubtitleOptions)[];

/** What a subtitle format asks of the planning. */
export interface CueFormat {
  /** The step of its clock, in milliseconds. Default 1. */
  readonly tick?: number;
  /** A text as the format writes it, if what that adds counts towards a line's length. */
  readonly counted?: (text: string) => string;
  readonly canHighlight?: boolean;
  /** Whether it can name a speaker outside the text. */
  readonly hasSpeakerField?: boolean;
}

/** The options with their defaults. Times are in milliseconds, and are whole ticks. */
export interface Rules {
  readonly maxChars: number;
  readonly maxLines: number;
  readonly maxWords: number;
  readonly minDuration: number;
  readonly maxDuration: number;
  readonly readingSpeed: number;
  readonly gap: number;
  readonly tick: number;
  /** Opens each line of a cue that two speakers share. */
  readonly dash: string;
  /** Whether cues keep to their words' times rather than wait for the one before to be read. */
  readonly isPrompt: boolean;
  readonly widthOf: (text: string) => number;
}

/** A gap between cues that is shorter than this flickers, unless it is the least gap. In milliseconds. */
export const CLEAR_GAP = 500;
/** A cue starts at most this many milliseconds after its first word. */
export const MOST_LATE = 1000;

const DEFAULTS = { maxLines: 2, minDuration: 5 / 6, maxDuration: 7, frameRate: 24, gapFrames: 2 } as const;
export const MAX_LINES = 8;

const gapOf = ({ gapFrames = DEFAULTS.gapFrames, frameRate = DEFAULTS.frameRate }: SubtitleOptions): number =>
  (1000 * gapFrames) / frameRate;

export function checkSubtitleOptions(options: SubtitleOptions): void {
  for (const name of ["maxChars", "maxLines", "maxDuration", "readingSpeed", "frameRate"] as const) {
    if (options[name] !== undefined && !(options[name] > 0))
      throw badOption(`${name} must be a number above 0, not ${options[name]}`);
  }
  const { maxLines = DEFAULTS.maxLines, maxWords = 1, gapFrames = 0 } = options;
  const { minDuration = 0, maxDuration = DEFAULTS.maxDuration } = options;
  if (!Number.isInteger(maxLines) || maxLines > MAX_LINES)
    throw badOption(`maxLines must be a whole number from 1 to ${MAX_LINES}, not ${maxLines}`);
  if (!(Number.isInteger(maxWords) && maxWords >= 1))
    throw badOption(`maxWords must be a whole number above 0, not ${maxWords}`);
  if (!(minDuration >= 0 && minDuration <= maxDuration))
    throw badOption(`minDuration must be from 0 to maxDuration (${maxDuration}), not ${minDuration}`);
  if (!(Number.isInteger(gapFrames) && gapFrames >= 0 && gapOf(options) <= CLEAR_GAP))
    throw badOption(
      `gapFrames must be a whole number, and the gap half a second at most; it is ${gapOf(options).toFixed(0)} ms at this frame rate`,
    );
  checkSwitch("speakerNames", options.speakerNames, false);
  checkSwitch("highlight", options.highlight, false);
}

const STACKED_SIGN = /\p{Mn}/gu;

export function resolveRules(options: SubtitleOptions, language: SubtitleLanguage, format: CueFormat): Rules {
  const { tick = 1, counted = (text) => text } = format;
  const { minDuration = DEFAULTS.minDuration, maxDuration = DEFAULTS.maxDuration } = options;
  const longest = tick * Math.max(1, Math.floor((maxDuration * 1000) / tick));
  return {
    maxChars: options.maxChars ?? language.maxChars,
    maxLines: options.maxLines ?? DEFAULTS.maxLines,
    maxWords: options.maxWords ?? Number.POSITIVE_INFINITY,
    minDuration: Math.min(longest, tick * Math.max(1, Math.ceil((minDuration * 1000) / tick))),
    maxDuration: longest,
    readingSpeed: options.readingSpeed ?? language.readingSpeed,
    gap: tick * Math.round(gapOf(options) / tick),
    tick,
    dash: language.dash,
    isPrompt: options.maxWords !== undefined || options.highlight === true,
    widthOf: (text) => {
      const composed = counted(text).normalize("NFC");
      return (language.stacksSigns ? composed.replace(STACKED_SIGN, "") : composed).length;
    },
  };
}

/** The milliseconds that so many characters take to read. */
export const readingTime = (characters: number, { readingSpeed, tick }: Rules): number =>
  tick * Math.ceil((1000 * characters) / readingSpeed / tick);
