import { describe, expect, it } from "vitest";
import { readTranscript } from "../src/speech.js";
import { jsonLog, textIn, timed } from "./transcript-support.js";

const inMilliseconds = (word, start, end) => ({ text: word, start: start * 1000, end: end * 1000 });

/** Each service's message for a text that starts at a time, and is final or not. */
const SERVICES = {
  AssemblyAI: (text, from, isFinal) => ({
    type: "Turn",
    turn_order: from,
    end_of_turn: isFinal,
    turn_is_formatted: isFinal,
    transcript: text,
    words: timed(text, from, inMilliseconds),
  }),
  Deepgram: (transcript, from, is_final) => ({
    type: "Results",
    is_final,
    channel: { alternatives: [{ transcript, words: timed(transcript, from) }] },
  }),
  "Deepgram Flux": (transcript, from, isFinal) => ({
    type: "TurnInfo",
    event: isFinal ? "EndOfTurn" : "EagerEndOfTurn",
    audio_window_start: from,
    audio_window_end: from + 1,
    transcript,
    words: transcript.split(" ").map((word) => ({ word })),
  }),
  Speechmatics: (transcript, from, isFinal) => ({
    message: isFinal ? "AddTranscript" : "AddPartialTranscript",
    metadata: { transcript },
    results: timed(transcript, from, (content, start_time, end_time) => ({
      type: "word",
      start_time,
      end_time,
      alternatives: [{ content }],
    })),
  }),
  Google: (transcript, from, isFinal) => ({
    results: [
      {
        isFinal,
        alternatives: [
          {
            transcript,
            words: timed(transcript, from, (word, start, end) => ({
              word,
              startOffset: `${start}s`,
              endOffset: `${end}s`,
            })),
          },
        ],
      },
    ],
  }),
  Amazon: (Transcript, from, isFinal) => ({
    TranscriptEvent: {
      Transcript: {
        Results: [
          {
            IsPartial: !isFinal,
            Alternatives: [
              {
                Transcript,
                Items: timed(Transcript, from, (Content, StartTime, EndTime) => ({ Content, StartTime, EndTime })),
              },
            ],
          },
        ],
      },
    },
  }),
  "Rev.ai": (text, from, isFinal) => ({
    type: isFinal ? "final" : "partial",
    elements: timed(text, from, (value, ts, end_ts) => ({ type: "text", value, ts, end_ts })),
  }),
  ElevenLabs: (text, from, isFinal) =>
    isFinal
      ? { message_type: "committed_transcript_with_timestamps", text, words: timed(text, from) }
      : { message_type: "partial_transcript", text },
  Azure: (text, from, isFinal) => ({
    Offset: from * 1e7,
    Duration: 1e7,
    ...(isFinal ? { RecognitionStatus: "Success", DisplayText: text } : { Text: text }),
  }),
};

const NOTICES = [
  { type: "Heartbeat", received: 12 },
  { message: "Warning", type: "idle_timeout", reason: "No audio came for a while." },
  { type: "SpeechStarted", channel: [0, 1], timestamp: 0.2 },
  { speechEventType: "SPEECH_ACTIVITY_END" },
  { type: "a_type_of_next_year", text: "This notice is no speech." },
  {},
];

describe.each(Object.entries(SERVICES))("a log of %s", (_, message) => {
  const spoken = [
    message("Lift a", 1, false),
    message("Lift anchor.", 1, true),
    message("Lift", 3, false),
    message("Lift anchor.", 3, true),
  ];

  it("gives the final words, whatever other messages stand among them", () => {
    const { words } = readTranscript(jsonLog(...spoken));
    expect(words).toMatchObject([
      { word: "Lift", start: 1 },
      { word: "anchor." },
      { word: "Lift", start: 3 },
      { word: "anchor." },
    ]);
    const mixed = [...NOTICES, ...spoken.flatMap((own) => [own, ...NOTICES])];
    expect(readTranscript(jsonLog(...mixed)).words).toEqual(words);
    expect(readTranscript(JSON.stringify(mixed)).words).toEqual(words);
  });

  it("is refused if it ends before its first final result", () => {
    expect(() => readTranscript(jsonLog(NOTICES[0], spoken[0]))).toThrow(/none in a final result/);
  });
});

it("reads an event stream's text once", () => {
  const events = [
    { type: "transcript.text.delta", delta: "Lift an" },
    { type: "transcript.text.delta", delta: "chor." },
    { type: "transcript.text.done", text: "Lift anchor." },
  ];
  expect(textIn(`${events.map((own) => `data: ${JSON.stringify(own)}\n\n`).join("")}data: [DONE]\n`)).toBe(
    "Lift anchor.",
  );
});

it("reports a session that failed before any word", () => {
  expect(() =>
    readTranscript(jsonLog({ message: "RecognitionStarted" }, { message: "Error", reason: "no quota" })),
  ).toThrow(/no quota/);
});

it("reads a stream once whose last event has the text again, however the SDK wraps it", () => {
  const events = [
    { type: "transcription.segment", text: "Lift anchor.", start: 1, end: 2, speaker_id: "A" },
    { type: "transcription.done", text: "Lift anchor.", segments: [] },
  ];
  for (const log of [events, events.map((data) => ({ event: data.type, data }))])
    expect(readTranscript(jsonLog(...log)).words).toMatchObject([{ word: "Lift", start: 1, speaker: "A" }, { end: 2 }]);
});

it("reads the final tokens alone, where each says whether it is", () => {
  const message = (...tokens) => ({
    tokens: tokens.map((text) => ({ text: text.replace("?", ""), is_final: !text.endsWith("?") })),
  });
  expect(
    textIn(jsonLog(message("Left?"), message("Lift", " an", "ger?"), message(), message("chor", ".", "<end>"))),
  ).toBe("Lift anchor.");
});

it("takes Google's results without a flag for interim, if others have one", () => {
  const result = (transcript, isFinal?) => ({ results: [{ alternatives: [{ transcript }], isFinal }] });
  expect(textIn(jsonLog(result("left"), result("Lift anchor.", true)))).toBe("Lift anchor.");
  expect(textIn(jsonLog(result("Left."), result("Right.")))).toBe("Left. Right.");
});
