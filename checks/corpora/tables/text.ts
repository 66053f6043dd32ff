// The tables of docs/results.md that set the text model beside its peers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { ROOT, shippableSources } from "../../../recipes/corpora.js";
import { mean, textF1 } from "../scoring.js";
import { table } from "./table.js";

const PEERS = {
  blingfire: "blingfire 0.1.1",
  sbd: "sbd 1.0.19",
  punkt: "NLTK Punkt",
  sentencex: "sentencex 1.0.17",
  icu: "Intl.Segmenter",
  wink: "wink-nlp 2.4.0",
  spacy: "spaCy 3.8 senter",
  pysbd: "pySBD 0.3.4",
};
const MULTILINGUAL_PEERS = ["blingfire", "sbd", "punkt", "sentencex", "icu"];
const SETS_SIDE_BY_SIDE = 3;

function scoredSets() {
  const learnt = shippableSources("text").map(({ name }) => name);
  return parse(readFileSync(join(ROOT, "../peers.tsv")), { columns: true, delimiter: "\t" }).map((row) => {
    const name = `${row.lang}/${row.corpus}`;
    const peers = Object.fromEntries(Object.keys(PEERS).flatMap((peer) => (row[peer] ? [[peer, +row[peer]]] : [])));
    const bestPeer = Math.max(...Object.values(peers));
    return { name, isEnglish: row.lang === "en", isTrained: learnt.includes(name), f1: textF1(name), peers, bestPeer };
  });
}

/** Peers have no rule for Thai, which has no full stop, nor for the conventions of legal corpora. */
const flattersUs = ({ name }) => /^th\/|legal/.test(name);

function leads(sets) {
  const group = (isEnglish, isTrained) =>
    sets.filter((set) => set.isEnglish === isEnglish && set.isTrained === isTrained);
  const unflattering = (own) => own.filter((set) => !flattersUs(set));
  const rows = [
    ["English", "no", group(true, false)],
    ["The same without the legal set", "no", unflattering(group(true, false))],
    ["Other languages", "no", group(false, false)],
    ["English", "yes", group(true, true)],
    ["Other languages", "yes", group(false, true)],
    ["The same without Thai and four legal sets", "yes", unflattering(group(false, true))],
  ];
  return table(
    ["Corpora", "Trained on", "Sets", "endmark", "Best peer on each set", "Lead"],
    rows.map(([name, trained, own]) => {
      const [ours, theirs] = [mean(own.map(({ f1 }) => f1)), mean(own.map(({ bestPeer }) => bestPeer))];
      return [name, trained, `${own.length}`, ours, theirs, ours - theirs];
    }),
  );
}

function eachPeer(sets) {
  const english = sets.filter(({ isEnglish }) => isEnglish);
  const shared = sets.filter(({ isEnglish, peers }) => !isEnglish && MULTILINGUAL_PEERS.every((peer) => peer in peers));
  const columns = [false, true].flatMap((trained) =>
    Object.entries({ English: english, Others: shared }).map(([name, all]) => {
      const own = all.filter(({ isTrained }) => isTrained === trained);
      return { title: `${name}, ${own.length} ${trained ? "trained on" : "unseen"}`, own };
    }),
  );
  const rowOf = (name, score) => [name, ...columns.map(({ own }) => mean(own.map(score)) || undefined)];
  return table(
    ["Splitter", ...columns.map(({ title }) => title)],
    [
      rowOf("endmark", ({ f1 }) => f1),
      ...Object.entries(PEERS).map(([key, name]) => rowOf(name, (set) => set.peers[key])),
    ],
  );
}

function eachSet(sets) {
  const height = Math.ceil(sets.length / SETS_SIDE_BY_SIDE);
  const across = (cellsOf) => Array.from({ length: SETS_SIDE_BY_SIDE }, (_, column) => cellsOf(column)).flat();
  const cells = (set) => [set?.name, set?.f1, set?.bestPeer];
  return table(
    across(() => ["Set", "endmark", "Best peer"]),
    Array.from({ length: height }, (_, row) => across((column) => cells(sets[column * height + row]))),
  );
}

export function textTables() {
  const sets = scoredSets();
  const byTraining = [false, true].map((trained) => sets.filter(({ isTrained }) => isTrained === trained));
  return [leads(sets), eachPeer(sets), ...byTraining.map(eachSet)];
}
