// Copying and saving all of a result, not only the page that is shown.

import type { DownloadFormat, Failure, Job } from "../protocol.js";
import { byId, element } from "./dom.js";
import { ask } from "./engine.js";
import { showProblem, whileBusy } from "./status.js";

const ENDINGS: Readonly<Record<DownloadFormat, string>> = { lines: "txt", jsonl: "jsonl", srt: "srt", vtt: "vtt" };
const COPIED_SHOWN_MS = 2000;

const write = (job: Job, format: DownloadFormat): Promise<string> => whileBusy(() => ask("write", job, format));

async function save(job: Job, format: DownloadFormat): Promise<void> {
  const href = URL.createObjectURL(new Blob([await write(job, format)]));
  const stem = job.source.name.replace(/(\.[^.]+)?(\.gz)?$/i, "");
  // The view's name keeps the result from replacing its input, while a player looks for subtitles under the plain one.
  const parts = [stem, format === "srt" || format === "vtt" ? !stem && "subtitles" : job.view, ENDINGS[format]];
  Object.assign(element("a", ""), { href, download: parts.filter(Boolean).join(".") }).click();
  URL.revokeObjectURL(href);
}

async function copy(job: Job): Promise<void> {
  // Safari allows a copy only at the click itself, so the clipboard is handed a promise.
  const content = write(job, "lines").then((text) => new Blob([text], { type: "text/plain" }));
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
  byId("copy").textContent = "Copied";
  setTimeout(() => byId("copy").replaceChildren("Copy"), COPIED_SHOWN_MS);
}

export function hideDownloads(): void {
  byId("downloads").hidden = true;
}

export function showDownloads(job: Job, formats: readonly DownloadFormat[]): void {
  byId("downloads").hidden = false;
  byId("copy").onclick = () =>
    copy(job).catch(() => showProblem("", "the browser did not allow the copy; download the text instead"));
  for (const format of Object.keys(ENDINGS) as DownloadFormat[]) {
    byId(format).hidden = !formats.includes(format);
    byId(format).onclick = () =>
      save(job, format).catch(({ message, mayPass }: Failure) => showProblem(job.source.name, message, mayPass));
  }
}
