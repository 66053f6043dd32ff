// One utterance in every format: "Hi there." from 1 s to 2.5 s, by one speaker where the format has any.

const SPOKEN = [
  ["Hi", 1, 1.5],
  ["there.", 2, 2.5],
] as const;
const each = (shape) => SPOKEN.map(([word, start, end]) => shape(word, start, end));
const text = "Hi there.";
const json = (value) => JSON.stringify(value, null, 1);
const plain = each((word, start, end) => ({ word, start, end }));
const googleResult = (words) => ({ alternatives: [{ transcript: text, words }] });
const amazonWord = (content, start, end) => ({
  type: "pronunciation",
  start_time: `${start}`,
  end_time: `${end}`,
  alternatives: [{ content }],
});
const mark = (content, at, to = at) => ({ start_time: at, end_time: to, alternatives: [{ content, speaker: "S1" }] });

/** Each is a name, a file's text, and what to expect of it beside the words. */
export const SAMPLES: [string, string, { speaker?: string | number; language?: string; ends?: false }?][] = [
  [
    "whisper",
    json({
      language: "en",
      segments: [
        {
          text,
          start: 0,
          end: 3,
          words: [
            { word: " Hi", start: 1, end: 1.5 },
            { word: " the", start: 2, end: 2.2 },
            { word: "re.", start: 2.2, end: 2.5 },
          ],
        },
      ],
    }),
    { language: "en" },
  ],
  ["whisper", json({ segments: [{ text, start: 1, end: 2.5, words: null, speaker: "A" }] }), { speaker: "A" }],
  ["whisper", json([{ text, start: 1, end: 2.5, words: plain }])],
  [
    "whisper-api",
    json({
      language: "english",
      text,
      words: each((word, start, end) => ({ word: word.replace(".", ""), start, end })),
    }),
    { language: "en" },
  ],
  [
    "whisper.cpp",
    json({
      transcription: [
        {
          text,
          offsets: { from: 0, to: 3000 },
          tokens: [
            ["[_BEG_]", 0, 0],
            [" Hi", 1000, 1500],
            [" there", 2000, 2500],
            [".", 2500, 3000],
          ].map(([own, from, to]) => ({ text: own, offsets: { from, to } })),
        },
      ],
    }),
  ],
  ["hugging-face", json({ text, chunks: each((word, start, end) => ({ text: ` ${word}`, timestamp: [start, end] })) })],
  ["vosk", `LOG (VoskAPI) loading\n${json({ partial: "hi" })}${json({ result: plain, text })}\n${json({ text: "" })}`],
  ["vosk", json([{ alternatives: [{ confidence: 200, result: plain, text }] }])],
  ["vosk", json({ monologues: [{ terms: each((word, start, end) => ({ text: word, start, end })) }] })],
  [
    "deepgram",
    json({
      results: {
        channels: [
          {
            alternatives: [
              { words: each((word, start, end) => ({ word: "x", punctuated_word: word, start, end, speaker: 0 })) },
            ],
          },
        ],
      },
    }),
    { speaker: 0 },
  ],
  [
    "deepgram",
    [false, true]
      .map((is_final) => json({ type: "Results", is_final, channel: { alternatives: [{ words: plain }] } }))
      .join("\n"),
  ],
  [
    "assemblyai",
    json({
      status: "completed",
      error: null,
      language_code: "en_us",
      words: each((word, start, end) => ({ text: word, start: start * 1000, end: end * 1000, speaker: null })),
    }),
    { language: "en" },
  ],
  [
    "amazon",
    json({
      results: {
        transcripts: [],
        items: [amazonWord("Hi", 1, 1.5), amazonWord("there", 2, 2.5), { alternatives: [{ content: "." }] }],
        speaker_labels: {
          segments: [{ items: each((_, start) => ({ start_time: `${start}`, speaker_label: "spk_0" })) }],
        },
      },
    }),
    { speaker: "spk_0" },
  ],
  [
    "google",
    json({
      response: {
        results: [0, 1].map((speakerTag) =>
          googleResult(
            each((word, start, end) => ({
              word,
              startTime: `${start}s`,
              endTime: { seconds: `${end - 0.5}`, nanos: 5e8 },
              speakerTag,
            })),
          ),
        ),
      },
    }),
    { speaker: 1 },
  ],
  [
    "google",
    json({
      results: {
        "gs://a": {
          inline_result: {
            transcript: {
              results: [
                googleResult(each((word, start, end) => ({ word, start_offset: `${start}s`, end_offset: `${end}s` }))),
              ],
            },
          },
        },
      },
    }),
  ],
  [
    "azure",
    json({
      recognizedPhrases: [
        {
          speaker: 2,
          nBest: [
            {
              display: text,
              words: each((word, start) => ({
                word: word.replace(".", ""),
                offset: `PT${start}S`,
                duration: "PT0.5S",
              })),
            },
          ],
        },
      ],
    }),
    { speaker: 2 },
  ],
  [
    "azure",
    json({
      combinedPhrases: [],
      phrases: [
        {
          text,
          words: each((word, start) => ({ text: word, offsetMilliseconds: start * 1000, durationMilliseconds: 500 })),
        },
      ],
    }),
  ],
  [
    "azure",
    json([{ RecognitionStatus: "Success", Offset: 1e7, Duration: 1.5e7, NBest: [{ Display: text, Words: null }] }]),
  ],
  [
    "speechmatics",
    json({
      results: [
        { type: "word", ...mark("Hi", 1, 1.5) },
        { type: "entity", ...mark("x", 2, 2.5), written_form: [mark("there", 2, 2.5)] },
        { type: "punctuation", ...mark(".", 2.5) },
      ],
    }),
    { speaker: "S1" },
  ],
  [
    "rev.ai",
    json({
      monologues: [
        {
          speaker: 0,
          elements: [["Hi", 1, 1.5], [" "], ["there", 2, 2.5], ["."]].map(([value, ts, end_ts]) => ({
            type: ts ? "text" : "punct",
            value,
            ts,
            end_ts,
          })),
        },
      ],
    }),
    { speaker: 0 },
  ],
  [
    "elevenlabs",
    json({
      language_code: "eng",
      words: [
        ...each((word, start, end) => ({ type: "word", text: word, start, end })),
        { type: "audio_event", text: "(laughs)", start: null },
      ],
    }),
    { language: "en" },
  ],
  ["funasr", json([{ key: "a", text, timestamp: "[[1000,1500],[2000,2500]]" }])],
  [
    "sherpa-onnx",
    `Started\n${JSON.stringify({ text, tokens: ["Hi", "the@@", "re", "."], timestamps: "[1, 2, 2.2, 2.4]" })}\nDone`,
    { ends: false },
  ],
  [
    "youtube-json3",
    json({
      events: [
        { tStartMs: 0 },
        {
          tStartMs: 1000,
          dDurationMs: 9000,
          segs: [{ utf8: ">> Hi" }, { utf8: " there.", tOffsetMs: 1000 }, { utf8: "[Music]" }],
        },
      ],
    }),
    { ends: false },
  ],
  [
    "youtube-transcript-api",
    json([
      { text, start: 1, duration: 5 },
      { text: "[Music]", start: 2.5, duration: 1 },
    ]),
  ],
  [
    "vtt",
    "WEBVTT\n\n00:01.000 --> 00:02.500\n \nHi<00:00:02.000><c> there.</c>\n\n00:02.500 --> 00:02.510\nHi there.\n \n",
  ],
  [
    "vtt",
    "WEBVTT\n\nNOTE not speech\n\nid/1\n00:01.000 --> 00:02.500 align:start\n<v R&amp;D>Hi\n<i>there.</i>\n",
    { speaker: "R&D" },
  ],
  ["srt", "1\n00:00:01,000 --> 00:00:02,500\n[SPEAKER_01]: <b>Hi</b> there.\n", { speaker: "SPEAKER_01" }],
  ["ctm", ";; comment\ncall A 1.0 0.5 Hi 0.9\ncall A 2.0 0.5 there.\n", { speaker: "call:A" }],
  [
    "rttm",
    "SPEAKER f 1 1 2 <NA> <NA> ann <NA>\nLEXEME f 1 1 0.5 Hi lex ann <NA>\nLEXEME f 1 2 0.5 there. lex ann <NA>\n",
    { speaker: "ann" },
  ],
  [
    "textgrid",
    'File type = "ooTextFile"\nObject class = "TextGrid"\n0 3 <exists> 2\n"TextTier" "tones" 0 3 1 1 "H"\n"IntervalTier" "words" 0 3 3\n1 1.5 "Hi"\n1.5 2 ""\n2 2.5 "there."\n',
  ],
  ["csv", 'word,start,end\nHi,1,1.5\n"there.",2,2.5\n'],
  ["csv", "Interview 4\n\nStart (s);End (s);WORD;Speaker\n1;1,5;Hi;Ann\n;;;\n2;2,5;there.;Ann\n", { speaker: "Ann" }],
  ["csv", "start\tend\ttext\n1000\t2500\tHi there.\n"],
  ["words", json(SPOKEN)],
  ["sbv", "0:00:01.000,0:00:02.500\nHi\nthere.\n"],
  ["lrc", "[ti:Tape 4]\n[offset:+500]\n[00:01.50]Hi there.\n[00:03.00]\n"],
  [
    "ass",
    "[Script Info]\nTitle: Tape 4\n\n[Events]\nFormat: Marked, Start, End, Style, Name, Text\nComment: Marked=0,0:00:00.00,0:00:01.00,Default,,Check this.\nDialogue: Marked=0,0:00:01.00,0:00:02.50,Default,Ann,{\\i1}Hi{a note}\\Nthere.\n",
    { speaker: "Ann" },
  ],
  [
    "ttml",
    '<?xml version="1.0"?>\n<tt xmlns="http://www.w3.org/ns/ttml" xml:lang="en" ttp:frameRate="24">\n<head><ttm:title>Tape 4</ttm:title></head>\n<body><div begin="500ms">\n<p begin="00:00:00:12" dur="1.5s">\n  <span tts:fontStyle="italic">Hi</span><br/>there.\n</p></div></body></tt>\n',
    { language: "en" },
  ],
  ["whisper-console", "Detected language: English\n[00:01.000 --> 00:02.500]  Hi there.\n", { language: "en" }],
  [
    "whisper-console",
    "whisper_init_state: loading\n\n[00:00:01.000 --> 00:00:02.500]   Hi there.\n\nwhisper_print_timings: total time = 9 ms\n",
  ],
];
