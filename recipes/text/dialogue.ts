import type { Random } from "../../src/learn/random.js";
import type { Sentences } from "./augment.js";
import { capitalised, passages, phraseOf, simple, withoutMark } from "./phrases.js";

const words = (list: string): string[] => list.trim().split(/\s+/);

const SPEAKING = words(`
  said said said said asked asked asked asked replied cried called shouted whispered muttered demanded exclaimed yelled
  wondered added answered snapped murmured inquired enquired says asks roared screamed shrieked bellowed barked growled
  hissed gasped stammered pleaded begged protested insisted urged warned ordered retorted repeated echoed queried
  suggested ventured teased sobbed wailed groaned grumbled mumbled blurted interrupted continued persisted countered
  announced declared observed remarked responded prompted breathed croaked squealed thundered hollered scoffed`);
const ACTING = words(`
  was had looked turned stood sat smiled shrugged nodded frowned took put did could shook waited stared ran opened walked
  felt knew rose leaned glanced blinked froze hesitated reached pulled pushed dropped held set pointed stepped raised`);
const TITLES = words(
  "Mr. Mr. Mrs. Mrs. Ms. Dr. Dr. Prof. Capt. Sgt. Rev. Miss Aunt Uncle Lady Sir Captain Inspector Old",
);
const RELATIONS = words("mother father brother sister wife husband son daughter friend neighbour boss voice");
const TAILS = ["", "", "", " again", " at last", " softly", " sharply", " aloud", " him", " her"];
const SUBJECT = /^(?:He|She|I|They|We) (?=[a-z]+ed |was |had )/;

function speakerFrom(sentences: Sentences, random: Random): string {
  const names = sentences.join("").match(/(?<=[a-z] )[A-Z][a-z]{2,}(?=[ ,.])/g);
  if (!names || random.chance(0.25)) return "I";
  const name = random.pick(names);
  if (random.chance(0.1)) return `${name}${random.pick("'’")}s ${random.pick(RELATIONS)}`;
  return random.pick([
    name,
    name,
    `${random.pick(TITLES)} ${name}`,
    `${random.pick(TITLES)} ${name}`,
    `${random.pick(names)} ${name}`,
  ]);
}

/** What follows the verb. Tags and actions get the same tails, so that only the verb tells them apart. */
function tailFrom(sentence: string, [open, close]: string, random: Random): string {
  const phrase = / (?:from|with|in|as|to|over|at|without|after|for|and) .*(?=\.$)/.exec(sentence)?.[0];
  return random.pick([
    `${random.pick(TAILS)}.`,
    `${random.pick(TAILS)}.`,
    `${phrase ?? ""}.`,
    `${phrase ? `,${phrase}` : ""}.`,
    `, ${open}${sentence.toLowerCase()}${close}`,
  ]);
}

/** Quoted questions and cries, each followed by its speaker tag or by a new sentence that looks much like one. */
export function dialogue(sentences: Sentences, random: Random): Sentences {
  const marks = random.pick(['""', '""', "“”", "“”", "‘’", "''"]);
  // A story that someone tells opens two quotations, and closes only the inner one.
  const open = marks === "''" && random.chance(0.6) ? `"'` : marks[0];
  const actions = simple(sentences).filter((own) => SUBJECT.test(own) && !SPEAKING.includes(own.split(" ")[1]));
  return passages(sentences, random, (line, other) => {
    const said = line.length > 60 || random.chance(0.4) ? phraseOf(line, "first", 6, random) : withoutMark(line);
    const earlier = random.chance(0.15) ? [`${open}${other} `] : [];
    const quoted = `${earlier.length > 0 ? "" : open}${said}${random.pick("??!")}${marks[1]} `;
    const [speaker, tail] = [speakerFrom(sentences, random), tailFrom(other, marks, random)];
    if (random.chance(0.55)) return [...earlier, `${quoted}${speaker} ${random.pick(SPEAKING)}${tail}`];
    const action = actions.length > 0 && random.chance(0.4) ? random.pick(actions).replace(SUBJECT, "") : undefined;
    return [...earlier, quoted, `${speaker} ${action ?? random.pick(ACTING) + tail}`];
  });
}

const CHINESE_SPEAKERS = words("我 他 她 妈妈 爸爸 老师 孩子 司机 老人 有人 小李 老张");
const CHINESE_SPEAKING = words("问 问道 说 说道 喊 喊道 叫道 答道 反问 追问 大声说 笑着问 轻声问道 嚷道");

export const chineseDialogue = (sentences: Sentences, random: Random): Sentences =>
  passages(sentences, random, (line, other) => {
    const quoted = `“${phraseOf(line, "last", 4, random)}${random.pick("？！")}”`;
    const speaker = random.chance(0.7) ? random.pick(CHINESE_SPEAKERS) : phraseOf(other, "first", 1, random);
    return random.chance(0.5) ? [`${quoted}${speaker}${random.pick(CHINESE_SPEAKING)}。`] : [quoted, other];
  });

/** A stage direction belongs to the sentence after it, as a citation mark does not. */
export const stageDirections = (sentences: Sentences, random: Random): Sentences =>
  passages(sentences, random, (first, second) => {
    const direction = random.pick(sentences.join("").match(/\b[a-z]{3,}(?:s|ing|ly|ed)\b/g) ?? SPEAKING);
    return [`${first} `, `[${random.chance(0.3) ? capitalised(direction) : direction}] ${second}`];
  });
