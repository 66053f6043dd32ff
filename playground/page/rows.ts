// One page of sentences, chunks or pieces to say.

import { percent } from "../../src/explain/verdict.js";
import type { Gap, Page, ShownRow } from "../protocol.js";
import { counted, inFigures } from "../words.js";
import { byId, element, withLabel } from "./dom.js";
import { clearReasons, type PlacedGap, showReasons } from "./reasons.js";

/** Where no probability decided, a gap's button names what did. */
const CAUSE_LABELS: Readonly<Record<string, string>> = {
  layout: "¶",
  link: "link",
  code: "code",
  speaker: "speaker",
  caption: "caption",
  end: "end",
};

const labelOf = ({ cause, probability }: Gap): string =>
  CAUSE_LABELS[cause] ?? (probability < 0.005 ? "<1%" : probability >= 0.995 ? ">99%" : percent(probability));

/** So many characters before a gap name it to a screen reader. */
const NAMED_LENGTH = 30;

let gaps: PlacedGap[] = [];
const buttons = new Map<PlacedGap, HTMLButtonElement>();
/** The gap that the user chose, which stays chosen as the threshold moves. */
let chosenId: number | undefined;

function choose(gap: PlacedGap, isByUser: boolean): void {
  for (const [own, button] of buttons) button.ariaPressed = `${own === gap}`;
  showReasons(gap, gaps, (neighbour) => choose(neighbour, true));
  if (!isByUser) return;
  chosenId = gap.id;
  byId("reasons").classList.add("open");
  buttons.get(gap)?.scrollIntoView({ block: "nearest" });
}

function gapButton(gap: PlacedGap): HTMLButtonElement {
  const button = withLabel(element("button", gap.cut ? "gap cut" : "gap"), labelOf(gap));
  const before = gap.row.text.slice(Math.max(0, gap.offset - NAMED_LENGTH), gap.offset);
  button.ariaLabel = button.title = `After “${before.split(/\s/).at(-1)}”. ${gap.verdict}. Show why`;
  button.onclick = () => choose(gap, true);
  buttons.set(gap, button);
  return button;
}

function itemOf(row: ShownRow, number: number, own: readonly PlacedGap[]): HTMLLIElement {
  const text = element("span", "text");
  let from = 0;
  for (const gap of own.filter(({ hasButton }) => hasButton)) {
    text.append(row.text.slice(from, gap.offset), gapButton(gap));
    from = gap.offset;
  }
  text.append(row.text.slice(from));
  const item = withLabel(element("li", ""), inFigures(number));
  const note = (label: string): HTMLElement => withLabel(element("span", "note"), label);
  if (row.note) item.append(note(row.note));
  item.append(text);
  if (row.omitted > 0)
    item.append(note(`… and ${counted(row.omitted, "more character")}, which Copy and Download have`));
  item.dir = row.direction;
  return item;
}

function showPager({ number, pageCount }: Pick<Page, "number" | "pageCount">): void {
  byId("pager").hidden = pageCount < 2;
  Object.assign(byId<HTMLInputElement>("page-number"), { max: `${pageCount}`, value: `${number + 1}` });
  byId("page-count").textContent = inFigures(pageCount);
  byId<HTMLButtonElement>("previous").disabled = number === 0;
  byId<HTMLButtonElement>("next").disabled = number === pageCount - 1;
}

export function showRows(page: Page): void {
  const byRow = page.rows.map((row) => (row.gaps ?? []).map((gap) => ({ ...gap, row })));
  gaps = byRow.flat();
  buttons.clear();
  const list = byId("rows");
  list.className = page.view;
  list.replaceChildren(...page.rows.map((row, k) => itemOf(row, page.firstRow + k + 1, byRow[k])));
  showPager(page);
  const doubt = ({ probability }: Gap): number => Math.abs(probability - page.threshold);
  const gap = gaps.find(({ id }) => id === chosenId) ?? [...buttons.keys()].sort((a, b) => doubt(a) - doubt(b))[0];
  if (gap) choose(gap, false);
  else clearReasons();
}

export function forgetChosenGap(): void {
  chosenId = undefined;
  byId("reasons").classList.remove("open");
}

export function clearRows(): void {
  byId("rows").replaceChildren();
  showPager({ number: 0, pageCount: 1 });
  forgetChosenGap();
  clearReasons();
}
