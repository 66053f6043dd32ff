import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { segment } from "../src/index.js";
import { buzz, CLI, endmark, jsonLines, run, scratch, toySentences, wav } from "./support.js";

const file = scratch();
const TOUR = "examples/tour.vosk.jsonl";
const TEXT = "It rained\nall day in Bodø. We left.\n";

it("prints a sentence a line, or the library's objects", () => {
  expect(endmark(["split"], TEXT)).toEqual({ status: 0, stdout: "It rained all day in Bodø.\nWe left.\n", stderr: "" });
  expect(jsonLines(endmark(["split", "--to", "jsonl"], TEXT).stdout)).toEqual(segment(TEXT));
  expect(endmark(["split"], "")).toEqual({ status: 0, stdout: "", stderr: "" });
});

it("tells formats by their content", () => {
  expect(endmark(["split"], "# Use `a. B`\nThen stop.").stdout).toBe("# Use `a. B`\nThen stop.\n");
  expect(endmark(["split"], "<h1>Hi</h1><p>It is <b>late</b>.</p>").stdout).toBe("Hi\nIt is late.\n");
  expect(endmark(["split", TOUR, "--to", "srt"]).stdout).toMatch(/^1\n00:00:00,600 --> .*\nGood morning/);
});

it("reads UTF-16 with a mark, and other encodings by name", () => {
  const expected = endmark(["split"], TEXT).stdout;
  const utf16 = Buffer.from(`\ufeff${TEXT}`, "utf16le");
  for (const bytes of [utf16, Buffer.from(utf16).swap16()]) expect(endmark(["split"], bytes).stdout).toBe(expected);
  expect(endmark(["split", "--encoding", "windows-1252"], Buffer.from(TEXT, "latin1")).stdout).toBe(expected);
});

it("explains, chunks, and gives hints", () => {
  expect(endmark(["split", "--explain"], TEXT).stdout).toMatch(
    /Bodø\.\| We.* {2}Cut: 9[\d.]+% reaches the threshold of 50%\n +\+\d\.\d\d {2}“We” often starts a sentence/,
  );
  expect(endmark(["split", "--explain", TOUR]).stdout).toMatch(
    /after "coming\." {2}Cut: \d+% reaches the threshold of \d+%\n +\+\d\.\d\d {2}A pause of 0\.55 s follows/,
  );
  expect(jsonLines(endmark(["chunk", "--max-length", "30"], TEXT).stdout).map(({ end }) => end)).toEqual([26, 35]);
  expect(endmark(["split"], "so we went down to the shore and there was nobody there at all").stderr).toMatch(
    /--from spoken/,
  );
  expect(endmark(["split", TOUR, "--lang", "fi"]).stderr).toMatch(/timing-only/);
});

it("labels a transcript from an RTTM file or from its audio", () => {
  const turns = file("turns.rttm", "SPEAKER t 1 0 3 <NA> <NA> ann <NA>\nSPEAKER t 1 3.2 60 <NA> <NA> bo <NA>\n");
  expect(endmark(["split", TOUR, "--speakers", turns, "--to", "transcript"]).stdout).toMatch(
    /^\[00:00:00\] ann: Good .*coming\.\n\n\[00:00:03\] bo: Today/,
  );
  const audio = file(
    "tour.wav",
    wav(
      buzz(
        jsonLines(readFileSync(TOUR, "utf8")).flatMap(({ result }) => result),
        30,
        8000,
      ),
      8000,
    ),
  );
  expect(jsonLines(endmark(["split", TOUR, "--audio", audio, "--to", "jsonl"]).stdout)[0].speaker).toBe("S1");
});

it.each([
  [["split", "absent.txt"], "", 1, /absent\.txt: no such file/],
  [["split", "examples"], "", 1, /examples: this is a folder/],
  [["split"], Buffer.from([0x89, 0x50, 0xff]), 1, /binary data.*--encoding/],
  [["split"], '{"result": [', 1, /cut off/],
  [["split", "--to", "srt"], TEXT, 1, /needs a transcript/],
  [["split", "--model", "package.json"], TEXT, 1, /package\.json: this is not an endmark model/],
  [["split", "--model", "models/speech-timing.endmark"], TEXT, 1, /is a speech model/],
  [["split", TOUR, "--audio", "package.json"], "", 1, /package\.json: .*ffmpeg/],
  [["split", "--colour"], "", 2, /unknown option '--colour'/],
  [["split", "--threshold", "high"], "", 2, /number from 0 to 1/],
  [["split", "--lang", "not a tag"], "", 2, /BCP 47/],
  [["split", "--jobs", "2"], "", 2, /need --from records/],
])("answers %j with one line", (args, input, status, message) => {
  const result = endmark(args, input);
  expect(result).toEqual({ status, stdout: "", stderr: expect.stringMatching(/^endmark: .*\n$/) });
  expect(result.stderr).toMatch(message);
});

