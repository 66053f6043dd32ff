import { access, constants, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { badOption, locate } from "../errors.js";
import { percent } from "../evaluate/metrics.js";
import { explainFailure, readWhole, writeWhole } from "../files.js";
import type { CorpusFormat } from "../formats/corpora/read.js";
import { readArpa, writeArpa } from "../lm/arpa.js";
import { readModel } from "../model/file.js";
import { describeSize } from "../train/corpus-file.js";
import { documentsOf, readCorpusFiles, readUsableFiles, withoutDevCopies } from "../train/read-corpus-files.js";
import { type TrainOptions, train } from "../train/train-model.js";
import { sameFileAs, statOf } from "./targets.js";
import { ProgressLine, warn, warnOnce } from "./terminal.js";

export interface TrainFlags
  extends Pick<TrainOptions, "checkpoints" | "kind" | "features" | "learners" | "combination" | "seed"> {
  readonly output: string;
  readonly lang?: string;
  readonly from?: CorpusFormat;
  readonly encoding?: string;
  readonly dev?: string[];
  readonly tagged?: string[];
  readonly adapt?: boolean;
  readonly model?: string;
  readonly languageModel?: boolean;
  readonly arpa?: string;
  readonly exportArpa?: string;
}

/** Reads a file and tries `check` on it, so that an error can name the file. */
async function readChecked(path: string, check: (bytes: Buffer) => unknown): Promise<Buffer> {
  try {
    const bytes = await readWhole(path);
    check(bytes);
    return bytes;
  } catch (error) {
    throw locate(path, error);
  }
}

/** The same for all the paths to a file, though it may not exist yet. */
const placeOf = (path: string): Promise<string> =>
  realpath(path).catch(async () => join(await realpath(dirname(path)), basename(path)));

export async function runTrain(files: readonly string[], flags: TrainFlags): Promise<number> {
  const { lang: language, from: format, encoding, output, exportArpa } = flags;
  const isInput = sameFileAs([...files, ...(flags.dev ?? []), ...(flags.tagged ?? []), flags.arpa, flags.model]);
  // Found now, a bad path costs no training time.
  for (const path of [output, exportArpa].filter((given) => given !== undefined)) {
    if (isInput(path) || statOf(path)?.isDirectory())
      throw badOption(`${path} is an input or a folder; name another file to write`);
    await access(dirname(path), constants.W_OK).catch((error) =>
      Promise.reject(locate(`cannot write ${path}`, explainFailure(error))),
    );
  }
  if (exportArpa !== undefined && (await placeOf(exportArpa)) === (await placeOf(output)))
    throw badOption(`--output and --export-arpa both name ${output}; choose two files`);
  if (flags.languageModel === false && (flags.arpa ?? exportArpa))
    throw badOption("--no-language-model conflicts with --arpa and --export-arpa");

  const arpa =
    flags.arpa === undefined ? undefined : await readChecked(flags.arpa, (bytes) => readArpa(bytes.toString()));
  const reading = { language, format, encoding, onNotice: warn };
  const dev =
    flags.dev && (await readUsableFiles(flags.dev, { ...reading, onNotice: (notice) => warn(`--dev: ${notice}`) }));
  const data = withoutDevCopies(await readUsableFiles(files, reading), dev ?? [], warn);
  const sizes = `read ${describeSize(data)}${dev ? `; as dev, ${describeSize(dev)}` : ""}`;
  const progress = new ProgressLine();
  const result = await train(documentsOf(data), {
    ...flags,
    kind: flags.kind ?? (format === "prose" ? "speech" : undefined),
    language,
    dev: dev && documentsOf(dev),
    tagged: flags.tagged && (await readCorpusFiles(flags.tagged, { encoding, onNotice: warn })),
    adapt: flags.model === undefined ? flags.adapt : await readChecked(flags.model, readModel),
    languageModel: arpa?.toString() ?? (exportArpa === undefined ? flags.languageModel : true),
    checkpoints: flags.checkpoints ?? `${output}.checkpoints`,
    onProgress: ({ step, done }) => {
      // Once training is under way, so that data that is refused gets its one line of error alone.
      warnOnce(sizes);
      progress.show(step, done);
    },
  });
  progress.clear();
  await writeWhole(output, [result.bytes]);
  const ngrams = readModel(result.bytes).stages[0].hiddenEvents?.ngrams;
  if (exportArpa !== undefined && ngrams) await writeWhole(exportArpa, [writeArpa(ngrams)]);
  warn(
    `wrote ${output}, a ${result.kind} model: ${result.summary}; dev F1 ${percent(result.dev.f1)}, NIST error ${percent(result.dev.nist)}`,
  );
  return 0;
}
