import { chunk } from "../../src/chunk/chunk.js";
import { decisionsBySentence, explainBetween, isWorthShowing } from "../../src/explain/text.js";
import { writtenLine } from "../../src/formats/writers/lines.js";
import { MAY_BE_SPEECH, mayBeSpeech } from "../../src/input/open.js";
import type { TextFormat } from "../../src/text/formats.js";
import type { SegmentOptions } from "../../src/text/options.js";
import { segment } from "../../src/text/segment.js";
import { shippedCascade } from "../../src/text/shipped.js";
import { createVoiceStream } from "../../src/voice/stream.js";
import { DELTA_LENGTH, type Job, type View } from "../protocol.js";
import { counted } from "../words.js";
import { directionOf } from "./direction.js";
import { type Listing, type Rows, rowsOf } from "./listing.js";
import { inPageWords } from "./page-words.js";
import type { Source } from "./read.js";
import { startStep } from "./steps.js";
import { asVisible } from "./visible.js";

const FORMAT_NAMES: Readonly<Record<TextFormat, string>> = { text: "plain text", markdown: "Markdown", html: "HTML" };

function sentenceRows(text: string, options: SegmentOptions): Rows {
  const sentences = segment(text, options);
  return {
    lengths: sentences.map((own) => own.text.length),
    slice(from, to) {
      const explanation = explainBetween(text, options, sentences[from - 1]?.end ?? 0, sentences[to - 1]?.end ?? 0);
      const rows = decisionsBySentence(explanation).map((decisions, k) => {
        const { text: own, start, plain } = explanation.sentences[k];
        const gaps = decisions
          .filter((decision) => isWorthShowing(decision, text))
          .map(({ offset, contributions: _, ...gap }) => ({
            ...gap,
            id: offset,
            offset: offset - start,
            hasButton: true,
          }));
        const row = { text: own, gaps };
        return options.format === "html" && plain ? asVisible(row, plain) : row;
      });
      return { rows };
    },
    write: (to) => sentences.map((own) => writtenLine(own, to, options.format)).join(""),
  };
}

function chunkRows(text: string, options: SegmentOptions, { maxLength, selfContained }: Job): Rows {
  const chunks = chunk(text, { ...options, maxLength, selfContained });
  const rows = chunks.map(({ text: slice, content = slice, headings }) => ({
    text: content,
    note: [counted(content.length, "character"), headings.join(" › ")].filter(Boolean).join(" · "),
  }));
  return { ...rowsOf(rows), write: (to) => chunks.map((own) => writtenLine(own, to, options.format)).join("") };
}

/** Feeds the text to a voice stream as a language model would, and notes when each piece is ready. */
function voiceRows(text: string, { language, threshold }: SegmentOptions): Rows {
  const stream = createVoiceStream({ language, threshold });
  const pieces: { say: string; start: number; end: number; readyAt: number }[] = [];
  for (let at = 0; at < text.length; at += DELTA_LENGTH) {
    const delta = text.slice(at, at + DELTA_LENGTH);
    for (const piece of stream.push(delta)) pieces.push({ ...piece, readyAt: at + delta.length });
  }
  for (const piece of stream.end()) pieces.push({ ...piece, readyAt: text.length });
  return {
    lengths: pieces.map(({ say }) => say.length),
    slice(from, to) {
      const start = pieces[from - 1]?.end ?? 0;
      const rows = pieces.slice(from, to).map(({ say, readyAt }) => ({
        text: say,
        note: `Ready after ${counted(readyAt, "character")}`,
        readyAt: readyAt - start,
      }));
      return { rows, reply: text.slice(start, pieces[to - 1]?.readyAt) };
    },
    write: (to) =>
      pieces.map(({ say, start, end }) => `${to === "jsonl" ? JSON.stringify({ say, start, end }) : say}\n`).join(""),
  };
}

const VIEWS: Readonly<Record<View, (text: string, options: SegmentOptions, job: Job) => Rows>> = {
  sentences: sentenceRows,
  chunks: chunkRows,
  voice: voiceRows,
};

export function listWritten(source: Source, format: TextFormat, job: Job): Listing {
  const { view, language, threshold } = job;
  startStep("Finding sentences");
  return {
    ...VIEWS[view](source.text, { format, language, threshold }, job),
    view,
    isTranscript: false,
    description: view === "voice" ? "read as a reply in Markdown" : FORMAT_NAMES[format],
    warnings: mayBeSpeech(source) ? [inPageWords(`this text ${MAY_BE_SPEECH}`)] : [],
    threshold: threshold ?? shippedCascade().data.thresholds.f1,
    downloads: ["lines", "jsonl"],
    direction: directionOf(source.text),
  };
}
