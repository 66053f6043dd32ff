import * as v from "valibot";
import { badInput } from "../../errors.js";
import { KATAKANA, LONG_VOWEL_MARK } from "../../language/scripts.js";
import { pieces } from "./conventions.js";
import { type Entry, isWord, type Labels, labelled, lettersOf, type Reading, textOf, UNKNOWN_GAP } from "./entries.js";
import { fieldOf, hasAny } from "./keys.js";
import { wordsIn, wordsOfList } from "./pieces.js";
import { arrayOf, fields, flag, jsonFormat, label, list, maybe, optionalText, seconds, text, time } from "./shape.js";
import { phrase } from "./tokens.js";

const duration = maybe(
  v.union([
    seconds,
    v.pipe(
      fields({ seconds, nanos: time(1e9) }),
      v.transform((parts) => (parts.seconds ?? 0) + (parts.nanos ?? 0)),
    ),
  ]),
);
const words = list({
  word: text,
  startTime: duration,
  endTime: duration,
  startOffset: duration,
  endOffset: duration,
  speakerTag: label,
  speakerLabel: label,
});
const result = fields({
  // IBM Watson's replies have this shape too, with `timestamps` and `final`.
  alternatives: list({ transcript: v.nullish(text, ""), words, timestamps: pieces }),
  languageCode: optionalText,
  channelTag: label,
  stability: maybe(v.number()),
  isFinal: flag,
  final: flag,
  resultEndTime: duration,
  resultEndOffset: duration,
});
type Result = v.InferOutput<typeof result>;
const transcript = maybe(fields({ results: arrayOf(result) }));
const batch = v.record(
  text,
  fields({ transcript, inlineResult: maybe(fields({ transcript })), error: maybe(fields({ message: optionalText })) }),
);
const results = v.lazy((value) => (Array.isArray(value) ? v.array(result) : batch));

/** A Japanese word comes with its readings, after a bar. */
const READINGS = new RegExp(`(?<=.)\\|[${KATAKANA}${LONG_VOWEL_MARK},]{1,200}$`, "u");

function piecesOf({ alternatives: [best] }: Result): Entry[] {
  if (!best?.words.length) return best?.timestamps ?? [];
  return best.words.map((own) => {
    const end = own.endTime ?? own.endOffset;
    // A time of zero is left out.
    return {
      word: own.word.replace(READINGS, ""),
      start: own.startTime ?? own.startOffset ?? (end === undefined ? undefined : 0),
      end,
      speaker: own.speakerLabel || own.speakerTag || undefined,
    };
  });
}

const textIn = ({ alternatives }: Result): string => alternatives[0]?.transcript ?? "";

/** With diarization, a live result lists all the words so far, though its text has only the new ones. */
function wordsOf(own: Result): Entry[] {
  const [written, listed] = [textIn(own), piecesOf(own)];
  if (listed.length === 0) return phrase(written, undefined, own.resultEndTime ?? own.resultEndOffset);
  let first = listed.length;
  let unmatched = lettersOf(written);
  while (first > 0 && unmatched && unmatched.endsWith(lettersOf(listed[first - 1].word)))
    unmatched = unmatched.slice(0, unmatched.length - lettersOf(listed[--first].word).length);
  if (unmatched || first === listed.length || !isWord(textOf(listed.slice(0, first)))) return wordsIn(written, listed);
  return [...wordsOfList(listed.slice(0, first)), ...wordsIn(written, listed.slice(first))];
}

/** With diarization, a reply's last result says everything again, now with speakers. */
function saysAllAgain(finals: readonly Result[]): boolean {
  const [last, first] = [finals[finals.length - 1], finals.find((own) => textIn(own) || piecesOf(own).length > 0)];
  if (!first || last === first || last.channelTag !== first.channelTag) return false;
  const [[again], [opening]] = [piecesOf(last), piecesOf(first)];
  return (
    again?.speaker !== undefined &&
    (opening?.start === undefined ? opening?.speaker === undefined : again.start === opening.start)
  );
}

function readResults(all: readonly Result[], recording?: string): Reading {
  // A live result that leaves out a false `isFinal` has a stability.
  const finals = all.filter(({ stability, isFinal, final = isFinal }) => final ?? !stability);
  const channels = new Set(all.flatMap(({ channelTag }) => channelTag || []));
  const labelsOf = ({ channelTag }: Result): Labels => ({
    recording,
    channel: channels.size > 1 || (channelTag && all.some(({ isFinal }) => isFinal)) ? `${channelTag}` : undefined,
  });
  const language = all[0]?.languageCode;
  if (!saysAllAgain(finals)) return { words: finals.flatMap((own) => labelled(wordsOf(own), labelsOf(own))), language };
  const last = finals[finals.length - 1];
  const written = finals.map(textIn).join(UNKNOWN_GAP);
  const listed = piecesOf(last);
  const isOfList = lettersOf(written) === lettersOf(textOf(listed));
  return { words: labelled(isOfList ? wordsIn(written, listed) : wordsOf(last), labelsOf(last)), language };
}

const isBatch = (value: unknown): boolean =>
  Object.values(fieldOf(value, "results") ?? {}).some((file) =>
    hasAny(file, "inlineResult transcript.results error.message"),
  );
const isReply = (value: unknown): boolean =>
  hasAny(value, "results.alternatives.transcript results.alternatives.words totalBilledTime speechEventType") ||
  isBatch(value);

export const google = jsonFormat(
  "google",
  (value) => isReply(value) || isReply(fieldOf(value, "response")),
  fields({ results: maybe(results), response: maybe(fields({ results: maybe(results) })) }),
  (reply) => {
    const found = reply.response?.results ?? reply.results ?? [];
    if (Array.isArray(found))
      return { ...readResults(found), saysFinal: found.some((own) => own.isFinal ?? own.final) };
    for (const [uri, { error }] of Object.entries(found)) {
      if (error?.message)
        throw badInput(
          `the recogniser's job failed for ${JSON.stringify(`${uri}: ${error.message}`.slice(0, 200))}; run it again`,
        );
    }
    const files = Object.entries(found).map(([uri, file], _, all) =>
      readResults((file.inlineResult ?? file).transcript?.results ?? [], all.length > 1 ? uri : undefined),
    );
    return { words: files.flatMap(({ words }) => words), language: files[0]?.language };
  },
);
