import { badOption, checkSwitch, checkThreshold } from "../errors.js";
import { primaryLanguage } from "../language/tags.js";
import { hashText } from "../learn/math.js";
import type { Cascade } from "./cascade.js";
import type { TextFormat } from "./formats.js";
import { NO_LANGUAGE } from "./kernel/constants.js";
import { abbreviationHash } from "./lexicon.js";
import type { ScanContext } from "./scanner.js";
import { type UnmarkedFinder, unmarkedFinderOf } from "./unmarked.js";

/** A trained model for written text. Get one from `loadTextModel`. */
export interface TextModel {
  readonly kind: "text";
}

export interface SegmentOptions {
  /** A BCP 47 tag. Without one, the model uses its language-independent features. */
  readonly language?: string;
  /** The command's name for `language`. If both are given, `language` holds. */
  readonly lang?: string;
  /** Default "text". */
  readonly format?: TextFormat;
  /** Abbreviations that lead on to more of the sentence, as "Dr." does. They are added to the model's own. */
  readonly abbreviations?: readonly string[];
  /** The least probability, from 0 to 1, at which to cut. */
  readonly threshold?: number;
  /** Whether every line break ends a sentence. Default false. */
  readonly splitLines?: boolean;
  /** Whether to cut between the sentences of a quotation. Default true. */
  readonly splitQuotes?: boolean;
  readonly model?: TextModel;
  /** From `loadSpeechModel`. With it, sentences also end where the text has no mark. */
  readonly speechModel?: { readonly kind: "speech" };
}

/** Options, checked and made ready for the scanner. */
export interface Settings extends ScanContext {
  readonly cascade: Cascade;
  readonly threshold: number;
  readonly splitLines: boolean;
  readonly splitQuotes: boolean;
  /** Only the sentences' `text` is wanted, so their `probability` and `plain` need not be worked out. */
  readonly textOnly: boolean;
  readonly unmarked?: { readonly finder: UnmarkedFinder; readonly threshold?: number; readonly language?: string };
}

const cascades = new WeakMap<TextModel, Cascade>();

/** Wraps a cascade in a handle that shows callers nothing of it. */
export function toTextModel(cascade: Cascade): TextModel {
  const model = Object.freeze({ kind: "text" } as const);
  cascades.set(model, cascade);
  return model;
}

function cascadeOf(model: TextModel): Cascade {
  const cascade = cascades.get(model);
  if (!cascade) throw badOption("model must be a text model from loadTextModel");
  return cascade;
}

let [lastTag, lastLanguage]: [string | undefined, number] = [undefined, NO_LANGUAGE];

export function languageId(tag: string | undefined): number {
  if (tag !== lastTag) {
    const primary = primaryLanguage(tag);
    [lastTag, lastLanguage] = [tag, primary ? hashText(primary) : NO_LANGUAGE];
  }
  return lastLanguage;
}

function hashAbbreviations(abbreviations: readonly string[]): Set<number> {
  if (!Array.isArray(abbreviations) || abbreviations.some((entry) => typeof entry !== "string"))
    throw badOption("abbreviations must be an array of strings");
  // Each part of a form such as "z. B." ends in a dot of its own.
  return new Set(abbreviations.flatMap((entry) => entry.match(/\S+/g) ?? []).map(abbreviationHash));
}

function resolveUnmarked(
  { speechModel, threshold }: SegmentOptions,
  language: string | undefined,
): Settings["unmarked"] {
  return speechModel == null ? undefined : { finder: unmarkedFinderOf(speechModel), threshold, language };
}

export function resolveSettings(options: SegmentOptions, shipped: () => Cascade, textOnly = false): Settings {
  if (typeof options !== "object" || options === null)
    throw badOption('options must be an object, such as { language: "en" }');
  checkThreshold(options.threshold);
  const cascade = options.model ? cascadeOf(options.model) : shipped();
  const language = options.language ?? options.lang;
  return {
    cascade,
    kernel: cascade.kernel,
    tagger: cascade.tagger,
    language: languageId(language ?? cascade.data.language),
    abbreviations: options.abbreviations && hashAbbreviations(options.abbreviations),
    threshold: options.threshold ?? cascade.data.thresholds.f1,
    splitLines: checkSwitch("splitLines", options.splitLines, false),
    splitQuotes: checkSwitch("splitQuotes", options.splitQuotes, true),
    // A speech model reads up to the cuts that are certain.
    textOnly: textOnly && options.speechModel == null,
    unmarked: resolveUnmarked(options, language),
  };
}
