import { Random } from "../src/learn/random.js";

// Inputs that reach both sides of every bin edge of every atom. The digests in fixtures/format-1-atoms.json were
// recorded from them, so they never change; a new atom that needs other inputs gets a list of its own.

const words = (list) => list.split(" ");

export const KNOWN_WORDS = words("we it the then boat sailed home Oslo Lund The We It rain no fig etc z approx");
export const ABBREVIATIONS = [
  ["en", "Dr.", "leading"],
  ["en", "fig.", "numeric"],
  ["en", "etc.", "trailing"],
  ["de", "bzw.", "leading"],
  ["de", "Nr.", "numeric"],
  ["de", "usw.", "trailing"],
];

const OTHER_WORDS = words(
  "a b c i I A 1 2 3 10 99 100 1999 12345 3.5 4th U.S e.g Ph.D example.org me@example.org a.b/cdef iPod McKay B2 " +
    "NASA XIV ex-Dr l'fig Dr bzw Nr usw rhythm tsk by sea tide river harbor harbour harbours Jean-Luc don't éte " +
    "Ḃig Ελλάδα дом Москва שלום ا.ب गाड़ी ქალაქი 今天下雨 です カタカナ ภาษาไทยง่ายมาก ལྷ 한국어 집 𠀀 ͱa Ͱ " +
    "pneumonoultramicroscopicsilicovolcanoconiosis",
);
const MARKS = words(
  '. . . , , ? ! … ... : ; - — ) .) ." ?” ’ » 。 ！ ， 、 」 』 । ؟ .[3] .12 .¹ </b> 😀 :) * / % .\u200b !!!?????!!!!!!',
);
const OPENERS = words("( [ < \" “ ‘ ' « „ 「 『 ¿ • - — $ #");
const SPACES = ["  ", "   ", "    ", "\t", "\n", "\n", "\r\n", "\n  ", " \n", "\n\n", "", "\u00a0"];

function jumble(seed) {
  const random = new Random(seed);
  const markShare = random.pick([0.03, 0.1, 0.4]);
  const sometimes = (share, choices, otherwise = "") => (random.chance(share) ? random.pick(choices) : otherwise);
  return Array.from(
    { length: 150 },
    () =>
      sometimes(markShare / 3, OPENERS) +
      random.pick(random.chance(0.6) ? KNOWN_WORDS : OTHER_WORDS) +
      sometimes(markShare, MARKS) +
      sometimes(0.12, SPACES, " "),
  ).join("");
}

const upTo = (most, make) => Array.from({ length: most }, (_, k) => make(k + 1));
const filler = (length) => `${"sea ".repeat(length).slice(0, length - 1)}s`;

export const TEXTS = [
  ...upTo(300, jumble),
  ...upTo(170, (length) => `${filler(length)}\n${filler(length)}. Then\nwe left`),
  ...upTo(90, (length) => `${filler(45)}\n${filler(length)}\nOslo is far.`),
  ...upTo(620, (length) => `He said “${filler(length)}. Then (${filler(length)}. We left.`),
  ...upTo(32, (count) =>
    upTo(count, (capitals) => `${"Tide ".repeat(capitals)}${"sea ".repeat(count - capitals)}x. We`),
  ),
  ...upTo(45, (length) => `So ${"b".repeat(length)}. ${"A".repeat(length)}${"!".repeat(length)} We left.`),
  "Do a) this b) that c) more. Then 1. Mix. 2. Stir. 3. Wait. 5. Eat. a. one b. two z) last",
].flat();

/** Recordings in each style of times, with pauses and durations a millisecond apart. */
export const RECORDINGS = upTo(24, (seed) => {
  const random = new Random(seed);
  const step = seed % 3 === 0 ? 100 : 1;
  const seconds = (most) => (step * random.below((1000 * most) / step)) / 1000;
  const pauseShare = seed % 4 === 0 ? 0.03 : 0.7;
  let time = 0;
  return upTo(1500, (i) => {
    const [start, end] = [time, time + seconds(random.pick([0.3, 0.6, 1.2, 5]))];
    time = end + (random.chance(pauseShare) ? seconds(random.pick([0.1, 0.4, 1.5, 12])) : 0);
    return {
      word:
        random.pick(random.chance(0.5) ? KNOWN_WORDS : OTHER_WORDS) + (random.chance(0.1) ? random.pick(MARKS) : ""),
      start: seed % 7 === 0 && random.chance(0.7) ? undefined : start,
      end: seed % 5 === 0 ? undefined : end,
      speaker: seed % 2 === 0 ? i >> 5 : undefined,
    };
  });
});

export const WORDS_IN_MANY_SCRIPTS = words(
  "أَنَا إلى آخر کتابی می‌روم ـــو ۱۲ ٣ ४ ５ ещё İzmir ılık мʼята vie\u0323\u0302t 했습니다 コーヒーを飲む か\u3099 l’été",
).map((word, i) => ({ word, start: 0.4 * i }));
