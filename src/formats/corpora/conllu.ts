import { badInput } from "../../errors.js";
import { linesOf } from "../lines.js";
import { type CorpusDocument, spell, type Token } from "./document.js";
import type { CorpusReader } from "./reader.js";

/** Tags come from the UPOS column, or from XPOS where that is empty or `fineTags` asks for it. */
function readConllu(text: string, fineTags = false): CorpusDocument[] {
  const documents: { id?: string; sentences: string[]; tokens: Token[][] }[] = [];
  let tokens: Token[] = [];
  // A multiword token such as "du" is written once, and its parts are not.
  let written: Token[] = [];
  let coveredUpTo = 0;
  [...linesOf(text), ""].forEach((line, i) => {
    const document = documents.at(-1);
    const [, newDocument, id] = /^#\s*(newdoc)(?:\s+id\s*=\s*(.*))?/i.exec(line) ?? [];
    if (newDocument || !document) documents.push({ id, sentences: [], tokens: [] });
    const current = documents[documents.length - 1];
    if (/^#\s*newpar/i.test(line) && current.sentences.length > 0)
      current.sentences.push(`${current.sentences.pop()?.trimEnd()}\n\n`);
    if (line.startsWith("#")) return;
    if (line.trim() === "") {
      if (tokens.length === 0) return;
      current.tokens.push(tokens);
      current.sentences.push(spell(written));
      [tokens, written, coveredUpTo] = [[], [], 0];
      return;
    }
    const [position, word, , coarse, fine, ...rest] = line.split("\t");
    if (rest.length < 5) throw badInput(`line ${i + 1}: a CoNLL-U line needs 10 fields parted by tabs`);
    if (position.includes(".")) return;
    const tag = (fineTags && fine !== "_") || coarse === "_" ? fine : coarse;
    const token = { word, tag: tag === "_" ? undefined : tag, spaceAfter: !rest[4].includes("SpaceAfter=No") };
    if (!position.includes("-")) tokens.push(token);
    if (Number.parseInt(position, 10) > coveredUpTo) written.push(token);
    coveredUpTo = Math.max(coveredUpTo, Number(position.split("-").at(-1)));
  });
  return documents.filter(({ sentences }) => sentences.length > 0);
}

export const conlluReader: CorpusReader<"conllu"> = {
  name: "conllu",
  detect: (head) => (/^\d+(?:\t[^\t\n]*){9}$/m.test(head) ? "syntax" : undefined),
  read: (text, { fineTags }) => readConllu(text, fineTags),
};
