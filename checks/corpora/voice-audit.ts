// Measures what any tool makes of real replies. It finds their prose with micromark, and not with endmark's readers.
import { join } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import { micromark } from "micromark";
import { ROOT, readRecords } from "../../recipes/corpora.js";

export const REPLIES = readRecords(join(ROOT, "../documents/replies.jsonl.gz"));
const DELTA = 4;

export const deltasOf = (text) => text.match(new RegExp(`.{1,${DELTA}}`, "gs")) ?? [];

const FENCED = /^ *```.*?(?:^ *```|$(?!.))/gms;
const FORMULA = /\\\(.*?\\\)|\\\[.*?\\\]|\$\$.*?\$\$|\$(?=[A-Za-z\\])[^$\n]*\$/gs;
const TABLE_ROW = /^ *\|.*\| *$/gm;
const MARKUP = /`|\*\*|(?<!\S)\*\S|\S\*(?!\S)|^\s*(?:#+|[-*>]) |\]\(|\\[A-Za-z()[\]]|\$\$|\|.*\|.*\||^-{3}/m;

const termsOf = (text) => text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{Lu}\p{Ll}\d]+/gu) ?? [];

function proseOf(text) {
  const markdown = text.replace(FENCED, "").replace(FORMULA, " ").replace(TABLE_ROW, "");
  return DomUtils.textContent(parseDocument(micromark(markdown).replace(/<pre>.*?<\/pre>/gs, "")));
}

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

/** `spoken` has, for each reply, its pieces: what to `say`, and after how many characters it `came`. */
export function audit(spoken) {
  const pieces = spoken.flat().map(({ say }) => say);
  const waits = REPLIES.flatMap(({ lang, text }, i) =>
    lang === "en" && /^\p{L}/u.test(text) ? spoken[i][0].came : [],
  );
  let [all, said] = [0, 0];
  for (const [i, { text }] of REPLIES.entries()) {
    const left = new Map();
    for (const term of spoken[i].flatMap(({ say }) => termsOf(say))) left.set(term, (left.get(term) ?? 0) + 1);
    for (const term of termsOf(proseOf(text))) {
      all++;
      if (left.get(term) > 0) said++;
      left.set(term, (left.get(term) ?? 0) - 1);
    }
  }
  return {
    timed: waits.length,
    median: quantile(waits, 0.5),
    p90: quantile(waits, 0.9),
    pieces: pieces.length,
    longest: Math.max(...pieces.map(({ length }) => length)),
    empty: pieces.filter((say) => !/[\p{L}\p{N}]/u.test(say)).length,
    withMarkup: pieces.filter((say) => MARKUP.test(say)).length,
    proseSaid: Number(((100 * said) / all).toFixed(2)),
  };
}

/** The pieces of a stream with `push` and `end`. */
export function piecesOf(stream, text) {
  let came = 0;
  const pieces = deltasOf(text).flatMap((delta) => {
    came += delta.length;
    return stream.push(delta).map(({ say }) => ({ say, came }));
  });
  return [...pieces, ...stream.end().map(({ say }) => ({ say, came }))];
}
