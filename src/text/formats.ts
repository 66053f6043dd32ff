import { HEAD_LENGTH, hasEnding, likeliest } from "../detection.js";
import { choose, namesOf } from "../errors.js";
import { html } from "./markup/html.js";
import { markdown } from "./markup/markdown.js";
import { plainText } from "./plain.js";
import type { WrittenFormat } from "./written-format.js";

const WRITTEN_FORMATS = [plainText, markdown, html] as const;

export type TextFormat = (typeof WRITTEN_FORMATS)[number]["name"];

export const TEXT_FORMATS: readonly TextFormat[] = namesOf(WRITTEN_FORMATS);

export const writtenFormatNamed = (name?: string): WrittenFormat =>
  name === undefined ? plainText : choose<WrittenFormat>("format", name, WRITTEN_FORMATS);

/** Whether a file's ending or doctype says that it is markup, which no line of its content outranks. */
export const isDeclaredMarkup = (head: string, fileName: string): boolean =>
  WRITTEN_FORMATS.some(
    ({ endings, detect }) => endings.some((ending) => hasEnding(fileName, ending)) || detect?.(head) === "signature",
  );

/** The format of a written text. With no sign of markup, it is plain. */
export function detectMarkup(text: string, fileName = ""): TextFormat {
  const head = text.slice(0, HEAD_LENGTH);
  const found = likeliest(WRITTEN_FORMATS, ({ endings, detect }) =>
    endings.some((ending) => hasEnding(fileName, ending)) ? "ending" : detect?.(head),
  );
  return (found ?? plainText).name;
}
