// Throughput on one thread, beside the peers.
import { textToSentences } from "blingfire";
import sbd from "sbd";
import { segment as sentencex } from "sentencex";
import model from "wink-eng-lite-web-model";
import winkNlp from "wink-nlp";
import { segment, split } from "../dist/node/index.js";
import { documents, english, megabytes, race, records } from "./measure.mjs";

const wink = winkNlp(model, ["sbd"]);

function splitters(language) {
  const icu = new Intl.Segmenter(language, { granularity: "sentence" });
  const all = {
    // Like the peers, `split` returns strings.
    endmark: (text) => split(text, { language }),
    "endmark segment": (text) => segment(text, { language }),
    sentencex: (text) => sentencex(language, text),
    blingfire: (text) => textToSentences(text).split("\n"),
    sbd: (text) => sbd.sentences(text),
    "Intl.Segmenter": (text) => Array.from(icu.segment(text), (part) => part.segment),
    "wink-nlp": (text) => wink.readDoc(text).sentences().out(),
  };
  // These do not know the language's terminals, so their speed would mean nothing.
  const unfit = { zh: ["sbd", "wink-nlp"], hi: ["sbd", "wink-nlp", "blingfire"], ru: ["wink-nlp"] }[language] ?? [];
  return Object.entries(all).filter(([name]) => !unfit.includes(name));
}

function survives(text, language) {
  try {
    sentencex(language, text);
    return true;
  } catch {
    return false;
  }
}

function compare(title, language, all) {
  const texts = all.filter((text) => survives(text, language));
  const times = race(Object.fromEntries(splitters(language).map(([name, run]) => [name, () => texts.forEach(run)])));
  console.log(`${title}, ${megabytes(texts).toFixed(1)} MB`);
  for (const [name, seconds] of Object.entries(times)) {
    const ratio = name.startsWith("endmark") ? "" : `  endmark is ${(seconds / times.endmark).toFixed(1)}x`;
    console.log(`  ${name.padEnd(16)}${(megabytes(texts) / seconds).toFixed(1).padStart(6)} MB/s${ratio}`);
  }
}

const repeated = (texts, times) => Array.from({ length: times }, () => texts).flat();

compare("English", "en", english());
compare("Chinese", "zh", repeated(documents("zh/gsdsimp.train", "zh/gcdt.train", "zh/ntrex.train"), 4));
compare("Russian", "ru", repeated(documents("ru/taiga.train", "ru/ntrex.train"), 4));
compare("Hindi", "hi", repeated(documents("hi/hdtb.train", "hi/ntrex.train"), 4));
const lines = records("text/en/ewt.train").flatMap(({ sentences }) => sentences.map((sentence) => sentence.trim()));
compare("100,000 one-line messages", "en", repeated(lines, 8).slice(0, 100_000));
