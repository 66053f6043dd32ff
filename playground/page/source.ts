// What the user types, pastes or opens.

import { type Failure, MAX_EDITABLE_LENGTH, type Preview } from "../protocol.js";
import { isRecording, listenTo } from "./audio.js";
import { resetSettings } from "./controls.js";
import { byId } from "./dom.js";
import { isWorking, stopWorker } from "./engine.js";
import { clearResults, type Subject, showsTranscript, workOn } from "./results.js";
import { forgetChosenGap } from "./rows.js";
import { showProblem, whileBusy } from "./status.js";

const input = byId<HTMLTextAreaElement>("input");
const encoding = byId<HTMLSelectElement>("encoding");

let lastId = 0;
let subject: Subject | undefined;
/** Whether the text came from one of the user's files. Its settings go when it does. */
let isFromFile = false;
/** Whether the user typed or pasted some of it, and so may have no other copy. */
let isTyped = false;

const NEEDS_TRANSCRIPT = "a recording needs a transcript, and this is written text";

function present(next: Subject, pageNumber?: number): Promise<void> {
  subject = next;
  byId("file-name").textContent = isFromFile ? next.source.name : "";
  byId("audio").hidden = !next.audio;
  byId("audio-name").textContent = next.audio?.name ?? "";
  return workOn(next, pageNumber);
}

function showPreview({ text, isWhole, direction }: Preview): void {
  if (input.value !== text) input.value = text;
  input.readOnly = !isWhole;
  input.dir = direction;
  byId("partial").hidden = isWhole;
}

/** The worker reads a file's own bytes, since a text box would change its line ends. */
function load(content: Blob, name: string, hint?: string): Promise<void> {
  if (isWorking()) stopWorker();
  clearResults();
  showPreview({ text: "", isWhole: true, direction: "auto" });
  [isFromFile, isTyped] = [content instanceof File, false];
  encoding.disabled = !isFromFile;
  return present({ source: { id: ++lastId, name, content }, onPreview: showPreview, hint }, 0);
}

export function loadText(text: string, name = ""): void {
  resetSettings();
  load(new Blob([text]), name);
}

async function addRecording(file: File): Promise<void> {
  const sourceId = subject?.source.id;
  const isCurrent = (): boolean => subject?.source.id === sourceId;
  try {
    const content = await whileBusy(() => listenTo(file));
    if (subject && isCurrent()) await present({ ...subject, audio: { id: ++lastId, name: file.name, content } });
  } catch (error) {
    if (isCurrent()) showProblem(file.name, (error as Failure).message);
  }
}

async function openFiles(files: readonly File[]): Promise<void> {
  const [recordings, others] = [files.filter(isRecording), files.filter((file) => !isRecording(file))];
  if (files.length === 0) return;
  if (recordings.length > 1 || others.length > 1)
    return showProblem("", "open one file at a time, or a transcript with its recording");
  const [[recording], [file]] = [recordings, others];
  if (!file && showsTranscript()) return addRecording(recording);
  if (!file && isTyped) return showProblem(recording.name, NEEDS_TRANSCRIPT);
  resetSettings();
  if (!file)
    return load(recording, recording.name, "a recording is used only with its transcript, so open both at once");
  await load(file, file.name);
  if (!recording || subject?.source.content !== file) return;
  if (showsTranscript()) await addRecording(recording);
  else if (byId("problem").hidden) showProblem(recording.name, NEEDS_TRANSCRIPT);
}

/** Typing over all of a text starts a new one, which owes nothing to the last one's name, recording or settings. */
function startAfresh(): void {
  if (isFromFile) resetSettings();
  [subject, isFromFile] = [undefined, false];
}

const isAllSelected = (): boolean => input.selectionStart === 0 && input.selectionEnd === input.value.length;

function takeTyped(): void {
  isTyped = input.value !== "";
  if (!isTyped) startAfresh();
  // What is typed is no longer in the file's encoding, nor zipped.
  Object.assign(encoding, { value: "", disabled: true });
  const source = {
    id: ++lastId,
    name: subject?.source.name.replace(/\.gz$/i, "") ?? "",
    content: new Blob([input.value]),
  };
  forgetChosenGap();
  const onPreview = ({ direction }: Preview): void => input.setAttribute("dir", direction);
  present({ source, audio: subject?.audio, onPreview });
}

function takePaste(event: ClipboardEvent): void {
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  if (!input.readOnly && pasted.length <= MAX_EDITABLE_LENGTH) return;
  event.preventDefault();
  const { value, selectionStart, selectionEnd, readOnly } = input;
  startAfresh();
  load(new Blob(readOnly ? [pasted] : [value.slice(0, selectionStart), pasted, value.slice(selectionEnd)]), "");
  isTyped = true;
}

export function setUpSource(): void {
  const picker = byId<HTMLInputElement>("file");
  input.onbeforeinput = () => {
    if (isAllSelected()) startAfresh();
  };
  input.oninput = takeTyped;
  input.onpaste = takePaste;
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    // Otherwise choosing the same file again would be no change.
    picker.value = "";
    openFiles(files);
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFiles([...event.dataTransfer.files]);
  };
  byId("clear").onclick = () => {
    loadText("");
    input.focus();
  };
  byId("remove-audio").onclick = () => subject && present({ ...subject, audio: undefined });
}
