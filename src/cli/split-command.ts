import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { decodeText, isZipped } from "../decoding.js";
import { badInput, badOption, EndmarkError, namesOf } from "../errors.js";
import { explainFailure, readBytes, writeWhole } from "../files.js";
import { checkSubtitleOptions, SUBTITLE_OPTIONS } from "../formats/writers/cues/rules.js";
import { isWritten, MAY_BE_SPEECH, mayBeSpeech, openInput, peek } from "../input/open.js";
import type { SplitFlags } from "./flags.js";
import { OptionResolver } from "./option-resolver.js";
import { isLineOutput, OUTPUTS, outputNamed } from "./outputs.js";
import { runRecords } from "./records.js";
import { convertSpoken } from "./spoken.js";
import { isStandardOutput, planTargets, sameFileAs, statOf, type Target } from "./targets.js";
import { ProgressLine, print, warn, warnOnce } from "./terminal.js";
import { convertWritten } from "./written.js";

const MAX_REPORTED_RECORDS = 20;
const PROGRESS_FROM_BYTES = 2 ** 22;
/** Only the byte-order marks of UTF-16 start with a byte this high. */
const LEAST_UTF16_MARK = 0xfe;

function checkFlags(inputs: readonly string[], flags: SplitFlags): void {
  const { from, to, audio, speakers, recording, maxLength, overlap = 0 } = flags;
  const forSpeech = audio ?? speakers ?? recording;
  const isLineByLine = isLineOutput(to);
  const { cues } = outputNamed(to);
  const eitherOf = (outputs: typeof OUTPUTS): string => `--to ${namesOf(outputs).join(" or --to ")}`;
  const conflicts: [boolean, string][] = [
    [from === "records" && to !== "jsonl", "--from records always writes JSON Lines; leave out --to"],
    [
      from === "records" && (forSpeech !== undefined || flags.explain === true),
      '--from records takes no --audio, --speakers, --recording or --explain; a record names its own "audio"',
    ],
    [
      from !== "records" && (flags.jobs !== undefined || flags.ignoreErrors === true),
      "--jobs and --ignore-errors need --from records",
    ],
    [
      isWritten(from) && (forSpeech !== undefined || !isLineByLine),
      `--from ${from} is written text; --to ${to}, --audio, --speakers and --recording are for transcripts`,
    ],
    [
      (inputs.length > 1 || statOf(inputs[0])?.isDirectory() === true) && forSpeech !== undefined,
      "--audio, --speakers and --recording belong to one transcript; name only one",
    ],
    [
      inputs.length > 1 && outputNamed(to).hasOneClock === true && flags.output === undefined,
      `several inputs with --to ${to} need --output FOLDER`,
    ],
    [flags.explain === true && !isLineByLine, "--explain needs --to lines or --to jsonl"],
    [
      flags.highlight === true && !cues?.canHighlight,
      `--highlight needs ${eitherOf(OUTPUTS.filter((own) => own.cues?.canHighlight))}`,
    ],
    [
      !cues && (flags.listFaults === true || SUBTITLE_OPTIONS.some((name) => flags[name] !== undefined)),
      `subtitle limits and options need ${eitherOf(OUTPUTS.filter((own) => own.cues))}`,
    ],
    [maxLength !== undefined && overlap >= maxLength, "--overlap must be less than --max-length"],
  ];
  const conflict = conflicts.find(([holds]) => holds);
  if (conflict) throw badOption(conflict[1]);
  checkSubtitleOptions(flags);
}

async function* withProgress(input: string, flags: SplitFlags): AsyncGenerator<Buffer> {
  const shown = process.stderr.isTTY && (flags.output !== undefined || !process.stdout.isTTY);
  const size = (!isZipped(input) && statOf(input)?.size) || Number.NaN;
  const progress = new ProgressLine();
  let read = 0;
  for await (const bytes of readBytes(input)) {
    read += bytes.length;
    if (shown && read > PROGRESS_FROM_BYTES)
      progress.show("splitting", read / size, `${Math.round(read / 2 ** 20)} MB`);
    yield bytes;
  }
  progress.clear();
}

