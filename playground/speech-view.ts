import { bySentence, explainSpeech, type SpeechDecision } from "../src/explain/speech.js";
import { writeTranscript } from "../src/formats/writers/write.js";
import type { SpeechOptions } from "../src/speech/segment.js";
import { givenText, spaceBetween } from "../src/speech/spelling.js";
import type { Word } from "../src/speech/words.js";
import { byId, element, gapButton, MAX_SHOWN, percent } from "./dom.js";

const PIXELS_A_SECOND = 110;

function describe({ word, probability, votes }: SpeechDecision): string {
  return `${percent(probability)} after “${word}”. ${votes.map((vote) => `${vote.learner}: ${percent(vote.probability)}, entropy weight ${vote.weight.toFixed(2)}`).join("; ")}`;
}

/** A word as wide as it is long, under its votes, and the pause after it. */
function moment(decision: SpeechDecision, { start = 0, end = 0 }: Word): HTMLElement[] {
  const votes = decision.votes.map(({ probability, weight }) => {
    const vote = element("div", "vote");
    Object.assign(vote.style, { height: percent(probability), width: `${2 + 20 * weight}px` });
    return vote;
  });
  const word = element(
    "div",
    "moment",
    element("div", "votes", ...votes),
    element("div", decision.cut ? "word cut" : "word", decision.word),
  );
  word.style.minWidth = `${Math.min(3, end - start) * PIXELS_A_SECOND}px`;
  word.title = describe(decision);
  const seconds = decision.pause ?? 0;
  const pause = element("div", "pause", seconds >= 0.3 ? `${seconds.toFixed(1)} s` : "");
  pause.style.width = `${Math.min(2, seconds) * PIXELS_A_SECOND}px`;
  return [word, pause];
}

function download(name: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(element("a", ""), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Returns the number of sentences. */
export function showSpeech(words: readonly Word[], options: SpeechOptions): number {
  const { sentences, decisions: allDecisions } = explainSpeech(words, options);
  const explained = bySentence(allDecisions).slice(0, MAX_SHOWN);
  const timeline = element("div", "timeline");
  const caption = element("p", "");
  const items = explained.map((decisions, k) => {
    const { start, speaker } = sentences[k];
    const item = element(
      "li",
      "",
      element("time", "", [start === undefined ? "" : `${start.toFixed(1)} s`, speaker ?? ""].join(" ")),
    );
    const spelled = sentences[k].words.map((word) => ({ word, text: givenText(word) }));
    decisions.forEach((decision, i) => {
      const [word, pause] = moment(decision, sentences[k].words[i]);
      timeline.append(word, pause);
      item.append(i === 0 ? "" : spaceBetween(spelled[i - 1], spelled[i]), spelled[i].text);
      if (decision.probability < 0.1 && !decision.cut) return;
      item.append(
        gapButton(decision.probability, decision.cut, () => {
          caption.textContent = describe(decision);
          word.scrollIntoView({ inline: "center", block: "nearest" });
        }),
      );
    });
    return item;
  });
  const keys = explained[0]?.[0].votes.map(({ learner }) => element("span", "key", learner)) ?? [];
  byId("sentences").replaceChildren(...items);
  byId("reasons-title").textContent =
    "Timeline: a bar’s height is a classifier’s vote for an end, and its width that vote’s entropy weight.";
  byId("why").replaceChildren(element("p", "", ...keys), timeline, caption);
  byId("downloads").hidden = sentences[0]?.start === undefined;
  for (const format of ["srt", "vtt"] as const)
    byId(format).onclick = () =>
      download(`subtitles.${format}`, writeTranscript(sentences, { format, language: options.language }));
  return sentences.length;
}
