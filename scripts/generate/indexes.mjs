// Indexes of files, so that adding a language or a model needs no list to be kept by hand.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";

export const namesIn = (folder, ending) =>
  readdirSync(folder)
    .filter((file) => file.endsWith(ending))
    .map((file) => basename(file, ending))
    .sort();

function readLanguage(tag) {
  const path = `src/language/data/${tag}.json`;
  if (!/^[a-z]{2,3}$/.test(tag)) throw new Error(`${path} must be named for a primary language tag, such as pt`);
  try {
    return [tag, JSON.parse(readFileSync(path, "utf8"))];
  } catch (error) {
    throw new Error(`${path}: ${error.message}`);
  }
}

const languages = namesIn("src/language/data", ".json").map(readLanguage);

/** Written out as a literal, the data is checked against its type. */
export const languageFiles = () => `import type { LanguageFile } from "../language/language-file.js";
export const LANGUAGE_FILES: Readonly<Record<string, LanguageFile>> = ${JSON.stringify(Object.fromEntries(languages), null, 2)};`;

/** Apart from the files, because written text needs the tags alone. */
export function languageTags() {
  const tagsBy = (field) =>
    JSON.stringify(languages.flatMap(([tag, file]) => (file[field] ?? []).map((key) => [key, tag])));
  return `export const LANGUAGE_ALIASES = new Map<string, string>(${tagsBy("aliases")});
export const OTHER_LANGUAGE_NAMES = new Map<string, string>(${tagsBy("otherNames")});`;
}

export const languageProfiles = () =>
  `export const LANGUAGE_PROFILES: Readonly<Record<string, string>> = ${readFileSync("models/languages.json", "utf8").trim()};`;

/** The shared body is read from disk, by training alone. */
export const modelNames = namesIn("models", ".endmark").filter((name) => name !== "body");
const speechNames = modelNames.flatMap((name) => /^speech-(.+)/.exec(name)?.[1] ?? []);

export const speechModelNames = () =>
  `export const SPEECH_MODEL_NAMES: readonly string[] = ${JSON.stringify(speechNames)};`;

const importsOf = (names) =>
  `{\n${names.map((name) => `  "${name}": () => import("./endmark-models/speech-${name}.js"),\n`).join("")}}`;

export const speechModules = () => `export const SPEECH_MODULES = ${importsOf(speechNames)};`;

export const speechLanguages = speechNames.filter((name) => name !== "timing");

/** `endmark/speech/TAG`, from which a bundler can reach no other language's model. */
export const speechEntry = (tag) => `import { loadFrom } from "../speech/loader.js";
export * from "../speech-common.js";
const MODULES = ${importsOf([tag, "timing"])};
export const loadSpeechModel = (source: Parameters<typeof loadFrom>[1] = "${tag}") => loadFrom(MODULES, source);`;