/** Records are cut into lines as bytes, so that one that is badly encoded spoils no other. */
async function* asUtf8(source: AsyncGenerator<Buffer>, encoding: string | undefined): AsyncGenerator<Buffer> {
  const [[first], bytes] = await peek(source, ({ length }) => length > 0);
  if (encoding === undefined && !(first?.[0] >= LEAST_UTF16_MARK)) yield* bytes;
  else for await (const text of decodeText(bytes, encoding)) yield Buffer.from(text);
}

async function* convert(
  input: string,
  resolver: OptionResolver,
  flags: SplitFlags,
  onBadRecord: (message: string) => void,
): AsyncGenerator<string | Uint8Array> {
  const bytes = withProgress(input, flags);
  if (flags.from === "records") {
    for await (const { output, errors } of runRecords(asUtf8(bytes, flags.encoding), resolver, flags)) {
      errors.forEach(onBadRecord);
      yield output;
    }
    return;
  }
  const needsHead = flags.unmarked && flags.lang === undefined;
  const { written, head, pieces } = await openInput(bytes, input, { ...flags, needsHead });
  if (!written) {
    yield* convertSpoken(pieces, input, resolver, flags);
    return;
  }
  if ((flags.audio ?? flags.speakers ?? flags.recording) !== undefined)
    throw badInput("--audio, --speakers and --recording need a transcript, and this is written text");
  if (flags.repunctuate)
    throw badInput("--repunctuate needs a transcript, and this is written text; if it is speech, pass --from spoken");
  if (!flags.unmarked && mayBeSpeech({ written, head }))
    warn(`${nameOf(input)} ${MAY_BE_SPEECH}, and otherwise --unmarked`);
  yield* convertWritten(pieces, await resolver.textOptions(head, written), flags);
}

const nameOf = (input: string): string => (input === "-" ? "standard input" : input);

/** Runs `split` or `chunk`, and returns the exit code. One bad file does not stop the rest. */
export async function runSplit(files: readonly string[], flags: SplitFlags): Promise<number> {
  const inputs = files.length > 0 ? files : ["-"];
  checkFlags(inputs, flags);
  const targets = planTargets(inputs, flags.output, outputNamed(flags.to).ending, warn);
  const isInput = sameFileAs([...targets.map(({ input }) => input), flags.model, flags.audio, flags.speakers]);
  const resolver = await OptionResolver.open(flags, warnOnce);
  let [badFiles, badRecords] = [0, 0];

  const run = async ({ input, output, failure }: Target): Promise<void> => {
    if (failure) throw failure;
    if (output === undefined && isStandardOutput(input))
      throw badInput("standard output goes to this same file; send it to another");
    if (statOf(input)?.isDirectory())
      throw badInput("this is a folder; name files, or pass --output FOLDER to convert all in it");
    const content = convert(input, resolver, flags, (message) => {
      if (++badRecords <= MAX_REPORTED_RECORDS) warn(`${nameOf(input)}: ${message}`);
    });
    if (output === undefined) return print(content);
    if (isInput(output)) throw badInput(`the output ${output} would overwrite an input; choose another --output`);
    await mkdir(dirname(output), { recursive: true });
    await writeWhole(output, content);
  };
  for (const target of targets) {
    try {
      await run(target);
    } catch (failure) {
      const error = explainFailure(failure);
      if (!(error instanceof EndmarkError)) throw error;
      warn(`${nameOf(target.input)}: ${error.message}`);
      badFiles++;
      // A read that is still waiting on a live pipe would keep the process alive.
      if (target.input === "-") process.stdin.destroy();
    }
  }
  if (badRecords > MAX_REPORTED_RECORDS)
    warn(`${badRecords} records were bad in all; each has an "error" in the output`);
  return badFiles > 0 || (badRecords > 0 && !flags.ignoreErrors) ? 1 : 0;
}
