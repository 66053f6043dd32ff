// The settings above the text.

import type { Job, View } from "../protocol.js";
import { languageName } from "../words.js";
import { byId, element } from "./dom.js";

/** The build puts here the languages with a speech model, and the others that have a data file or abbreviations. */
declare const LANGUAGES: { readonly spoken: readonly string[]; readonly written: readonly string[] };

const slider = byId<HTMLInputElement>("threshold");
const maxLength = byId<HTMLInputElement>("max-length");
const chosenIn = (id: string): string | undefined => byId<HTMLSelectElement>(id).value || undefined;

/** The model's own thresholds hold until the slider is moved. */
let threshold: number | undefined;

export const currentSettings = (): Omit<Job, "source" | "audio"> => ({
  from: chosenIn("format"),
  encoding: chosenIn("encoding"),
  language: chosenIn("language"),
  threshold,
  view: (document.querySelector('[name="view"]:checked') as HTMLInputElement).value as View,
  maxLength: Number(maxLength.value !== "" && maxLength.validity.valid ? maxLength.value : maxLength.defaultValue),
  selfContained: byId<HTMLInputElement>("self-contained").checked,
});

export function showThreshold(used: number): void {
  slider.value = `${threshold ?? used}`;
  slider.ariaValueText = byId("threshold-value").textContent = `${Math.round(100 * (threshold ?? used))}%`;
  byId<HTMLButtonElement>("reset-threshold").disabled = threshold === undefined;
}

export function chooseView(view: View): void {
  byId<HTMLInputElement>(`view-${view}`).checked = true;
}

/** For a new file, since these settings described the last one. */
export function resetSettings(): void {
  byId<HTMLFormElement>("controls").reset();
  threshold = undefined;
}

function languageGroup(label: string, tags: readonly string[]): HTMLOptGroupElement {
  const options = tags.map((tag) => new Option(languageName(tag), tag)).sort((a, b) => a.text.localeCompare(b.text));
  return Object.assign(element("optgroup", "", ...options), { label });
}

/** `onChange` hears whether the change makes another list, which starts at its first page. */
export function setUpControls(onChange: (isNewList: boolean) => void): void {
  byId("language").append(
    languageGroup("Text and speech", LANGUAGES.spoken),
    languageGroup("Text, and speech by its timing alone", LANGUAGES.written),
  );
  byId("controls").onsubmit = (event) => event.preventDefault();
  byId("controls").oninput = ({ target }) => {
    if (target === slider) {
      threshold = slider.valueAsNumber;
      showThreshold(threshold);
    }
    onChange(target !== slider);
  };
  byId("reset-threshold").onclick = () => {
    threshold = undefined;
    onChange(false);
  };
  for (const id of ["views", "chunk-options"]) byId(id).oninput = () => onChange(true);
}
