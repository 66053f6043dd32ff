import { badInput } from "../errors.js";
import type { NgramData } from "./ngrams.js";
import { PairIndex } from "./pair-index.js";

export function writeArpa({ vocabulary, histories, words, logProbabilities, backOffs }: NgramData): string {
  const sections: number[][] = [];
  const orders = new Uint8Array(words.length);
  const spelled = [""];
  for (let node = 1; node < words.length; node++) {
    const history = histories[node];
    orders[node] = orders[history] + 1;
    spelled[node] = history === 0 ? vocabulary[words[node]] : `${spelled[history]} ${vocabulary[words[node]]}`;
    sections[orders[node] - 1] ??= [];
    sections[orders[node] - 1].push(node);
  }
  // Some toolkits insist that each section follows the order of the one before.
  const positions = new Int32Array(words.length);
  const bodies = sections.map((nodes, order) => {
    nodes.sort((a, b) => positions[histories[a]] - positions[histories[b]] || words[a] - words[b]);
    const rows = nodes.map((node, position) => {
      positions[node] = position;
      const backOff = backOffs[node] === 0 ? "" : `\t${backOffs[node].toFixed(6)}`;
      return `${logProbabilities[node].toFixed(6)}\t${spelled[node]}${backOff}\n`;
    });
    return `\n\\${order + 1}-grams:\n${rows.join("")}`;
  });
  const sizes = sections.map((nodes, order) => `ngram ${order + 1}=${nodes.length}\n`);
  return `\\data\\\n${sizes.join("")}${bodies.join("")}\n\\end\\\n`;
}

export function readArpa(text: string): NgramData {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const first = lines.findIndex((line) => /^\\data\\$/i.test(line));
  const last = lines.findIndex((line) => /^\\end\\$/i.test(line));
  if (first < 0) throw badInput("this is not an ARPA file: it has no \\data\\ line");
  if (last < first) throw badInput("the ARPA file is cut off: it has no \\end\\ line");

  const ids = new Map<string, number>();
  const index = new PairIndex();
  const [histories, words, logProbabilities, backOffs] = [[0], [0], [0], [0]];
  let order = 0;
  for (let at = first + 1; at < last; at++) {
    const heading = /^\\(\d+)-grams:$/i.exec(lines[at]);
    if (heading && Number(heading[1]) !== ++order)
      throw badInput(`line ${at + 1}: expected the section of ${order}-grams`);
    if (heading || order === 0 || lines[at] === "") continue;
    const fields = lines[at].split(/[ \t]+/);
    const [logProbability, backOff] = [fields[0], fields[order + 1] ?? "0"].map((field) =>
      /^-inf/i.test(field) ? -99 : Number(field),
    );
    if (fields.length <= order || !Number.isFinite(logProbability + backOff)) {
      throw badInput(`line ${at + 1}: expected a log probability, ${order} word(s) and an optional back-off weight`);
    }
    if (order === 1 && !ids.has(fields[1])) ids.set(fields[1], ids.size);
    const path = fields.slice(1, order + 1).map((word) => ids.get(word) ?? -1);
    const word = path.pop() ?? -1;
    const history = path.reduce((node, id) => (node < 0 ? node : index.get(node, id) || -1), 0);
    // Some pruners leave n-grams whose history is gone; no state leads to them.
    if (history < 0 || word < 0) continue;
    index.set(history, word, words.length);
    histories.push(history);
    words.push(word);
    logProbabilities.push(logProbability);
    backOffs.push(backOff);
  }
  if (ids.size === 0) throw badInput("the ARPA file has no 1-grams");
  return {
    vocabulary: [...ids.keys()],
    histories: Int32Array.from(histories),
    words: Int32Array.from(words),
    logProbabilities: Float32Array.from(logProbabilities),
    backOffs: Float32Array.from(backOffs),
  };
}
