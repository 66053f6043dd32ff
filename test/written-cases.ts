import { readdirSync, readFileSync } from "node:fs";
import { sentencesOf } from "../recipes/text/written.js";

const KNOWN_FAILURE = "fails: ";

/**
 * The model-labelled cases in test/cases, which no model learns from. A line is one case, with `¦` before each sentence
 * after the first. `#` opens a heading, and "fails: " a case that the shipped model gets wrong.
 */
export const WRITTEN_CASES = readdirSync("test/cases").map((file) => ({
  language: file.replace(".txt", ""),
  cases: readFileSync(`test/cases/${file}`, "utf8")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("# "))
    .map((line) => ({
      line,
      isKnownFailure: line.startsWith(KNOWN_FAILURE),
      sentences: sentencesOf(line.replace(KNOWN_FAILURE, "")),
    })),
}));
