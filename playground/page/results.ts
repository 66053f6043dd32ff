// Keeps the results in step with the source and the settings.

import type { Failure, Job, Page, Preview, View } from "../protocol.js";
import { counted } from "../words.js";
import { chooseView, currentSettings, showThreshold } from "./controls.js";
import { byId } from "./dom.js";
import { hideDownloads, showDownloads } from "./downloads.js";
import { ask } from "./engine.js";
import { offerReplay, stopReplay } from "./replay.js";
import { clearRows, showRows } from "./rows.js";
import { showProblem, showStatus, whileBusy } from "./status.js";

const ROW_NAMES: Readonly<Record<View, string>> = { sentences: "sentence", chunks: "chunk", voice: "piece" };

export interface Subject extends Pick<Job, "source" | "audio"> {
  /** Hears the start of the source's text, as the settings have it read. */
  readonly onPreview: (preview: Preview) => void;
  /** Put before the message if the source is refused. */
  readonly hint?: string;
}

let subject: Subject | undefined;
let pageNumber = 0;
let shown: Page | undefined;
/** One job runs at a time, and only the last of the changes that come meanwhile is worked on. */
let [isRunning, isStale] = [false, false];

export const showsTranscript = (): boolean => shown?.isTranscript === true;

export function clearResults(): void {
  shown = undefined;
  stopReplay();
  clearRows();
  hideDownloads();
  showStatus("");
}

function show(job: Job, page: Page): void {
  if (page.number !== shown?.number || page.view !== shown.view) byId("rows").scrollTop = 0;
  [shown, pageNumber] = [page, page.number];
  stopReplay();
  chooseView(page.view);
  byId<HTMLInputElement>("view-voice").disabled = page.isTranscript;
  document.body.dataset.view = page.view;
  showStatus(`${counted(page.rowCount, ROW_NAMES[page.view])} · ${page.description}`, page.warnings);
  showThreshold(page.threshold);
  showRows(page);
  offerReplay(page);
  if (page.rowCount > 0) showDownloads({ ...job, view: page.view }, page.downloads);
  else hideDownloads();
}

async function runOnce({ onPreview, hint, ...own }: Subject): Promise<void> {
  const job = { ...own, ...currentSettings() };
  try {
    const preview = await ask("preview", job);
    if (isStale) return;
    onPreview(preview);
    const page = await ask("page", job, pageNumber);
    if (!isStale) show(job, page);
  } catch (error) {
    if (isStale) return;
    const { message, mayPass } = error as Failure;
    clearResults();
    showProblem(job.source.name, hint ? `${hint}. Read as text, ${message}` : message, mayPass);
  }
}

export async function refresh(number = pageNumber): Promise<void> {
  pageNumber = number;
  isStale = true;
  if (isRunning) return;
  isRunning = true;
  await whileBusy(async () => {
    while (isStale) {
      isStale = false;
      if (subject) await runOnce(subject);
    }
    isRunning = false;
  });
}

export function workOn(next: Subject, number = pageNumber): Promise<void> {
  subject = next;
  return refresh(number);
}

export function setUpPager(): void {
  const field = byId<HTMLInputElement>("page-number");
  byId("previous").onclick = () => refresh(Math.max(0, pageNumber - 1));
  byId("next").onclick = () => refresh(pageNumber + 1);
  field.onchange = () => refresh(Math.max(0, Math.floor(field.valueAsNumber || 1) - 1));
}
