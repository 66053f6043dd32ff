// Why one gap was or was not cut.

import { type Reason, signed } from "../../src/explain/verdict.js";
import type { Gap, ShownRow } from "../protocol.js";
import { byId, element } from "./dom.js";
import { timelineOf } from "./timeline.js";

export interface PlacedGap extends Gap {
  readonly row: ShownRow;
}

/** The characters before a gap that are shown with its verdict. */
const CONTEXT = 40;

/** A quoted word keeps its own direction, and leaves the order of the English around it alone. */
const withIsolatedQuotes = (text: string): (Node | string)[] =>
  text.split(/(?<=“)([^“”]+)(?=”)/).map((part, k) => (k % 2 === 1 ? element("bdi", "", part) : part));

function reasonRow({ text, weight }: Reason, heaviest: number): HTMLElement {
  const bar = element("div", weight < 0 ? "bar against" : "bar");
  bar.style.width = `${(100 * Math.abs(weight)) / heaviest}%`;
  return element(
    "li",
    "",
    element("span", "", ...withIsolatedQuotes(text)),
    bar,
    element("span", "weight", signed(weight)),
  );
}

function weighing(reasons: readonly Reason[]): HTMLElement[] {
  if (reasons.length === 0) return [element("p", "aside", "This is a rule, so no probability decided it.")];
  const heaviest = Math.max(...reasons.map(({ weight }) => Math.abs(weight)));
  const total = reasons.reduce((sum, { weight }) => sum + weight, 0);
  return [
    element("ul", "reasons", ...reasons.map((reason) => reasonRow(reason, heaviest))),
    element(
      "p",
      "aside",
      `Plus is for a cut, and minus against. These log-odds add up to ${signed(total)}, and 0 is an even chance.`,
    ),
  ];
}

/** `gaps` are all on the page, and `onChoose` hears of a click on the timeline. */
export function showReasons(gap: PlacedGap, gaps: readonly PlacedGap[], onChoose: (gap: PlacedGap) => void): void {
  const { row, offset } = gap;
  const before = row.text.slice(Math.max(0, offset - CONTEXT), offset);
  const place = element("bdi", "", offset > CONTEXT ? `…${before.replace(/^\S*\s/, "")}` : before);
  place.dir = row.direction;
  byId("verdict").replaceChildren(element("span", "aside", "After “", place, "”"), element("strong", "", gap.verdict));
  const hadFocus = byId("why").contains(document.activeElement);
  byId("why").replaceChildren(...weighing(gap.reasons), ...(gap.moment ? timelineOf(gap, gaps, onChoose) : []));
  const chosen = byId("why").querySelector<HTMLElement>('[aria-pressed="true"]');
  if (hadFocus) chosen?.focus({ preventScroll: true });
  // The sheet on a phone has no size until it has been opened.
  requestAnimationFrame(() => centre(chosen));
}

function centre(moment: HTMLElement | null): void {
  const timeline = moment?.parentElement;
  if (!moment || !timeline) return;
  const [own, outer] = [moment, timeline].map((part) => part.getBoundingClientRect());
  timeline.scrollLeft += own.left + own.width / 2 - (outer.left + outer.width / 2);
}

export function clearReasons(): void {
  byId("verdict").replaceChildren();
  byId("why").replaceChildren();
}