it("takes a closed pipe calmly", () => {
  const long = file("long.txt", toySentences(40_000).join(""));
  const { status, stderr } = run("bash", [
    "-o",
    "pipefail",
    "-c",
    '"$0" "$1" split "$2" | head -n 1',
    process.execPath,
    CLI,
    long,
  ]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

describe("--output", () => {
  it("converts a folder, and goes on past a bad file", () => {
    for (const name of ["in/a.json", "in/a.txt", "in/deep/c.json"]) file(name, readFileSync(TOUR));
    file("in/b.json", "{");
    const { status, stderr } = endmark(["split", file("in"), "--to", "vtt", "--output", file("out")]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^endmark: .*b\.json: .*\n$/)]);
    expect(readdirSync(file("out"), { recursive: true }).sort()).toEqual([
      "a.json.vtt",
      "a.txt.vtt",
      "deep",
      "deep/c.vtt",
    ]);
  });

  it("never overwrites an input, or an old result with a part of a new one", () => {
    const path = file("keep/own.txt", TEXT);
    expect(endmark(["split", path, "--output", file("keep")]).stderr).toMatch(/would overwrite an input/);
    expect(
      endmark(["split", "--output", path], Buffer.concat([Buffer.from(TEXT.repeat(9000)), Buffer.of(0xff)])).status,
    ).toBe(1);
    expect([readFileSync(path, "utf8"), readdirSync(file("keep"))]).toEqual([TEXT, ["own.txt"]]);
  });

  it("leaves nothing behind when interrupted", async () => {
    file("stop/other", "");
    const child = spawn(process.execPath, [CLI, "split", "--output", file("stop/out.txt")]);
    while (readdirSync(file("stop")).length === 1) await setTimeout(20);
    child.kill("SIGINT");
    await once(child, "exit");
    expect(readdirSync(file("stop"))).toEqual(["other"]);
  });
});

describe("--from records", () => {
  const good = [
    '{"id":12345678901234567890,"text":"Ja. Nein.","lang":"de"}',
    '{"words":[{"word":"hello","start":0,"end":1}]}',
  ];

  it("adds sentences and keeps other fields exactly", () => {
    const { status, stdout } = endmark(["split", "--from", "records"], `\ufeff${good.join("\r\n\r\n")}`);
    expect([status, stdout.startsWith(good[0].slice(0, -1))]).toEqual([0, true]);
    expect(jsonLines(stdout).map(({ sentences }) => sentences.map(({ text }) => text))).toEqual([
      ["Ja.", "Nein."],
      ["Hello."],
    ]);
  });

  it("answers each bad record with an error, and goes on", () => {
    const input = Buffer.from(
      [
        '{"text',
        "[]",
        "{}",
        '{"text":"\xff"}',
        '{"id":5,"text":"Hi.","format":"pdf"}',
        `"${"x".repeat(2 ** 26)}"`,
        good[0],
      ].join("\n"),
      "latin1",
    );
    const { status, stdout } = endmark(["split", "--from", "records"], input);
    expect([status, ...jsonLines(stdout).map(({ error }) => error?.slice(0, 7))]).toEqual([
      1,
      "line 1:",
      "line 2:",
      "line 3:",
      "line 4:",
      "line 5:",
      "line 6:",
      undefined,
    ]);
    expect(endmark(["split", "--from", "records", "--ignore-errors"], "{}").status).toBe(0);
  });

  it("gives the same output on two threads", () => {
    const input = Array.from({ length: 3000 }, (_, id) =>
      id % 999 === 0 ? `${good[1]}\n{` : JSON.stringify({ id, text: toySentences(9, id).join("") }),
    ).join("\n");
    expect(endmark(["split", "--from", "records", "--jobs", "2"], input)).toEqual(
      endmark(["split", "--from", "records"], input),
    );
  });
});

it.each([[[]], [["--to", "jsonl"]], [["--explain"]]])(
  "prints no control character of a transcript with %j",
  (flags) => {
    const words = ["\x1b[31mRed", "al\x07ert\x9b."].map((word, start) => ({ word, start, speaker: "\x9b2J" }));
    const { stdout } = endmark(["split", ...flags], JSON.stringify(words));
    expect(stdout).toContain("Red alert.");
    expect(stdout).not.toMatch(/(?!\n)\p{Cc}/u);
  },
);

it("reads the manual as written text, and refuses timed text that it cannot read", () => {
  expect(endmark(["split"], readFileSync("docs/api.md"))).toMatchObject({ status: 0, stderr: "" });
  expect(endmark(["split"], "{24}{48}Fog ahead.\n")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("MicroDVD"),
  });
});
