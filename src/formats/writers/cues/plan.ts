import { type SubtitleLanguage, subtitleLanguage } from "../../../language/subtitle-language.js";
import { runsOf } from "../../../lists.js";
import { showsAuthor } from "../../../speech/caption.js";
import { type SpeechSentence, writtenWords } from "../../../speech/segment.js";
import { nameOfSpeaker } from "../../../speech/spelling.js";
import { foldedForm } from "../../../speech/word-forms.js";
import { printable } from "../../controls.js";
import { isSubtitlersName } from "../../looks.js";
import { timedParts } from "../parts.js";
import { inTimeOrder, type TimedWord } from "../timeline.js";
import { byLayer, keptLines, partsWords, placeOf } from "./authored.js";
import { interleaved } from "./crosstalk.js";
import { Cutter } from "./cut.js";
import { type SubtitleFault, withFaultsTold } from "./faults.js";
import { withDashes } from "./lines.js";
import { CLEAR_GAP, type CueFormat, type Rules, resolveRules, type SubtitleOptions } from "./rules.js";
import { schedule, scheduleInTurn } from "./schedule.js";
import { type Cue, type Line, opensCue, startOf, type Token } from "./token.js";
import { tokensOf, withLabel } from "./tokens.js";

export interface PlanOptions extends SubtitleOptions {
  /** Sets the limits, and tells which words belong together. By default the script tells it, or else it is English. */
  readonly language?: string;
  /** Is called for each rule that a cue has to break. */
  readonly onFault?: (fault: SubtitleFault) => void;
}

const labelOf = ({ speaker }: Token): string => (speaker === undefined ? "" : `${printable(nameOfSpeaker(speaker))}:`);

/** Names each speaker where they take over. A name that a subtitler wrote is there already. */
const withNames = (tokens: readonly Token[], before?: Token): Token[] =>
  tokens.flatMap((token, i) =>
    token.speaker === undefined || token.speaker === (tokens[i - 1] ?? before)?.speaker || token.isLabel
      ? token
      : withLabel(token, { text: labelOf(token) }),
  );

/** Shows again the names that a file showed. Those not in capitals go in the format's field for speakers, if it has one. */
const withOwnNames = (tokens: readonly Token[], { hasSpeakerField }: CueFormat): Token[] =>
  tokens.flatMap((token) => {
    const { label, ...rest } = token.caption ?? {};
    if (!label) return token;
    return hasSpeakerField && !isSubtitlersName(label.text) ? { ...token, caption: rest } : withLabel(token, label);
  });

/** Whether two neighbours may share a cue. In a recogniser's file, an aside has one to itself. */
function mayShare(a: Token, b: Token, isAuthored: boolean): boolean {
  if (placeOf(a) !== placeOf(b)) return false;
  if (isAuthored) return !opensCue(b) || (partsWords(a, b) && Math.abs(b.start - a.end) < CLEAR_GAP);
  return a.caption?.aside === b.caption?.aside && !(b.caption?.aside && opensCue(b));
}

function inShownOrder(sentences: readonly Token[][], rules: Rules, isAuthored: boolean, hasNames: boolean): Token[] {
  const voiceOf = ({ voice }: Token): string => voice;
  const cues = (): Token[][] => runsOf(sentences.flat(), (_, next) => !opensCue(next));
  const roomFor = (token: Token): number => (hasNames ? rules.widthOf(`${labelOf(token)} `) : 0);
  return isAuthored
    ? cues()
        .sort((a, b) => a[0].start - b[0].start)
        .flat()
    : interleaved(inTimeOrder(sentences, voiceOf), rules, roomFor);
}

function* layOut(
  parts: Iterable<TimedWord[][]>,
  language: SubtitleLanguage,
  rules: Rules,
  { format, isAuthored, hasNames }: { format: CueFormat; isAuthored: boolean; hasNames: boolean },
): Generator<(readonly Line[])[]> {
  let lastWord: TimedWord | undefined;
  let lastShown: Token | undefined;
  for (const sentences of parts) {
    const tokenised = sentences.map((sentence, k) =>
      withOwnNames(tokensOf(sentence, language, sentences[k - 1]?.at(-1) ?? lastWord), format),
    );
    const shown = inShownOrder(tokenised, rules, isAuthored, hasNames);
    const blocks = runsOf(hasNames ? withNames(shown, lastShown) : shown, (a, b) => mayShare(a, b, isAuthored));
    [lastWord, lastShown] = [sentences.at(-1)?.at(-1), shown.at(-1)];
    yield blocks
      .flatMap((block, k) => {
        const kept = isAuthored || block[0].caption?.aside ? keptLines(block, rules) : undefined;
        return kept ? [kept] : new Cutter(block, rules, startOf(blocks[k + 1] ?? [])).cut();
      })
      .map((lines) => withDashes(lines, rules));
  }
}

/** Where the model has rewritten the marks, the author's cues no longer follow the sentences. */
const followsAuthor = (sentence: SpeechSentence): boolean =>
  sentence.words.some(showsAuthor) &&
  writtenWords(sentence).some(({ bare }, i) => !bare && showsAuthor(sentence.words[i]));

const hasPosition = ({ words }: SpeechSentence): boolean => words.some(({ caption }) => caption?.position);

/** Lays out and times the cues for sentences, on one clock. */
export function planCues(sentences: readonly SpeechSentence[], options: PlanOptions, format: CueFormat): Iterable<Cue> {
  const language = subtitleLanguage(options.language, sentences.map(({ text }) => text).join(""), foldedForm);
  const rules = resolveRules(options, language, format);
  const isAuthored = sentences.some(followsAuthor);
  const hasNames = options.speakerNames === true;
  const parts = layOut(timedParts(sentences), language, rules, { format, isAuthored, hasNames });
  const cues = sentences.some(hasPosition)
    ? byLayer([...parts].flat())
        .flatMap((layer) => schedule(layer, rules, isAuthored))
        .sort((a, b) => a.start - b.start)
    : scheduleInTurn(parts, rules, isAuthored);
  return options.onFault ? withFaultsTold(cues, rules, options.onFault) : cues;
}
