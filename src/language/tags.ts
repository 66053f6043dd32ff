import { badOption } from "../errors.js";
import { LANGUAGE_ALIASES, OTHER_LANGUAGE_NAMES } from "../generated/language-tags.js";

const TAG = /^([a-z]{2,3})(?:[-_][a-z\d]{1,8})*$/i;
/** Two-letter tags that have been replaced. Asking `Intl` about every tag would slow the first call. */
const OUTDATED = /^(iw|in|ji|jw|mo|tl)$/;

/** The language of a tag alone: "pt" for "pt-BR", "en" for "eng", and "" for none. */
export function primaryLanguage(tag: string | undefined): string {
  if (tag == null || tag === "") return "";
  const primary = typeof tag === "string" && TAG.exec(tag)?.[1].toLowerCase();
  if (!primary) throw badOption(`language must be a BCP 47 tag such as "en" or "pt-BR", not ${JSON.stringify(tag)}`);
  const language = primary.length === 3 || OUTDATED.test(primary) ? (new Intl.Locale(primary).language ?? "") : primary;
  return language === "und" ? "" : (LANGUAGE_ALIASES.get(language) ?? language);
}

function tagOfName(name: string): string | undefined {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const names = new Intl.DisplayNames("en", { type: "language" });
  return letters.flatMap((a) => letters.map((b) => a + b)).find((tag) => names.of(tag)?.toLowerCase() === name);
}

/** A file's language as a tag. Some recognisers write its English name, and some write nonsense, which is ignored. */
export function languageTag(written: string | undefined): string | undefined {
  if (!written || /^(auto|multi|unknown)$/i.test(written)) return undefined;
  const name = written.toLowerCase();
  const tag = TAG.test(name) ? name : (OTHER_LANGUAGE_NAMES.get(name) ?? tagOfName(name));
  return primaryLanguage(tag) || undefined;
}
