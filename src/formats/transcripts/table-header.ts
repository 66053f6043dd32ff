const COLUMNS = {
  word: /^(word|words|text|token|content|transcript|transcription|utterance)$/,
  start: /^(start|begin|from|onset|tmin|xmin)(time)?(s|sec|secs|seconds|ms|msec|milliseconds)?$/,
  end: /^(end|stop|to|tmax|xmax)(time)?(s|sec|secs|seconds|ms|msec|milliseconds)?$/,
  duration: /^(duration|dur)(s|sec|secs|seconds|ms|msec|milliseconds)?$/,
  speaker: /^(speaker|spk)(id|label|name|tag)?$/,
  recording: /^(recording|file)(id|name)?$/,
  channel: /^channel(id)?$/,
} as const;

export interface TableHeader {
  readonly line: number;
  readonly delimiter: string;
  /** In lower case, letters only. */
  readonly names: readonly string[];
  /** -1 for a column that is absent. */
  readonly columns: Readonly<Record<keyof typeof COLUMNS, number>>;
}

/** Finds a word table's header, below any title. With `timed`, it must name a time or a speaker too. */
export function findHeader(lines: readonly string[], timed: boolean): TableHeader | undefined {
  for (const [line, text] of lines.entries()) {
    for (const delimiter of ["\t", ";", ","]) {
      const names = text.split(delimiter).map((name) => name.toLowerCase().replace(/[^a-z]/g, ""));
      const columns = Object.fromEntries(
        Object.entries(COLUMNS).map(([key, pattern]) => [key, names.findIndex((name) => pattern.test(name))]),
      ) as Record<keyof typeof COLUMNS, number>;
      if (columns.word < 0) columns.word = names.indexOf("label");
      if (columns.word >= 0 && (!timed || columns.start >= 0 || columns.speaker >= 0))
        return { line, delimiter, names, columns };
    }
  }
  return undefined;
}
