export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** Each line's number and fields, without blank lines and `;;` comments, as NIST's formats have them. */
export function nistRows(text: string): { line: number; fields: string[] }[] {
  return linesOf(text).flatMap((row, i) =>
    /^\s*(;;|$)/.test(row) ? [] : [{ line: i + 1, fields: row.trim().split(/\s+/) }],
  );
}

/** Seconds from "1.5", "1,5", "1.5s", "01:02.5" or "0:01:02,500"; NaN from anything else. */
export function parseSeconds(written: string | undefined): number {
  const time = /^((?:\d+:){0,2}-?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)\s*s?$/i.exec(
    written?.trim().slice(0, 40) ?? "",
  )?.[1];
  const seconds = time?.split(":").reduce((total, part) => total * 60 + Number(part.replace(",", ".")), 0);
  return seconds !== undefined && Number.isFinite(seconds) ? seconds : Number.NaN;
}

export const toMillisecond = (seconds: number): number => Math.round(seconds * 1000) / 1000;
