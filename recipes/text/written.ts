import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Abbreviation } from "../../src/train/lexicon.js";
import type { TextDocument } from "../../src/train/text-examples.js";

// Reads the project's own data. recipes/README.md gives the formats.

const DATA = "recipes/text/data";

const linesOf = (path: string): string[] => readFileSync(`${DATA}/${path}`, "utf8").split("\n").filter(Boolean);

/** English comes first, so that its kinds stand for a text in no stated language. */
export function abbreviations(): Abbreviation[] {
  const languages = new Set([
    "en",
    ...readdirSync(`${DATA}/abbreviations`)
      .sort()
      .map((file) => basename(file, ".txt")),
  ]);
  return [...languages].flatMap((language) =>
    linesOf(`abbreviations/${language}.txt`).flatMap((line) => {
      const [heading, ...entries] = line.trim().split(" ");
      return entries.map((written) => ({ language, kind: heading.slice(0, -1) as Abbreviation["kind"], written }));
    }),
  );
}

export const sentencesOf = (line: string): string[] => line.replaceAll("\\n", "\n").replaceAll("\\t", "\t").split("¦");

export function writtenExamples(): TextDocument[] {
  return readdirSync(`${DATA}/examples`)
    .sort()
    .flatMap((language) =>
      readdirSync(`${DATA}/examples/${language}`)
        .sort()
        .flatMap((file) =>
          linesOf(`examples/${language}/${file}`).map((line, number) => ({
            id: `${language}/${file}:${number + 1}`,
            language,
            sentences: sentencesOf(line),
          })),
        ),
    );
}
