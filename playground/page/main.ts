import type { View } from "../protocol.js";
import { chooseView, setUpControls } from "./controls.js";
import { byId } from "./dom.js";
import { stopWorker } from "./engine.js";
import { refresh, setUpPager } from "./results.js";
import { forgetChosenGap } from "./rows.js";
import { loadText, setUpSource } from "./source.js";

/** The build puts some files from examples/ here. */
declare const SAMPLES: readonly { id: string; name: string; view: View; text: string }[];

setUpControls((isNewList) => refresh(isNewList ? 0 : undefined));
setUpSource();
setUpPager();

for (const { id, name, view, text } of SAMPLES)
  byId(id).onclick = () => {
    chooseView(view);
    loadText(text, name);
  };

byId("retry").onclick = () => {
  stopWorker();
  refresh();
};

function closeReasons(): void {
  document.querySelector<HTMLElement>('.gap[aria-pressed="true"]')?.focus();
  forgetChosenGap();
}
byId("close-reasons").onclick = closeReasons;
document.onkeydown = ({ key }) => {
  if (key === "Escape" && byId("close-reasons").checkVisibility()) closeReasons();
};

byId("sample-text").click();
