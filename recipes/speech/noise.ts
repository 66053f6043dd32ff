import type { Random } from "../../src/learn/random.js";
import type { LabelledWord, Words } from "../../src/speech/labels.js";

// Makes edited transcripts look more like a recogniser's output.

const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SCALES = [
  [1e6, "million"],
  [1000, "thousand"],
  [100, "hundred"],
] as const;

function spellInteger(n: number): string[] {
  const rest = (remainder: number): string[] => (remainder === 0 ? [] : spellInteger(remainder));
  if (n < 20) return [SMALL[n]];
  if (n < 100) return [TENS[Math.floor(n / 10) - 2], ...rest(n % 10)];
  if (n >= 1810 && n < 2100 && n % 100 >= 10) return [...spellInteger(Math.floor(n / 100)), ...spellInteger(n % 100)];
  const [scale, name] = SCALES.find(([size]) => n >= size) ?? SCALES[2];
  return [...spellInteger(Math.floor(n / scale)), name, ...rest(n % scale)];
}

function spokenParts(word: string): string[] {
  const [, dollar, whole, fraction, percent] = /^(\$)?(\d[\d,]{0,10})(?:\.(\d+))?(%)?$/.exec(word) ?? [];
  if (!whole) return word.split("-").filter(Boolean);
  const decimals = fraction ? ["point", ...[...fraction].map((digit) => SMALL[Number(digit)])] : [];
  return [
    ...spellInteger(Number(whole.replaceAll(",", ""))),
    ...decimals,
    ...(dollar ? ["dollars"] : []),
    ...(percent ? ["percent"] : []),
  ];
}

/** Spells out English numbers and opens hyphens. The parts share the word's time. */
export function spellOut(words: Words): Words {
  return words.flatMap((word): LabelledWord | Words => {
    const parts = spokenParts(word.word);
    if (parts.length === 0 || parts[0] === word.word) return word;
    const { start, end, speaker } = word;
    const timeAt = (k: number): number | undefined =>
      start === undefined || end === undefined ? undefined : start + ((end - start) * k) / parts.length;
    return parts.map((part, k) => ({
      ...(k === parts.length - 1 ? word : { speaker }),
      word: part,
      cased: word.cased?.split("-")[k]?.match(/.*\p{Lu}.*/u)?.[0],
      start: timeAt(k),
      end: timeAt(k + 1),
    }));
  });
}

/** Swaps words for others of the same piece, at the given rate. Untimed pieces also lose words and gain fillers and repeats. */
export function misrecognise(words: Words, rate: number, fillers: readonly string[], random: Random): Words {
  const timed = words.some(({ start }) => start !== undefined);
  return words.flatMap((word, i): LabelledWord[] => {
    const opens = i === 0 || words[i - 1].eos;
    if (random.chance(rate)) {
      const { word: other, cased } = random.pick(words);
      return [{ ...word, word: other, cased }];
    }
    if (timed) return [word];
    if (!word.eos && random.chance(rate / 3)) return [];
    if (random.chance(rate * (opens ? 1.5 : 0.2)))
      return [
        { word: random.pick(fillers), comma: true },
        opens && word.word !== "i" ? { ...word, cased: undefined } : word,
      ];
    return !opens && random.chance(rate / 8) ? [{ word: word.word, cased: word.cased }, word] : [word];
  });
}

/**
 * Invents times for untimed words: a speaker who pauses at marks, longest at a sentence's end, and hesitates elsewhere.
 * Each call draws another speaker, from a fluent reader to a halting talker.
 */
export function inventTimes(words: Words, random: Random): Words {
  const fluency = random.next() ** 0.7;
  const between = (halting: number, fluent: number): number => halting + (fluent - halting) * fluency;
  const pace = random.between(0.17, 0.27);
  const scale = random.between(0.75, 1.3);
  const habits = {
    eos: { chance: between(0.8, 1), seconds: 0.75, spread: between(0.65, 0.3) },
    comma: { chance: between(0.55, 0.95), seconds: random.between(0.35, 0.55), spread: between(0.65, 0.45) },
    none: { chance: between(0.08, 0.015), seconds: between(0.28, 0.15), spread: between(0.8, 0.5) },
  };
  let time = 0;
  return words.map((word) => {
    const habit = word.eos ? habits.eos : word.comma ? habits.comma : habits.none;
    const pause = random.chance(habit.chance) ? scale * habit.seconds * Math.exp(habit.spread * random.normal()) : 0;
    const start = time;
    const end = start + pace * (pause > 0 ? 1.2 : 1) * Math.exp(0.35 * random.normal());
    time = end + pause;
    return { ...word, start, end };
  });
}
