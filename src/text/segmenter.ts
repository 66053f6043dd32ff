import { checkChoice } from "../errors.js";
import { rank } from "../learn/math.js";
import type { SegmentOptions } from "./options.js";
import { segment } from "./segment.js";

export interface SegmenterOptions extends Omit<SegmentOptions, "language"> {
  /** Default "sentence". Words and graphemes are left to `Intl.Segmenter`. */
  readonly granularity?: "sentence" | "word" | "grapheme";
  readonly localeMatcher?: "best fit" | "lookup";
}

type Locales = string | Intl.Locale | readonly (string | Intl.Locale)[];

/** `Intl.Segmenter`'s interface. As there, the segments cover the input, and each keeps its trailing white space. */
export class Segmenter {
  private readonly locale?: string;

  constructor(
    locales: Locales = [],
    private readonly options: SegmenterOptions = {},
  ) {
    checkChoice("granularity", options.granularity, ["sentence", "word", "grapheme"]);
    [this.locale] = Segmenter.supportedLocalesOf(locales);
  }

  static supportedLocalesOf(locales: Locales): string[] {
    return Intl.getCanonicalLocales([locales].flat().map(String));
  }

  resolvedOptions(): Intl.ResolvedSegmenterOptions {
    return { locale: this.locale ?? "und", granularity: this.options.granularity ?? "sentence" };
  }

  segment(text: string): Intl.Segments {
    const { granularity = "sentence" } = this.options;
    if (granularity !== "sentence") return new Intl.Segmenter(this.locale, { granularity }).segment(text);
    const input = String(text);
    const later = segment(input, { ...this.options, language: this.locale }).slice(1);
    const starts = input === "" ? [] : [0, ...later.map(({ start }) => start)];
    const segmentAt = (k: number): Intl.SegmentData => ({
      segment: input.slice(starts[k], starts[k + 1]),
      index: starts[k],
      input,
    });
    return {
      containing(position = 0) {
        const index = Math.trunc(position) || 0;
        return index >= 0 && index < input.length ? segmentAt(rank(starts, index) - 1) : undefined;
      },
      [Symbol.iterator]: () => starts.map((_, k) => segmentAt(k)).values(),
    };
  }
}
