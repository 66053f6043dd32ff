// Writes timed pieces, each `{ word, start, end }`, as recognisers and caption tools do.

const json = (value) => JSON.stringify(value);
const lines = (...values) => values.map(json).join("\n");
const textOf = (pieces) => pieces.map(({ word }) => word).join("");
const spanOf = (pieces) => ({ start: pieces[0].start, end: pieces.at(-1).end });
const ms = (seconds) => Math.round(seconds * 1000);
const clock = (seconds) => new Date(ms(seconds)).toISOString().slice(11, 23);
const centiseconds = (seconds) => clock(seconds).slice(0, -1);
/** Most services list words without their spaces and marks. */
const stripped = (pieces) =>
  pieces.map((own) => ({ ...own, word: own.word.replace(/^[\s\p{P}]+|[\s\p{P}]+$/gu, "") })).filter(({ word }) => word);

/** Gives each text a third of a second. */
export const timedPieces = (texts) => texts.map((word, i) => ({ word, start: 1 + i * 0.4, end: 1.3 + i * 0.4 }));

const eachCue = (write) => (pieces) => pieces.map(write).join("");
export const toSrt = eachCue(
  ({ word, start, end }, i) =>
    `${i + 1}\n${[start, end].map((time) => clock(time).replace(".", ",")).join(" --> ")}\n${word}\n\n`,
);
export const toVtt = (cues) =>
  `WEBVTT\n\n${eachCue(({ word, start, end }) => `${clock(start)} --> ${clock(end)}\n${word}\n\n`)(cues)}`;
export const toAss = (cues) =>
  `[Script Info]\nScriptType: v4.00+\n\n[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n${eachCue(
    ({ word, start, end, speaker = "" }) =>
      `Dialogue: 0,${centiseconds(start).slice(1)},${centiseconds(end).slice(1)},Default,${speaker},0,0,0,,${word}\n`,
  )(cues)}`;
export const toLrc = eachCue(({ word, start }) => `[${centiseconds(start).slice(3)}]${word}\n`);
export const toTtml = (cues) =>
  `<tt xmlns="http://www.w3.org/ns/ttml"><body><div>\n${eachCue(
    ({ word, start, end }) => `<p begin="${clock(start)}" end="${clock(end)}">${word}</p>\n`,
  )(cues)}</div></body></tt>`;
export const toSbv = eachCue(({ word, start, end }) => `${clock(start).slice(1)},${clock(end).slice(1)}\n${word}\n\n`);
const toConsole = eachCue(({ word, start, end }) => `[${clock(start)} --> ${clock(end)}]  ${word}\n`);
const toCsv = (rows) =>
  `start,end,text\n${eachCue(({ word, start, end }) => `${ms(start)},${ms(end)},"${word.replaceAll('"', '""')}"\n`)(rows)}`;
const oneCue = (write, mark) => (pieces) => write([{ ...spanOf(pieces), word: pieces.map(mark).join("") }]);

/** Formats with a whole text, and pieces that point into it. */
export const WITH_TEXT = {
  whisper: (words) => json({ text: textOf(words), segments: [{ ...spanOf(words), text: textOf(words), words }] }),
  WhisperX: (pieces) => json({ segments: [{ ...spanOf(pieces), text: textOf(pieces), words: stripped(pieces) }] }),
  "OpenAI's API": (pieces) => json({ text: textOf(pieces), duration: 60, words: stripped(pieces) }),
  "Hugging Face": (pieces) =>
    json({
      text: textOf(pieces),
      chunks: pieces.map(({ word, start, end }) => ({ text: word, timestamp: [start, end] })),
    }),
  "whisper.cpp": (pieces) => {
    const timed = ({ word, start, end }) => ({ text: word, offsets: { from: ms(start), to: ms(end) } });
    return json({
      transcription: [{ ...timed({ word: textOf(pieces), ...spanOf(pieces) }), tokens: pieces.map(timed) }],
    });
  },
  Deepgram: (pieces) =>
    json({ results: { channels: [{ alternatives: [{ transcript: textOf(pieces), words: stripped(pieces) }] }] } }),
  AssemblyAI: (pieces) =>
    json({
      status: "completed",
      text: textOf(pieces),
      words: stripped(pieces).map(({ word, start, end }) => ({ text: word, start: ms(start), end: ms(end) })),
    }),
  Amazon: (pieces) =>
    json({
      results: {
        transcripts: [{ transcript: textOf(pieces) }],
        items: stripped(pieces).map(({ word, start, end }) => ({
          start_time: `${start}`,
          end_time: `${end}`,
          alternatives: [{ content: word }],
        })),
      },
    }),
  Google: (pieces) => {
    const words = stripped(pieces).map(({ word, start, end }) => ({
      word,
      startTime: `${start}s`,
      endTime: `${end}s`,
    }));
    return json({ results: [{ alternatives: [{ transcript: textOf(pieces), words }] }] });
  },
  Azure: (pieces) => {
    const words = stripped(pieces).map(({ word, start }) => ({
      word,
      offsetInTicks: ms(start) * 1e4,
      durationInTicks: 3e6,
    }));
    return json({ recognizedPhrases: [{ nBest: [{ display: textOf(pieces), words }] }] });
  },
  Speechmatics: (pieces) =>
    lines(
      { message: "RecognitionStarted" },
      {
        message: "AddTranscript",
        metadata: { transcript: textOf(pieces) },
        results: stripped(pieces).map(({ word, start, end }) => ({
          type: "word",
          start_time: start,
          end_time: end,
          alternatives: [{ content: word }],
        })),
      },
    ),
  ElevenLabs: (pieces) =>
    json({ text: textOf(pieces), words: pieces.map(({ word, ...times }) => ({ type: "word", text: word, ...times })) }),
  Vosk: (pieces) => json({ result: stripped(pieces), text: textOf(pieces) }),
  "sherpa-onnx": (pieces) =>
    json({
      text: textOf(pieces),
      tokens: pieces.map(({ word }) => word),
      timestamps: pieces.map(({ start }) => start),
    }),
  FunASR: (pieces) =>
    json({
      text: textOf(pieces),
      timestamps: pieces.map(({ word, start, end }) => ({ token: word, start_time: start, end_time: end })),
    }),
  "OpenAI's deltas": (pieces) => lines(...pieces.map(({ word }) => ({ type: "transcript.text.delta", delta: word }))),
};

