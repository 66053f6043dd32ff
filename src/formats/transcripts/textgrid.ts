import { badInput } from "../../errors.js";
import { rank } from "../../learn/math.js";
import { linesOf } from "../lines.js";
import { labelled, type Reading } from "./entries.js";
import { checkTitle, isTitle, mostlyFits } from "./fit.js";
import { attachClosers } from "./lone-marks.js";
import type { TranscriptReader } from "./reader.js";
import { phrase } from "./tokens.js";

interface Tier {
  readonly name: string;
  readonly intervals: { start: number; end: number; text: string }[];
}

/** The long and the short form have the same strings and free-standing numbers, in the same order. */
const VALUE = /"([^"]*(?:""[^"]*)*)"|(?<=^|[\s=])(-?\d+(?:\.\d*)?(?:e[-+]?\d+)?)(?=\s|$)/gi;

function readTiers(text: string): Tier[] {
  const values = text.matchAll(VALUE);
  const next = (group: 1 | 2): string => {
    const { value } = values.next();
    if (value?.[group] === undefined)
      throw badInput(
        value
          ? `line ${text.slice(0, value.index).split("\n").length}: the TextGrid is broken here`
          : "the TextGrid is cut off",
      );
    return value[group];
  };
  const string = (): string => next(1).replaceAll('""', '"');
  const number = (): number => Number(next(2));
  string();
  if (string().toLowerCase() !== "textgrid") throw badInput("this Praat file is not a TextGrid");
  number();
  number();
  const tiers: Tier[] = [];
  for (let left = number(); left > 0; left--) {
    const [isPoints, name] = [string().toLowerCase() === "texttier", string(), number(), number()];
    const intervals: Tier["intervals"] = [];
    for (let count = number(); count > 0; count--)
      intervals.push({ start: number(), end: isPoints ? 0 : number(), text: string().trim() });
    if (!isPoints)
      tiers.push({
        name,
        intervals: intervals.filter((interval) => !/^(|sil|sp|<eps>|<sil>|<p:>)$/.test(interval.text)),
      });
  }
  return tiers;
}

const WORD_TIER = /(?:^|[\s_-]+)(?:words?|wrd|ort(?:-mau)?|mots?|tokens?)$/i;
const OTHER_TIER = /phon|syll|tone|segment|^(mau|kan)/i;

const FIRST_LINE = /^File type *= *"ooTextFile/im;

function readTextGrid(text: string): Reading {
  const from = Math.max(0, text.search(FIRST_LINE));
  const above = linesOf(text.slice(0, from));
  checkTitle(above, "the TextGrid");
  const tiers = readTiers("\n".repeat(above.length - 1) + text.slice(from));
  const named = tiers.filter(({ name }) => WORD_TIER.test(name.slice(-40)));
  // Without a word tier, each tier is taken for one speaker's utterances.
  const chosen = named.length > 0 ? named : tiers.filter(({ name }) => !OTHER_TIER.test(name));
  if (chosen.length === 0) throw badInput(`the TextGrid has no tier of words; name one "words"`);
  const turns = tiers.find(({ name }) => /^speakers?$/i.test(name) && named.length === 1)?.intervals ?? [];
  const turnStarts = turns.map(({ start }) => start);
  const utterances = chosen.flatMap(({ name, intervals }) => {
    const own = chosen.length > 1 ? name.replace(WORD_TIER, "") || name : undefined;
    return intervals.map(({ start, end, text: spoken }) => {
      const turn = turns[rank(turnStarts, start) - 1];
      const speaker = own ?? (start < turn?.end ? turn.text : undefined);
      const words = /\s/.test(spoken) ? phrase(spoken, start, end) : [{ word: spoken, start, end }];
      return { start, words: labelled(words, { speaker }) };
    });
  });
  return { words: attachClosers(utterances.sort((a, b) => a.start - b.start).flatMap(({ words }) => words)) };
}

export const textGridReader: TranscriptReader = {
  name: "textgrid",
  endings: [".TextGrid"],
  detect({ lines }) {
    const first = lines.findIndex((line) => FIRST_LINE.test(line));
    if (first < 0) return undefined;
    const isGrid = isTitle(lines.slice(0, first)) || mostlyFits(lines, (line) => /=|\]:|^[\d"<]/.test(line));
    return isGrid ? "syntax" : undefined;
  },
  read: readTextGrid,
};
