import type { Random } from "../../src/learn/random.js";
import type { Sentences } from "./augment.js";

const SPEAKING =
  "said asked replied cried called shouted whispered muttered demanded exclaimed yelled wondered added answered snapped murmured inquired says asks".split(
    " ",
  );
const ACTING =
  "was had looked turned stood sat smiled shrugged nodded frowned took put did could shook waited stared ran opened walked felt knew".split(
    " ",
  );
const TAILS = ["", " again", " at last", " from the door", " and left", " slowly"];

/** Quoted questions and cries, each followed by its speaker tag or by a new sentence that looks much like one. */
export function dialogue(sentences: Sentences, random: Random): Sentences {
  const names = ["I", ...(sentences.join("").match(/(?<=[a-z] )[A-Z][a-z]{2,}(?= )/g) ?? [])];
  const [open, close] = random.pick(['""', "“”", "‘’"]);
  return sentences
    .filter((sentence) => /^[A-Z][\w ,']{3,70}[.?!]\s*$/.test(sentence))
    .slice(0, 4)
    .flatMap((sentence) => {
      const quoted = `${open}${sentence.trim().slice(0, -1)}${random.pick("??!")}${close} `;
      const isTag = random.chance(0.5);
      const following = `${random.chance(0.2) ? "I" : random.pick(names)} ${random.pick(isTag ? SPEAKING : ACTING)}${random.pick(TAILS)}. `;
      return isTag ? quoted + following : [quoted, following];
    });
}
