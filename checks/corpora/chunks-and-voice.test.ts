import { expect, it } from "vitest";
import { chunk, createVoiceStream } from "../../src/index.js";
import { audit as auditChunks, countTokens, DOCUMENTS } from "./chunk-audit.js";
import { audit as auditVoice, piecesOf, REPLIES } from "./voice-audit.js";

const LIMIT = 256;
const NO_FAULT = { overLimit: 0, openFences: 0, withoutHeader: 0, rowsCut: 0, withoutHeading: 0, wordsLost: 0 };

it.each(DOCUMENTS)("makes self-contained chunks of $name", (document) => {
  const { text, format } = document;
  const chunks = chunk(text, { format, maxLength: LIMIT, length: countTokens, selfContained: true });
  expect(auditChunks(document, chunks, LIMIT)).toMatchObject(NO_FAULT);
});

it("would notice each fault", () => {
  const document = DOCUMENTS.find(({ name }) => name === "rtk-automated-refetching.mdx");
  const slices = Array.from(document.text.matchAll(/.{1,1000}/gs), ({ 0: content, index: start }) => ({
    ...{ content, start, end: start + content.length },
  }));
  const faults = auditChunks(document, slices.slice(1), LIMIT);
  for (const name of Object.keys(NO_FAULT)) expect(faults[name], name).toBeGreaterThan(0);
  expect(auditVoice(REPLIES.map(({ text }) => [{ say: text, came: text.length }])).withMarkup).toBeGreaterThan(100);
});

it("starts to speak early, and says the prose of real replies without their markup", () => {
  const result = auditVoice(REPLIES.map(({ lang, text }) => piecesOf(createVoiceStream({ language: lang }), text)));
  expect(result).toMatchObject({ empty: 0, withMarkup: 0 });
  expect(result.median).toBeLessThanOrEqual(65);
  expect(result.p90).toBeLessThanOrEqual(110);
  expect(result.longest).toBeLessThanOrEqual(250);
  expect(result.proseSaid).toBeGreaterThanOrEqual(99);
});
