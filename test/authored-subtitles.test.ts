import { expect, it } from "vitest";
import { loadSpeechModel, readTranscript, segmentSpeech, writeTranscript } from "../src/speech.js";
import { cuesOf } from "./subtitle-support.js";
import { toAss, toSrt, toVtt } from "./transcript-writers.js";

const model = await loadSpeechModel("en");
const sentencesOf = (file, options = {}) => segmentSpeech(readTranscript(file).words, { model, ...options });
const textsOf = (file, options?) => sentencesOf(file, options).map(({ text }) => text);
const convert = (file, format = "srt", options = {}) => writeTranscript(sentencesOf(file), { format, ...options });
const shownIn = (file) => cuesOf(file).map(({ lines }) => lines.join("\n"));
/** Each text for four seconds, with a second between. */
const spaced = (...texts) => texts.map((word, i) => ({ word, start: 1 + 5 * i, end: 5 + 5 * i }));
const touching = (...texts) => spaced(...texts).map((cue) => ({ ...cue, end: cue.end + 1 }));

const FILM = [
  "{\\an8}TRIESTE, 1954",
  "<i>Nobody slept that night.</i>\n<i>Not even the dog.</i>",
  '- Have you read "<i>Zeno</i>"?\n- Twice. It is <b>very</b> good.',
  "[gulls crying]",
  "If the wind holds",
  "we can be there by six,\nor so.",
  "<i>♪ Under the old oak tree</i>\n<i>we made a promise ♪</i>",
  "-(sighs)\n-20 lire?",
  '<font color="#ffff00">Keep the change.</font> [laughs]',
];

it.each(["srt", "vtt", "ass", "ttml"])("leaves a person's subtitles as they were, by way of %s", (format) => {
  const file = toSrt(spaced(...FILM));
  expect(cuesOf(convert(convert(file, format)))).toEqual(cuesOf(file));
});

it("cuts sentences at a speaker's dash and round what is not spoken", () => {
  expect(textsOf(toSrt(spaced(...FILM)))).toEqual([
    "TRIESTE, 1954",
    "Nobody slept that night.",
    "Not even the dog.",
    '- Have you read "Zeno"?',
    "- Twice.",
    "It is very good.",
    "[gulls crying]",
    "If the wind holds we can be there by six, or so.",
    "♪ Under the old oak tree we made a promise ♪",
    "-(sighs)",
    "-20 lire?",
    "Keep the change.",
    "[laughs]",
  ]);
});

it.each([
  ["a sound", "(kettle whistles\nin the distance)"],
  ["a sound in Chinese", "（敲门声）"],
  ["a sign in capitals", "NO MOORING"],
  ["a sign with small letters", "Three years later"],
  ["a song with one note", "♪ over the hills and far away"],
  ["a song with hashes", "# over the hills and far away #"],
  ["notes alone", "♪♪"],
])("lets %s stand alone, with no marks", (_, aside) => {
  const file = toSrt(spaced("We are home.", aside, "Who left the door open?"));
  for (const repunctuate of [false, true])
    expect(textsOf(file, { repunctuate })).toEqual([
      "We are home.",
      aside.replace("\n", " "),
      "Who left the door open?",
    ]);
  expect(shownIn(convert(file))[1]).toBe(aside);
});

it("adds no marks to a verse whose notes stand only at its ends, or that has only italics", () => {
  const verse = [
    "♪ The boats go out at morning",
    "and the boats come home at night",
    "with the gulls all round them ♪",
  ];
  expect(textsOf(toSrt(touching(...verse)))).toEqual(verse);
  const lines = ["The boats go out at morning", "And the boats come home at night"];
  expect(textsOf(toSrt(touching("Sing it.", ...lines.map((line) => `<i>${line}</i>`), "Thank you.")))).toEqual([
    "Sing it.",
    ...lines,
    "Thank you.",
  ]);
});

it("finds sounds and songs in a recogniser's segments, and drops its sign for silence", () => {
  const texts = [" We can start.", " [Music]", " ♪ la la la ♪", " ♪ la la ♪", " [BLANK_AUDIO]", " That was all."];
  const segments = touching(...texts).map(({ word, ...times }) => ({ ...times, text: word }));
  const expected = texts.toSpliced(4, 1).map((text) => text.trim());
  for (const file of [JSON.stringify({ text: texts.join(""), segments }), toSrt(touching(...texts))]) {
    expect(textsOf(file)).toEqual(expected);
    expect(shownIn(convert(file))).toEqual(expected);
  }
});

it.each([
  [["It is cold.", "We went to", "Oslo in May."], "We went to Oslo in May."],
  [["It is cold.", "He came back\n(as he always did)\nat six."], "He came back (as he always did) at six."],
  [["It is cold.", "It fell to\n-12 degrees."], "It fell to -12 degrees."],
  [["It is cold.", "She works for", "NASA", "in Texas."], "She works for NASA in Texas."],
])("takes no part of a sentence for an aside or a new speaker: %j", (texts, sentence) => {
  expect(textsOf(toSrt(touching(...texts)))).toEqual(["It is cold.", sentence]);
});

it("cuts a recogniser's cues anew, however short their lines are", () => {
  const quick = (...texts) => toSrt(texts.map((word, i) => ({ word, start: 2 * i, end: 2 * i + 2 })));
  expect(shownIn(convert(quick("We left early. The boat", "was late. So we", "had tea.")))).toEqual([
    "We left early.",
    "The boat was late.",
    "So we had tea.",
  ]);
});

it("breaks a meeting tool's lines anew", () => {
  const file = toVtt(spaced("<v Ann>Well,\nshall we start?", "<v Bo>Fine by me", "<v Ann>Good."));
  expect(readTranscript(file).words.filter(({ caption }) => caption)).toEqual([]);
});

