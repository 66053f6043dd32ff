import { expect, it } from "vitest";
import { readTranscript } from "../src/speech.js";

const json = (...values) => values.map((value) => JSON.stringify(value)).join("\n");
const timed = (text, shape = (word, start, end) => ({ word, start, end })) =>
  text.split(" ").map((word, i) => shape(word, i, i + 0.5));
const srt = (...cues) => cues.map((cue, i) => `${i + 1}\n00:00:0${i},000 --> 00:00:0${i},900\n${cue}\n\n`).join("");
const shown = (text) =>
  readTranscript(text)
    .words.map(({ word, speaker, channel }) =>
      [word, channel ?? speaker].filter((part) => part !== undefined).join("/"),
    )
    .join(" ");

const amazonWord = (content, start) => ({
  start_time: `${start}`,
  end_time: `${start + 1}`,
  alternatives: [{ content }],
});
const amazonMark = { alternatives: [{ content: "." }] };
const [left, right] = [
  [amazonWord("Yes", 0), amazonMark],
  [amazonWord("No", 5), amazonMark],
];
const sherpa = (tokens, is_final) => ({ tokens, timestamps: tokens.map((_, i) => i), is_final });
const deepgram = (channel, word, start) => ({
  channel_index: [channel, 2],
  channel: { alternatives: [{ words: [{ word, start, end: start + 0.4 }] }] },
});
const speechmatics = (content, attaches_to) => ({
  type: "word",
  start_time: 1,
  attaches_to,
  alternatives: [{ content }],
});
const googleWords = (text, speakerTag) => timed(text, (word, start) => ({ word, startTime: `${start}s`, speakerTag }));

it.each([
  [
    "marks that have no channel",
    json({
      results: {
        transcripts: [],
        items: [...left, ...right],
        channel_labels: { channels: [left, right].map((items, k) => ({ channel_label: `ch_${k}`, items })) },
      },
    }),
    "Yes./ch_0 No./ch_1",
  ],
  ["a number in pieces", json({ text: "Pay $2,400.75 now.", words: timed("Pay 2 400 75 now") }), "Pay $2,400.75 now."],
  [
    "speakers on segments, beside a list of words",
    json({
      text: "Tea? No thanks. Well.",
      words: timed("Tea No thanks Well"),
      segments: [
        { text: "Tea?", start: 0.1, end: 1.1, speaker: "A" },
        { text: "No thanks.", start: 1.1, end: 2.4, speaker: "B" },
        { text: "Well.", start: 3, end: 3.5, speaker: "A" },
      ],
    }),
    "Tea?/A No/B thanks./B Well./A",
  ],
  [
    "words of several characters",
    json({ text: "下雨了。回家吧！", words: timed("下雨 了 回家 吧") }),
    "下雨 了。 回家 吧！",
  ],
  [
    "spoken forms beside written ones",
    json({ text: "It is 42. Is it 7?", words: timed("it is forty two is it seven") }),
    "It is 42. Is it 7?",
  ],
  [
    "Latin letters timed one by one",
    json({ segments: [{ text: "用USB吧", words: timed("用 U S B 吧") }] }),
    "用 USB 吧",
  ],
  [
    "one token a segment",
    json({
      transcription: timed("_Mar lowe _can 't [BLANK_AUDIO]", (text, from) => ({
        text: text.replace(/^_/, " "),
        offsets: { from },
      })),
    }),
    "Marlowe can't",
  ],
  ["live results that grow", json(sherpa([" GO"], false), sherpa([" GO", "OD", " DAY"], true)), "GOOD DAY"],
  ["unfinished results of two recordings", json(sherpa([" A", " B"], false), sherpa([" C", " D"], false)), "A B C D"],
  [
    "Google's interim results",
    json(
      { results: [{ stability: 0.1, alternatives: [{ transcript: "good" }] }] },
      { results: [{ isFinal: true, alternatives: [{ transcript: "good day" }] }] },
    ),
    "good day",
  ],
  [
    "Google's diarized repeat in another case",
    json({
      results: [googleWords("Good day"), googleWords("good day", 1)].map((words) => ({ alternatives: [{ words }] })),
    }),
    "good/1 day/1",
  ],
  [
    "Speechmatics' partial results and sides of marks",
    json(
      { message: "AddPartialTranscript", results: [speechmatics("so")] },
      {
        message: "AddTranscript",
        results: [speechmatics("so"), speechmatics('"', "next"), speechmatics("be"), speechmatics('"', "previous")],
      },
    ),
    'so "be"',
  ],
  ["live channels", json(deepgram(0, "we", 3), deepgram(1, "mm", 0), deepgram(0, "left", 3.5)), "we/0 left/0 mm/1"],
  ["marks with no space after them", json({ key: "a", text: "Well,is it?No." }), "Well, is it? No."],
  ["results on lines that end in CR", 'LOG one\r{"partial": "a"}\r{"text": "ab"}\r{"text": "cd"}', "ab cd"],
  ["Python's NaN", '{"segments": [{"text": "Hi", "avg_logprob": NaN}]}', "Hi"],
  ["a silent recording", json({ duration: 3, text: "", words: [] }), ""],
  ["a label beside a word column", "label,start,word\nA,0,so\n", "so"],
  ["a quoted line break in a TSV", 'start\ttext\n0\t"one\ntwo"\n', "one two"],
  ["quotation marks as text in a TSV", 'start\tword\n0\t"so\n1\tbe"\n', '"so be"'],
  ["labels that are no names", srt("Step 1: Rinse.", "Warning: hot."), "Step 1: Rinse. Warning: hot."],
  ["a name on a second line", srt("IDA: Go.\nLEO: No.", "IDA: Yes."), "Go./IDA No./LEO Yes./IDA"],
  ["display names", srt("Guest (phone), room 2: Hi.", "host: Bye."), "Hi./Guest (phone), room 2 Bye./host"],
  ["a last cue that is empty but whole", srt("Hi.", "").trimEnd().concat("\n\n"), "Hi."],
  [
    "karaoke times that do not roll",
    "WEBVTT\n\n00:01.000 --> 00:02.000\n<c.a>No</c> <00:01.500>no\n\n00:02.000 --> 00:03.000\nNo no\n",
    "No no No no",
  ],
])("reads %s", (_, text, expected) => {
  expect(shown(text)).toBe(expected);
});

it("keeps an untimed word within its segment", () => {
  const segments = [
    { text: "Go", words: timed("Go") },
    { text: "12.", start: 20, end: 21, words: [{ word: "12." }] },
  ];
  expect(readTranscript(json({ segments })).words[1]).toEqual({ word: "12.", start: 20, end: 21, estimated: "both" });
});

it.each(["word,start\nso,1500\nbe,1900\nit,2400\n", json([{ text: "so", start: 1500, end: 1800 }])])(
  "knows milliseconds in %j",
  (text) => {
    expect(readTranscript(text).words[0].start).toBe(1.5);
  },
);

it.each([
  [`${srt("Hi.")}2\n`, /cut off/],
  [`${srt("Hi.")}2\n00:0`, /cut off/],
  ["WEBVTT\n\n00:01.000 --> 00:02.0", /cut off/],
  [json({ results: { "gs://a": { error: { message: "bad audio" } } } }), /job failed.*bad audio/],
  [
    'File type = "ooTextFile"\nObject class = "TextGrid"\n0 3 1 "IntervalTier" "words" 0 3 1 1 1e999 "Hi"',
    /out of range/,
  ],
  [json({ request_id: "1" }), /not finished/],
])("refuses %j", (text, message) => {
  expect(() => readTranscript(text)).toThrow(message);
});
