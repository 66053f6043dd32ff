// Judges subtitles from their text alone, with none of the product's code.

const seconds = (clock) => clock.split(":").reduce((sum, part) => sum * 60 + Number(part.replace(",", ".")), 0);
const milliseconds = (clock) => Math.round(1000 * seconds(clock));

/** The cues of SRT or WebVTT, with times in milliseconds. */
export const cuesOf = (file) =>
  file
    .split("\n\n")
    .filter((block) => block.includes(" --> "))
    .map((block) => {
      const [timing, ...lines] = block
        .replace(/^\d+\n/, "")
        .trimEnd()
        .split("\n");
      const [start, , end, ...settings] = timing.split(" ");
      return { start: milliseconds(start), end: milliseconds(end), lines, settings: settings.join(" ") };
    });

export const lettersIn = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

const visible = (line) =>
  line
    .replace(/<[^>]*>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");

/**
 * The cues of WebVTT, each with the `words` that start in it and the `lastWords` of its speakers. It throws unless each
 * speaker's letters are all there, in order.
 */
export function matchedCues(vtt, words) {
  const queues = new Map();
  for (const word of words) {
    const queue = queues.get(`${word.speaker}`) ?? { letters: [], at: 0 };
    const letters = [...lettersIn(word.word)];
    queue.letters.push(...letters.map((letter, k) => ({ letter, word, opens: k === 0 })));
    queues.set(`${word.speaker}`, queue);
  }
  const cues = cuesOf(vtt).map(({ start, end, lines }) => {
    let speaker = "undefined";
    const last = new Map();
    const own = lines.flatMap((line) => {
      speaker = /^<v ([^>]*)>/.exec(line)?.[1] ?? speaker;
      const queue = queues.get(speaker);
      return [...lettersIn(visible(line))].flatMap((letter) => {
        const next = queue.letters[queue.at++];
        if (next?.letter !== letter) throw new Error(`"${line}" does not go on with "${next?.word.word}"`);
        last.set(speaker, next.word);
        return next.opens ? next.word : [];
      });
    });
    return { start, end, lines: lines.map(visible), words: own, lastWords: [...last.values()] };
  });
  for (const { letters, at } of queues.values())
    if (at < letters.length) throw new Error(`"${letters[at].word.word}" is lost`);
  return cues;
}

export const NETFLIX = { maxChars: 42, maxLines: 2, readingSpeed: 20, minDuration: 5 / 6, maxDuration: 7, gap: 83 };

/** How many of the cues break each rule. */
export function countFaults(cues, limits = {}) {
  const { maxChars, maxLines, readingSpeed, minDuration, maxDuration, gap } = { ...NETFLIX, ...limits };
  const count = (test) => cues.filter(test).length;
  const gapAfter = (i) => (cues[i + 1]?.start ?? Number.POSITIVE_INFINITY) - cues[i].end;
  return {
    gaps: count((_, i) => gapAfter(i) !== gap && gapAfter(i) < 500),
    late: count(({ start, words = [] }) => words.some((word) => start > Math.round(1000 * word.start) + 1000)),
    wide: count(({ lines }) => lines.length > maxLines || lines.some(({ length }) => length > maxChars)),
    long: count(({ start, end }) => end - start > 1000 * maxDuration),
    brief: count(({ start, end }) => end - start < Math.max(1, 1000 * minDuration)),
    fast: count(({ start, end, lines }) => 1000 * lines.join("").length > readingSpeed * (end - start)),
  };
}
