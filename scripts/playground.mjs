// What the build gives the playground besides its code.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { namesIn, speechLanguages } from "./generate/indexes.mjs";

const read = (path) => readFileSync(path, "utf8");

const samples = [
  { id: "sample-text", name: "notice.txt", view: "sentences" },
  { id: "sample-speech", name: "tour.vosk.jsonl", view: "sentences" },
  { id: "sample-reply", name: "reply.md", view: "voice" },
].map((sample) => ({ ...sample, text: read(`examples/${sample.name}`) }));

const known = new Set([
  ...namesIn("src/language/data", ".json"),
  ...namesIn("recipes/text/data/abbreviations", ".txt"),
]);
const languages = { spoken: speechLanguages, written: [...known].filter((tag) => !speechLanguages.includes(tag)) };

export const PLAYGROUND_CONSTANTS = { SAMPLES: JSON.stringify(samples), LANGUAGES: JSON.stringify(languages) };

export function writePlaygroundFiles(folder) {
  copyFileSync("playground/playground.html", `${folder}/playground.html`);
  const styles = namesIn("playground/styles", ".css").map((name) => read(`playground/styles/${name}.css`));
  writeFileSync(`${folder}/playground.css`, styles.join("\n"));
}
