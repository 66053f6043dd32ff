import { readTranscript } from "../src/formats/transcripts/read.js";
import { detectTranscript } from "../src/formats/transcripts/readers.js";
import { chooseSpeechModel } from "../src/speech/choose-model.js";
import { scorerOf } from "../src/speech/model.js";
import { detectMarkup } from "../src/text/formats.js";
import type { SegmentOptions } from "../src/text/options.js";
import { shippedCascade } from "../src/text/shipped.js";
import { byId, MAX_SHOWN } from "./dom.js";
import { showSpeech } from "./speech-view.js";
import { showText } from "./text-view.js";

/** The files in examples/, which the build puts here. */
declare const SAMPLES: { readonly text: string; readonly speech: string };

const MAX_LENGTH = 8_000_000;

const input = byId<HTMLTextAreaElement>("input");
const format = byId<HTMLSelectElement>("format");
const language = byId<HTMLInputElement>("language");
const slider = byId<HTMLInputElement>("threshold");
const status = byId("status");

/** The model's own threshold holds until the slider is moved. */
let chosenThreshold: number | undefined;
let latestRun = 0;
/** Of the file that was opened, until its text is edited. */
let fileName = "";

function threshold(standard: number): number {
  const value = chosenThreshold ?? standard;
  slider.value = `${value}`;
  byId("threshold-value").textContent = value.toFixed(2);
  return value;
}

function fail(message: string): void {
  status.className = "error";
  status.textContent = message;
  byId("sentences").replaceChildren();
  byId("why").replaceChildren();
}

async function update(): Promise<void> {
  const run = ++latestRun;
  const text = input.value;
  const tag = language.value.trim() || undefined;
  byId("downloads").hidden = true;
  try {
    if (text.length > MAX_LENGTH)
      throw new Error(`The playground takes up to ${MAX_LENGTH} characters; use the command for more.`);
    let kind = format.value || (detectTranscript(text, fileName) ? "transcript" : detectMarkup(text, fileName));
    let count: number;
    if (kind === "transcript" || kind === "spoken") {
      const transcript = readTranscript(text, { format: kind === "spoken" ? kind : undefined, fileName });
      const { warning, ...chosen } = await chooseSpeechModel(transcript.words, tag ?? transcript.language);
      if (run !== latestRun) return;
      const { model } = chosen;
      kind = `${transcript.format}, ${warning ?? `${model.language === "und" ? "timing-only" : model.language} speech model`}`;
      count = showSpeech(transcript.words, { ...chosen, threshold: threshold(scorerOf(model).data.thresholds.f1) });
    } else
      count = showText(text, {
        format: kind as SegmentOptions["format"],
        language: tag,
        threshold: threshold(shippedCascade().data.thresholds.f1),
      });
    status.className = "";
    status.textContent = `${count} sentence${count === 1 ? "" : "s"}${count > MAX_SHOWN ? `, the first ${MAX_SHOWN} shown` : ""} · ${kind}`;
  } catch (error) {
    if (run === latestRun) fail((error as Error).message);
  }
}

function load(text: string, name = ""): void {
  fileName = name;
  input.value = text;
  format.value = "";
  chosenThreshold = undefined;
  update();
}

async function open(file: File | undefined): Promise<void> {
  if (file && file.size > 4 * MAX_LENGTH) fail("That file is too large for the playground; use the command.");
  else if (file) load(await file.text(), file.name);
}

input.oninput = () => {
  fileName = "";
  update();
};
byId("controls").oninput = (event) => {
  if (event.target === slider) chosenThreshold = slider.valueAsNumber;
  update();
};
byId("controls").onsubmit = (event) => event.preventDefault();
byId("sample-text").onclick = () => load(SAMPLES.text);
byId("sample-speech").onclick = () => load(SAMPLES.speech);
byId<HTMLInputElement>("file").onchange = () => open(byId<HTMLInputElement>("file").files?.[0]);
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]);
};
load(SAMPLES.text);
