import { primaryLanguage } from "../../text/options.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** A file's language as a tag. Some recognisers write its English name, and some write nonsense, which is ignored. */
export function languageTag(written: string | undefined): string | undefined {
  if (!written || /^(auto|multi|unknown)$/i.test(written)) return undefined;
  if (/^[a-z]{2,3}(?:[-_][a-z\d]{1,8})*$/i.test(written)) return primaryLanguage(written) || undefined;
  const names = new Intl.DisplayNames("en", { type: "language" });
  const name = /^mandarin$/i.test(written) ? "chinese" : written.toLowerCase();
  return LETTERS.flatMap((a) => LETTERS.map((b) => a + b)).find((tag) => names.of(tag)?.toLowerCase() === name);
}
