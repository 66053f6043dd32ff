import { languageTag } from "../../language/tags.js";
import type { Position } from "../../speech/caption.js";
import { escapeMarkup, printable } from "../controls.js";
import { horizontalAt, keyOfPosition, positionOfKey, USUAL_POSITION, verticalAt } from "../looks.js";
import { type Run, runsOfCue } from "./cues/runs.js";
import type { Cue } from "./cues/token.js";
import { clock } from "./timeline.js";
import { subtitleWriter, type WriterOptions } from "./writer.js";

// The W3C's Timed Text Markup Language, in the text profile of IMSC 1.

const ROOT_ATTRIBUTES = [
  'xmlns="http://www.w3.org/ns/ttml"',
  'xmlns:tts="http://www.w3.org/ns/ttml#styling"',
  'xmlns:ttm="http://www.w3.org/ns/ttml#metadata"',
  'xmlns:ttp="http://www.w3.org/ns/ttml#parameter"',
  'ttp:profile="http://www.w3.org/ns/ttml/profile/imsc1/text"',
];
const STYLE =
  'tts:fontFamily="proportionalSansSerif" tts:color="white" tts:textOutline="black 5%" tts:textAlign="center"';
/** They do not overlap, as the profile asks of regions that are shown at once. */
const REGIONS = {
  top: 'tts:origin="5% 5%" tts:extent="90% 30%" tts:displayAlign="before"',
  middle: 'tts:origin="5% 35%" tts:extent="90% 30%" tts:displayAlign="center"',
  bottom: 'tts:origin="5% 65%" tts:extent="90% 30%" tts:displayAlign="after"',
} as const;
const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** XML has no way to write half a surrogate pair, or these two code points. */
const escapeXml = (text: string): string => escapeMarkup(text).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");

/** The nearest of the nine places on the screen. */
function placeOf(position: Position = USUAL_POSITION): Position {
  const { vertical, horizontal } = positionOfKey(keyOfPosition(position));
  const { x, y } = position;
  return {
    vertical: y === undefined ? vertical : verticalAt(y),
    horizontal: x === undefined ? horizontal : horizontalAt(x),
  };
}

function spanOf({ text, style: { italic, bold, underline, color } }: Run): string {
  const attributes = [
    italic && 'tts:fontStyle="italic"',
    bold && 'tts:fontWeight="bold"',
    underline && 'tts:textDecoration="underline"',
    color && `tts:color="${color}"`,
  ].filter(Boolean);
  return attributes.length > 0 ? `<span ${attributes.join(" ")}>${escapeXml(text)}</span>` : escapeXml(text);
}

function paragraphOf(cue: Cue, agents: ReadonlyMap<unknown, string>): string {
  const { vertical, horizontal } = placeOf(cue.position);
  const ids = cue.lines.map(([{ speaker }]) => agents.get(speaker));
  const isShared = ids.some((id) => id !== ids[0]);
  const runs = runsOfCue(cue);
  const lines = runs.map((own, k) => {
    const text = own.map(spanOf).join("");
    return isShared && ids[k] ? `<span ttm:agent="${ids[k]}">${text}</span>` : text;
  });
  const attributes = [
    `begin="${clock(cue.start, ".")}" end="${clock(cue.end, ".")}" region="${vertical}"`,
    horizontal !== "center" && `tts:textAlign="${horizontal}"`,
    RIGHT_TO_LEFT.test(runs[0].map(({ text }) => text).join("")) && 'tts:direction="rtl" tts:unicodeBidi="embed"',
    !isShared && ids[0] && `ttm:agent="${ids[0]}"`,
  ].filter(Boolean);
  return `      <p ${attributes.join(" ")}>${lines.join("<br/>")}</p>`;
}

function writeTtml(cues: Iterable<Cue>, { language }: WriterOptions): string {
  const agents = new Map<string | number, string>();
  const paragraphs = Array.from(cues, (cue) => {
    for (const [{ speaker }] of cue.lines)
      if (speaker !== undefined && !agents.has(speaker)) agents.set(speaker, `speaker${agents.size + 1}`);
    return paragraphOf(cue, agents);
  });
  const names = [...agents].map(
    ([speaker, id]) =>
      `      <ttm:agent xml:id="${id}" type="person"><ttm:name type="full">${escapeXml(printable(`${speaker}`))}</ttm:name></ttm:agent>`,
  );
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<tt ${ROOT_ATTRIBUTES.join(" ")} xml:lang="${languageTag(language) ?? ""}">`,
    "  <head>",
    ...(names.length > 0 ? ["    <metadata>", ...names, "    </metadata>"] : []),
    `    <styling><style xml:id="text" ${STYLE}/></styling>`,
    "    <layout>",
    ...Object.entries(REGIONS).map(([id, attributes]) => `      <region xml:id="${id}" ${attributes}/>`),
    "    </layout>",
    "  </head>",
    '  <body style="text">',
    "    <div>",
    ...paragraphs,
    "    </div>",
    "  </body>",
    "</tt>\n",
  ].join("\n");
}

export const ttmlWriter = subtitleWriter("ttml", { hasSpeakerField: true }, writeTtml);
