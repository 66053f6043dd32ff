export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** Each line's number and fields, without blank lines and `;;` comments, as NIST's formats have them. */
export function* nistRows(text: string): Generator<{ line: number; fields: string[] }> {
  let line = 0;
  for (const [, row] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    if (!/^\s*(;;|$)/.test(row)) yield { line, fields: row.trim().split(/\s+/) };
  }
}

/** The lines above one, by its number. */
export const linesAbove = (text: string, line: number): string[] => text.split(/\r\n?|\n/, line - 1);

/** Seconds from "1.5", "1,5", "1.5s", "01:02.5" or "0:01:02,500"; NaN from anything else. */
export function parseSeconds(written: string | undefined): number {
  if (written !== undefined && /^\d{1,9}(?:\.\d{1,20})?$/.test(written)) return Number(written);
  const time = /^((?:\d+:){0,2}-?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)\s*s?$/i.exec(
    written?.trim().slice(0, 40) ?? "",
  )?.[1];
  const seconds = time?.split(":").reduce((total, part) => total * 60 + Number(part.replace(",", ".")), 0);
  return seconds !== undefined && Number.isFinite(seconds) ? seconds : Number.NaN;
}

export const toMillisecond = (seconds: number): number => Math.round(seconds * 1000) / 1000;
