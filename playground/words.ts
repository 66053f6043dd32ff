// Numbers and names as the page and its worker write them.

export const inFigures = (count: number): string => count.toLocaleString("en");

export const counted = (count: number, noun: string): string => `${inFigures(count)} ${noun}${count === 1 ? "" : "s"}`;

const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language" });

export const languageName = (tag: string): string => LANGUAGE_NAMES.of(tag) ?? tag;

/** As a player shows it: "48:17" or "1:02:05". */
export function clockTime(time: number): string {
  const whole = Math.max(0, Math.floor(time));
  const [hours, minutes, seconds] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const twoDigits = (value: number): string => `${value}`.padStart(2, "0");
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds)}`;
}
