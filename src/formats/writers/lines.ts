// One sentence or chunk a line, as its text or, where `to` is "jsonl", as JSON.

import type { TextFormat } from "../../text/formats.js";
import { printable, printableJson } from "../controls.js";

/** A sentence or a chunk. */
export interface Shown {
  readonly text: string;
  readonly plain?: string;
  readonly content?: string;
}

const oneLine = (text: string): string =>
  text.replace(/\s+/g, (white) => (/[\n\r\v\f\u2028\u2029]/.test(white) ? " " : white));

export const writtenLine = (own: Shown, to: string, format: TextFormat | undefined): string =>
  `${to === "jsonl" ? JSON.stringify(own) : oneLine(own.content ?? ((format === "html" && own.plain) || own.text))}\n`;

export const spokenLine = (own: Shown, to: string): string =>
  `${to === "jsonl" ? printableJson(own) : printable(own.content ?? own.text)}\n`;
