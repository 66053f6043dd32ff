/** How much of a file's start tells its format. */
export const HEAD_LENGTH = 65_536;

/** The kinds of sign that a file is in some format, the strongest first. */
const SIGNS = [
  /** The file's name ends as that format's files do. */
  "ending",
  /** The file opens as only that format does. */
  "signature",
  /** It has keywords or markup of that format. */
  "syntax",
  /** Most of its lines have that format's fields. */
  "rows",
  /** One line looks like that format. */
  "line",
] as const;

export type Sign = (typeof SIGNS)[number];

/** The row of a table of formats that shows the strongest sign; among equals, the first. */
export function likeliest<Format>(
  table: readonly Format[],
  signOf: (format: Format) => Sign | undefined,
): Format | undefined {
  let best: { format: Format; rank: number } | undefined;
  for (const format of table) {
    const sign = signOf(format);
    if (sign && (!best || SIGNS.indexOf(sign) < best.rank)) best = { format, rank: SIGNS.indexOf(sign) };
  }
  return best?.format;
}

/** Takes no account of letter case. */
export const hasEnding = (fileName: string, ending: string): boolean =>
  fileName.toLowerCase().endsWith(ending.toLowerCase());
