import { type Decision, explain } from "../src/explain/text.js";
import type { SegmentOptions } from "../src/text/options.js";
import { byId, element, gapButton, MAX_SHOWN, percent } from "./dom.js";

function showReasons(text: string, { offset, probability, contributions }: Decision): void {
  const largest = Math.abs(contributions[0]?.weight ?? 1);
  const rows = contributions.map(({ feature, weight }) => {
    const bar = element("div", weight < 0 ? "bar against" : "bar");
    bar.style.width = percent(Math.abs(weight) / largest);
    return element(
      "div",
      "weight",
      element("code", "", feature.replaceAll("+", " + ")),
      bar,
      `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`,
    );
  });
  const context = `…${text.slice(Math.max(0, offset - 30), offset)} ‖ ${text.slice(offset, offset + 30)}…`;
  byId("why").replaceChildren(
    element("p", "", element("strong", "", percent(probability)), ` that a sentence ends at  ${context}`),
    ...rows,
  );
}

/** Returns the number of sentences. */
export function showText(text: string, options: SegmentOptions): number {
  const { sentences, decisions } = explain(text, options);
  const buttons = new Map<Decision, HTMLButtonElement>();
  let next = 0;
  const items = sentences.slice(0, MAX_SHOWN).map(({ start, end }) => {
    const item = element("li", "");
    item.dir = "auto";
    let from = start;
    for (; decisions[next]?.offset <= end; next++) {
      const decision = decisions[next];
      // A plain space before a name is not worth a label, unless the model hesitated.
      if (decision.probability < 0.05 && !/[.?!]/.test(text[decision.offset - 1])) continue;
      const button = gapButton(decision.probability, decision.cut, () => showReasons(text, decision));
      buttons.set(decision, button);
      item.append(text.slice(from, decision.offset), button);
      from = decision.offset;
    }
    item.append(text.slice(from, end));
    return item;
  });
  byId("sentences").replaceChildren(...items);
  byId("reasons-title").textContent = "Why: the features that weighed most, in log-odds. Choose any gap above.";
  byId("why").replaceChildren();
  [...buttons].sort(([a], [b]) => Math.abs(a.probability - 0.5) - Math.abs(b.probability - 0.5))[0]?.[1].click();
  return sentences.length;
}