it("keeps a break within a sentence in a whole film, and not in a few cues", () => {
  const texts = ["If it clears,", "we sail.", "<i>Good.</i>"];
  const quick = (all) => toSrt(all.map((word, i) => ({ word, start: 2 * i, end: 2 * i + 1.9 })));
  const film = Array.from({ length: 4 }, () => texts).flat();
  expect(shownIn(convert(quick(film)))).toEqual(film);
  expect(shownIn(convert(quick(texts)))).toEqual(["If it clears, we sail.", "<i>Good.</i>"]);
});

it("keeps italics on their words where it has to cut anew", () => {
  const file = toSrt(touching("We sailed on the", "<i>Sea Queen</i>, as you know.", "It rained."));
  expect(shownIn(convert(file, "srt", { maxDuration: 10 }))[0]).toBe("We sailed on the <i>Sea Queen</i>, as you know.");
  expect(shownIn(convert(file, "srt", { maxWords: 1 })).slice(3, 6)).toEqual(["the", "<i>Sea</i>", "<i>Queen</i>,"]);
});

it.each([
  ["ja", ["船はもう出たよ", "うそ\u3000まだ五時なのに", "どうする？"]],
  ["zh", ["-船到了吗\n-还没有", "那我们再等等", "好"]],
  ["ko", ["- 배가 왔어?\n- 아직", "조금 더 기다리자"]],
  ["ar", ["\u200f- هل وصلت السفينة؟\n\u200f- ليس بعد.", "\u200fسننتظر إذن."]],
  ["en", ["Say something.", "...", "?!", "Pier 4", "We are late."]],
  ["en", ["Ann: Is it far?", "<i>McKAY (on radio): Two miles.</i>", "Listen: I mean it."]],
])("leaves a person's subtitles in %s as they were: %j", async (language, texts) => {
  const sentences = segmentSpeech(readTranscript(toSrt(spaced(...texts))).words, {
    model: await loadSpeechModel(language),
  });
  expect(shownIn(writeTranscript(sentences, { format: "srt", language }))).toEqual(texts);
  expect(sentences.length).toBeGreaterThanOrEqual(texts.join("\n").split("\n").length);
});

it("still punctuates a recogniser's Chinese, whose cues touch", async () => {
  const { words } = readTranscript(toSrt(touching("船已经到了", "我们现在就上去吧")));
  expect(segmentSpeech(words, { model: await loadSpeechModel("zh") }).at(-1).text).toMatch(/[。？]$/);
});

it("keeps ruby text in WebVTT, and out of the sentences", () => {
  const texts = ["<ruby>港<rt>みなと</rt></ruby>へ<ruby>出発<rt>しゅっぱつ</rt></ruby>する。"];
  expect(textsOf(toVtt(spaced(...texts)))).toEqual(["港へ出発する。"]);
  expect(shownIn(convert(toVtt(spaced(...texts)), "vtt"))).toEqual(texts);
});

it("breaks anew only a line that is too long, and closes its italics on each line", () => {
  const long = "<i>This line is too long for a broadcaster, by far.</i>";
  const [, broken, kept] = shownIn(convert(toSrt(spaced("Well.", long, "No,\nI mean it.", "Good."))));
  expect(broken).toMatch(/^<i>This line[^\n<]*<\/i>\n<i>[^\n<]*by far\.<\/i>$/);
  expect(kept).toBe("No,\nI mean it.");
});

it("leaves a sign on the screen beside the speech that it overlaps", () => {
  const file = toSrt([
    { word: "{\\an8}CUSTOMS HOUSE", start: 1, end: 7 },
    { word: "In here.", start: 2, end: 4 },
  ]);
  expect(cuesOf(convert(file))).toEqual(cuesOf(file));
});

it("keeps WebVTT's settings, and tells other formats the place", () => {
  const file = toVtt(spaced("Up here.", "Down there.")).replace(/--> \S+/, "$& line:10% align:start size:40%");
  expect(cuesOf(convert(file, "vtt")).map(({ settings }) => settings)).toEqual(["line:10% align:start size:40%", ""]);
  expect(shownIn(convert(file))).toEqual(["{\\an7}Up here.", "Down there."]);
});

it("reads italics and places from ASS's styles and tags", () => {
  const header =
    "PlayResX: 640\nPlayResY: 360\n[V4+ Styles]\nFormat: Name, Italic, Alignment\nStyle: Default,-1,8\n[Events]";
  const file = toAss(spaced("Far {\\i0}away.", "{\\an5\\pos(320,90)}Here.")).replace("[Events]", header);
  expect(shownIn(convert(file))).toEqual(["{\\an8}<i>Far</i> away.", "{\\an5\\pos(192,72)}<i>Here.</i>"]);
});

it("keeps the names that a subtitler wrote in capitals", () => {
  const texts = ["MAN: Is anyone there?", "It is dark in here.", "- WOMAN: Go away.\n- MAN: I will."];
  expect(textsOf(toSrt(spaced(...texts)))[0]).toBe("Is anyone there?");
  expect(shownIn(convert(toSrt(spaced(...texts))))).toEqual(texts);
});

it("lets no style or position of a program's own become markup", () => {
  const caption = {
    styles: [{ color: '"><b>' }],
    position: { vertical: '"top', horizontal: "<", settings: "line:0\n\n-->" },
  };
  const sentences = [{ text: "Hi.", probability: 1, words: [{ word: "Hi.", start: 0, end: 1, caption }] }];
  for (const format of ["srt", "vtt", "ass", "ttml"])
    expect(readTranscript(writeTranscript(sentences, { format })).words.map(({ word }) => word)).toEqual(["Hi."]);
});
