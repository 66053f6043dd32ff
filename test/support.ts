import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";
import { mix } from "../src/learn/math.js";
import { Random } from "../src/learn/random.js";
import { createExamples } from "../src/learn/rows.js";

export const CLI = resolve("dist/node/cli.js");

export function run(command, args, options = {}) {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    ...options,
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

export const endmark = (args, input: string | Uint8Array = "") => run(process.execPath, [CLI, ...args], { input });

export const jsonLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Returns a function that names a file in a temporary folder, and writes it if given content. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "endmark-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name, content?) => {
    const path = join(folder, name);
    if (content !== undefined) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
    return path;
  };
}

export const squeeze = (text) => text.replace(/\s/g, "");

const PIECES = [
  ...[
    "The",
    "cat",
    "sat",
    "Dr",
    "U.S",
    "e.g",
    "I",
    "a",
    "b",
    "1",
    "2",
    "1999",
    "Paris",
    "said",
    "home",
    "今天",
    "雨",
    "です",
    "ภาษาไทย",
    "है",
    "𠀀",
  ],
  ...[" ", " ", " ", " ", " ", "  ", "\n", "\r\n", "\n\n", "\r", "\t", "\u00a0", "\ufeff", "\u2029", " ".repeat(300)],
  ...[
    ".",
    ". ",
    ". The ",
    "?",
    "! ",
    "…",
    "。",
    "।",
    ",",
    ":",
    '"',
    "“",
    "”",
    "'",
    "(",
    ")",
    ") ",
    "[3]",
    "-",
    "😀",
    "\ud83d",
    "\ude00",
    "\u200d",
    "𑁇",
    "\n>",
    "\n> ",
    "\n\f",
  ],
];
const MARKDOWN = [
  "$",
  "$x",
  "\\(",
  "\\)",
  "\\[",
  "\\]",
  "+++",
  "[^",
  "# ",
  "- ",
  "1. ",
  "> ",
  "*",
  "**",
  "_",
  "`",
  "``",
  "```",
  "\n```\n",
  "~~",
  "[",
  "]",
  "](",
  "![",
  "](x.y)",
  "[^1]",
  "[ ] ",
  "]: ",
  "|",
  "\n|-|-|\n",
  "\n---\n",
  "\n===\n",
  "    ",
  "<b>",
  "</b>",
  "<p>",
  "<br>",
  "<!--",
  "-->",
  "<",
  "&amp;",
  "\\",
  "$$",
  " #",
  "<style>",
  "</style>",
  "!!! note",
  ":::",
  "\nimport {",
  "}",
  "<i hidden>",
  "<button>",
  "</button>",
];

const textOf = (pieces) =>
  fc
    .array(
      fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: "binary", maxLength: 3 })),
      { maxLength: 70, size: "max" },
    )
    .map((parts) => parts.join(""));

export const anyText = textOf(PIECES);
export const anyMarkup = textOf([...PIECES, ...MARKDOWN]);

/** Cuts a text into pieces whose lengths cycle through `lengths`. */
export function cutUp(text, lengths) {
  const pieces = [];
  for (let at = 0; at < text.length; at += pieces.at(-1).length)
    pieces.push(text.slice(at, at + lengths[pieces.length % lengths.length]));
  return pieces;
}

/** All that a stream of text or speech releases for `pieces`. */
export const drain = (stream, pieces) => [...pieces.flatMap((piece) => stream.push(piece)), ...stream.end()];

/** A noisy problem with `idWidth` discrete features and two continuous ones, the second sometimes missing. */
export function noisyProblem(count, { idWidth = 4, levels = 12, seed = 1 } = {}) {
  const random = new Random(seed);
  const examples = createExamples(count, idWidth, 2);
  examples.weights.fill(1);
  for (let row = 0; row < count; row++) {
    const [x, y] = [random.normal(), random.normal()];
    let score = 1.5 * x + 0.8 * random.normal();
    for (let k = 0; k < idWidth; k++) {
      const id = mix(1 + k * levels + Math.floor(levels * random.next() ** 2));
      examples.ids[row * idWidth + k] = id;
      score += id / 2 ** 30;
    }
    examples.values.set([x, random.chance(0.2) ? Number.NaN : y], row * 2);
    examples.labels[row] = Number(score > 0);
  }
  return examples;
}

const SUBJECTS = ["the keeper", "our neighbour", "a fisherman", "Dr. Voss", "the pilot from Oslo", "Mr. Tan"];
const VERBS = ["mended", "painted", "found", "sold", "carried"];
const OBJECTS = ["the net", "a lamp", "two oars", "the old boat", "some rope"];
const ENDINGS = ["today.", "again.", "at dawn, alone.", "in Bergen.", "last week?"];

/** Sentences of a toy language, each with its trailing space. */
export function toySentences(count, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, () =>
    `${[SUBJECTS, VERBS, OBJECTS, ENDINGS].map((words) => random.pick(words)).join(" ")} `.replace(/^./, (letter) =>
      letter.toUpperCase(),
    ),
  );
}

/** The same as labelled, timed words. Most sentences end in a pause. */
export function toySpeech(count, seed = 1) {
  const random = new Random(seed);
  let time = 0;
  return toySentences(count, seed).flatMap((sentence) =>
    sentence
      .trim()
      .split(" ")
      .map((written, i, all) => {
        const eos = i === all.length - 1 ? written.at(-1) : undefined;
        const [start, end] = [time, time + 0.1 + 0.04 * written.length].map(
          (seconds) => Math.round(seconds * 100) / 100,
        );
        time = end + (random.chance(eos ? 0.8 : 0.05) ? random.between(0.3, 0.9) : 0);
        return { word: written.toLowerCase().replace(/\W/g, ""), start, end, eos, comma: written.endsWith(",") };
      }),
  );
}

/** Speech in which no word or pause settles a gap, so that classifiers disagree and thresholds matter. */
export function noisySpeech(count, seed = 1) {
  const random = new Random(seed);
  let time = 0;
  return Array.from({ length: count }, () => {
    const eos = random.chance(0.15) ? "." : undefined;
    const letters = "abcdefghijkl".slice(eos && random.chance(0.5) ? 8 : 0);
    const [start, end] = [time, time + 0.3];
    time = end + (random.chance(eos ? 0.6 : 0.15) ? random.between(0.1, eos ? 1 : 0.7) : 0);
    return { word: random.pick(letters) + random.pick("aeiou"), start, end, eos };
  });
}

export const unlabelled = (words) => words.map(({ word, start, end }) => ({ word, start, end }));

/** A 16-bit mono WAV file. */
export function wav(samples, rate) {
  const header = Buffer.from("RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x02\0\x10\0data....", "latin1");
  for (const [at, value] of [
    [4, 36 + 2 * samples.length],
    [24, rate],
    [28, 2 * rate],
    [40, 2 * samples.length],
  ])
    header.writeUInt32LE(value, at);
  return Buffer.concat([header, Buffer.from(Int16Array.from(samples, (sample: number) => sample * 32767).buffer)]);
}

/** A buzz at `hertz` during each span, over faint noise. */
export function buzz(spans, seconds, rate, hertz = 140) {
  const random = new Random(1);
  const samples = new Float32Array(Math.round(seconds * rate)).map(() => 0.0005 * random.normal());
  for (const { start, end } of spans) {
    for (let i = Math.round(start * rate); i < end * rate; i++)
      for (let k = 1; k <= 5; k++) samples[i] += (0.2 / k) * Math.sin((2 * Math.PI * k * hertz * i) / rate);
  }
  return samples;
}
