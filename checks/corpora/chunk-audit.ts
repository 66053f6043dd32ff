// Counts the faults in any tool's chunks. It finds a document's structure with other parsers than endmark's.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import { getEncoding } from "js-tiktoken";
import { parse, postprocess, preprocess } from "micromark";
import { ROOT } from "../../recipes/corpora.js";

const FOLDER = join(ROOT, "../documents");
const FORMATS = { md: "markdown", mdx: "markdown", html: "html", txt: "text" };

export const DOCUMENTS = readdirSync(FOLDER).flatMap((name) => {
  const format = FORMATS[name.split(".").at(-1)];
  return format ? { name, format, text: readFileSync(join(FOLDER, name), "utf8") } : [];
});

const encoding = getEncoding("cl100k_base");
const counted = new Map();
/** No token of this encoding spans the start of a word that follows a letter, so such stretches are counted once. */
export function countTokens(text) {
  let count = 0;
  for (const stretch of text.split(/(?<=\p{L})(?= \p{L})/u)) {
    if (!counted.has(stretch)) counted.set(stretch, encoding.encode(stretch, [], []).length);
    count += counted.get(stretch);
  }
  return count;
}

const wordsOf = (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [];
const spansOf = (text, pattern, offset = 0) =>
  Array.from(text.matchAll(pattern), (found) => ({
    start: offset + found.index,
    end: offset + found.index + found[0].length,
    text: found[1] ?? found[0],
  }));

/** Tables that are drawn with bars. The first line with words is the header. */
const barTables = (text) =>
  spansOf(text, /(?:^ *(?:\|.*\||\+[-=+]+\+) *\r?\n){3,}/gm).map((table) => {
    const [header, ...rows] = spansOf(table.text, /\|.*\|/g, table.start).filter((row) => wordsOf(row.text).length > 0);
    return { header: header.text, rows };
  });

const UNREAD = /^(?:navheader|navfooter|toc|catlinks|printfooter|mw-jump.*|mw-editsection|mw-cite-backlink|navbox)$/;
const isUnread = ({ name, attribs = {} }) =>
  /^(?:script|style|nav|footer|noscript|svg|head)$/.test(name) ||
  /^(?:navigation|contentinfo|search)$/.test(attribs.role) ||
  /^(?:header|mw-navigation)$/.test(attribs.id) ||
  /display: ?none/.test(attribs.style) ||
  (attribs.class ?? "").split(" ").some((own) => UNREAD.test(own));

function htmlStructure(text) {
  const page = parseDocument(text, { withStartIndices: true, withEndIndices: true, recognizeSelfClosing: true });
  for (const element of DomUtils.findAll(isUnread, page.children)) DomUtils.removeElement(element);
  const all = (names, within = page) => DomUtils.findAll(({ name }) => names.test(name), within.children);
  const isPower = ({ name, prev }) => name === "sup" && /\d$/.test(prev?.data);
  const shown = (node) =>
    node.type === "text"
      ? node.data
      : (isPower(node) ? " " : "") +
        (node.children ?? []).map(shown).join("") +
        (/^(?:t[dh]|br|div|li|p|d[td])$/.test(node.name) ? " " : "");
  const span = (element) => {
    const texts = DomUtils.filter(({ type, data }) => type === "text" && data.trim() !== "", element.children);
    const last = texts.at(-1);
    const start = texts[0] ? texts[0].startIndex + texts[0].data.search(/\S/) : element.startIndex;
    return { start, end: last ? last.endIndex + 1 - /\s*$/.exec(last.data)[0].length : start, text: shown(element) };
  };
  const isInBox = ({ parent }) => /^(?:note|tip|warning|caution)$/.test(parent.attribs?.class);
  const tables = all(/^table$/).flatMap((table) => {
    const [header, ...rows] = all(/^tr$/, table);
    return header && all(/^th$/, header).length > 0 && all(/^td$/, header).length === 0
      ? { header: shown(header), rows: rows.map(span) }
      : [];
  });
  return {
    headings: all(/^h[1-6]$/)
      .filter((own) => !isInBox(own))
      .map((own) => ({ ...span(own), start: own.startIndex })),
    tables,
    fences: [],
    prose: shown(page),
  };
}

function markdownStructure(text) {
  const body = text.replace(/^---\n.*?\n---\n/s, (matter) => matter.replace(/./g, " "));
  const events = postprocess(
    parse()
      .document()
      .write(preprocess()(body, "utf8", true)),
  );
  const all = (type) =>
    events
      .filter(([side, token]) => side === "enter" && token.type === type)
      .map(([, { start, end }]) => ({
        start: start.offset,
        end: end.offset,
        text: body.slice(start.offset, end.offset),
      }));
  const isSyntax = ({ text: own }) => /^(?:import |:::|[\s{<])/.test(own);
  const prose = [...all("paragraph"), ...all("atxHeadingText"), ...all("codeFlowValue")].filter(
    (own) => !isSyntax(own),
  );
  return {
    headings: all("atxHeading").map((own) => ({ ...own, text: own.text.replace(/\]\(.*?\)/g, " ") })),
    tables: [...barTables(text), ...htmlStructure(text).tables],
    fences: all("codeFenced"),
    prose: prose.map((own) => own.text.replace(/&\w+;|^ *:::.*/gm, " ")).join(" "),
  };
}

const textStructure = (text) => ({
  headings: spansOf(text, /^(\S.*)\r?\n(?:={3,}|-{3,}|\^{3,}|~{3,}|"{3,})\r?$|^\* +(\S.*?) +\*\n\* +-{3,} +\*$/gm),
  tables: barTables(text),
  fences: [],
  prose: text,
});

const STRUCTURES = { markdown: markdownStructure, html: htmlStructure, text: textStructure };

function countWords(words) {
  const counts = new Map();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

const sum = (numbers) => numbers.reduce((total, own) => total + own, 0);
const overlaps = (a, b) => a.start < b.end && b.start < a.end;
const holds = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;
/** Tags may part the letters of a word in one tool's text and not in another's. */
const has = (content, text) => wordsOf(text).every((word) => content.includes(word));

/** Each chunk has `content`, and the `start` and `end` of its source. */
export function audit({ text, format }, chunks, limit) {
  const { headings, tables, fences, prose } = STRUCTURES[format](text);
  const count = (test) => chunks.filter(test).length;
  const given = countWords(chunks.flatMap(({ content }) => wordsOf(content)));
  const tokens = chunks.map(({ content }) => countTokens(content));
  const rows = tables.flatMap((table) => table.rows);
  const isCut = (row) => chunks.some((own) => overlaps(own, row)) && !chunks.some((own) => holds(own, row));
  return {
    chunks: chunks.length,
    tokens: sum(tokens),
    overLimit: tokens.filter((own) => own > limit).length,
    openFences: count((own) => {
      if (!fences.some((fence) => overlaps(fence, own))) return false;
      const lines = own.content.match(/^[\s>]*```/gm)?.length ?? 0;
      return lines !== 2 * fences.filter((fence) => overlaps(fence, own)).length;
    }),
    withoutHeader: count((own) =>
      tables.some(({ header, rows: below }) => below.some((row) => overlaps(row, own)) && !has(own.content, header)),
    ),
    rowsCut: rows.filter((row) => countTokens(row.text.replace(/\s+/g, " ")) < limit / 2 && isCut(row)).length,
    withoutHeading: count((own) => {
      const above = headings.findLast(({ start }) => start <= own.start);
      return above !== undefined && !has(own.content, above.text);
    }),
    wordsLost: sum(
      Array.from(countWords(wordsOf(prose)), ([word, times]) => Math.max(0, times - (given.get(word) ?? 0))),
    ),
  };
}