/** Formats with pieces alone, which bring their own spaces. */
export const OF_PIECES = {
  "a list of words": json,
  "a list of rows": (pieces) => json(pieces.map(({ word, start, end }) => [word, start, end])),
  "whisper.cpp's tokens as JSON": (pieces) =>
    json({
      transcription: pieces.map(({ word, start, end }) => ({ text: word, offsets: { from: ms(start), to: ms(end) } })),
    }),
  "whisper.cpp's tokens as SRT": toSrt,
  "whisper.cpp's tokens as WebVTT": toVtt,
  "whisper.cpp's tokens as CSV": toCsv,
  "whisper.cpp's tokens on the console": toConsole,
  "Rev.ai": (pieces) =>
    json({
      monologues: [
        { elements: pieces.map(({ word, start, end }) => ({ type: "text", value: word, ts: start, end_ts: end })) },
      ],
    }),
  "YouTube's JSON": (pieces) =>
    json({ events: [{ tStartMs: 0, segs: pieces.map(({ word, start }) => ({ utf8: word, tOffsetMs: ms(start) })) }] }),
  "WebVTT with word times": oneCue(toVtt, ({ word, start }) => `<${clock(start)}>${word}`),
  "ASS with karaoke times": oneCue(toAss, ({ word }) => `{\\k40}${word}`),
  "LRC with word times": oneCue(toLrc, ({ word, start }) => `<${centiseconds(start).slice(3)}>${word}`),
  "TTML with timed spans": oneCue(toTtml, ({ word, start }) => `<span begin="${ms(start - 1)}ms">${word}</span>`),
  "highlighted SRT": (pieces) =>
    toSrt(
      pieces.map((own) => ({
        ...own,
        word: pieces.map((other) => (other === own ? other.word.replace(/\S.*/, "<u>$&</u>") : other.word)).join(""),
      })),
    ),
};

/** Formats of phrases, which a tool trims. */
export const OF_PHRASES = {
  SRT: toSrt,
  WebVTT: toVtt,
  SBV: toSbv,
  LRC: toLrc,
  ASS: toAss,
  TTML: toTtml,
  CSV: toCsv,
  "Whisper's console": eachCue(
    ({ word, start, end }) => `[${clock(start).slice(3)} --> ${clock(end).slice(3)}] ${word}\n`,
  ),
  TSV: (rows) => `start\tend\ttext\n${eachCue(({ word, start, end }) => `${ms(start)}\t${ms(end)}\t${word}\n`)(rows)}`,
  segments: (phrases) => json({ segments: phrases.map(({ word, ...times }) => ({ text: word, ...times })) }),
  "youtube-transcript-api": (phrases) => json(phrases.map(({ word, start }) => ({ text: word, start, duration: 0.3 }))),
  TextGrid: (phrases) =>
    `File type = "ooTextFile"\nObject class = "TextGrid"\n0 99 <exists> 1\n"IntervalTier" "speech" 0 99 ${phrases.length}\n${eachCue(
      ({ word, start, end }) => `${start} ${end} "${word.replaceAll('"', '""')}"\n`,
    )(phrases)}`,
  CTM: eachCue(({ word, start }) =>
    word
      .split(" ")
      .map((own, i) => `talk A ${(start + i / 100).toFixed(2)} 0.01 ${own}\n`)
      .join(""),
  ),
};
