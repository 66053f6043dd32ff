import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { RULES } from "../combine/combine.js";
import { checkEncoding } from "../decoding.js";
import { namesOf } from "../errors.js";
import { CORPUS_FORMATS } from "../formats/corpora/read.js";
import { TRANSCRIPT_READERS } from "../formats/transcripts/readers.js";
import { primaryLanguage } from "../language/tags.js";
import { LEARNERS } from "../learn/learners.js";
import { TEXT_FORMATS } from "../text/formats.js";
import type { SplitFlags } from "./flags.js";
import { formatOfName, OUTPUTS } from "./outputs.js";
import { runSplit } from "./split-command.js";
import { isOutputFolder } from "./targets.js";
import { warn } from "./terminal.js";

function numberFrom(least: number, most: number, whole = false): (written: string) => number {
  return (written) => {
    const value = written.trim() === "" ? Number.NaN : Number(written);
    if (value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`It must be a ${whole ? "whole " : ""}number from ${least} to ${most}.`);
  };
}

const commaList = (written: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...written
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean),
];
const repeated = (path: string, earlier: string[] = []): string[] => [...earlier, path];

/** Format names are taken in any letter case. */
function choice(flags: string, description: string, choices: readonly string[]): Option {
  const option = new Option(flags, description).choices(choices);
  const { parseArg } = option;
  return option.argParser((written, earlier) => parseArg?.(written.toLowerCase(), earlier));
}

function languageTag(tag: string): string {
  primaryLanguage(tag);
  return tag;
}

const reading = (command: Command): Command =>
  command
    .option("--lang <tag>", "the language, as a BCP 47 tag such as de or pt-BR", languageTag)
    .option("--encoding <name>", "of the input (default: UTF-8, or UTF-16 with a byte-order mark)", checkEncoding);

const deciding = (command: Command): Command =>
  reading(command)
    .option("--model <file>", "a model from `endmark train`")
    .option("--threshold <p>", "the least probability at which to cut", numberFrom(0, 1));

const splitting = (command: Command): Command =>
  deciding(command)
    .argument("[files...]", "files, or with --output folders too (default: standard input)")
    .option("-o, --output <path>", "a file, or a folder for several inputs")
    .addOption(
      choice("--from <format>", "the input's format (default: told from its content)", [
        ...TEXT_FORMATS,
        "records",
        ...namesOf(TRANSCRIPT_READERS),
      ]),
    )
    .option("--abbreviations <list>", "more abbreviations, parted by commas", commaList)
    .option("--split-lines", "end a sentence at every line break")
    .option("--no-split-quotes", "never cut inside a quotation")
    .option("--unmarked", "written text: also end sentences where there is no mark, with a speech model")
    .option("--audio <file>", "the transcript's recording: WAV, MP3, FLAC or Ogg Opus")
    .option("--speakers <file>", "an RTTM file of speaker turns")
    .option("--recording <name>", "take one recording from a file that has several")
    .option("--no-restore", "add no punctuation or capitals to a transcript")
    .option("--repunctuate", "take a transcript's marks and capitals as evidence, and overrule them")
    .option("--jobs <n>", "records: the number of threads", numberFrom(1, 64, true))
    .option("--ignore-errors", "records: exit 0 even if some are bad");

/** `finish` receives the exit code of the command that ran. */
export function createProgram(finish: (code: number) => void): Command {
  const program = new Command("endmark")
    .description("Finds sentences in written text and in speech transcripts.")
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      outputError: (message) =>
        warn(
          `${message
            .replace(/^error: /, "")
            .trim()
            .replace(/\.$/, "")}; see --help`,
        ),
    });

  splitting(program.command("split").description("print the sentences of texts or transcripts"))
    .addOption(
      choice("--to <format>", "the output's format (default: by --output's ending, or lines)", namesOf(OUTPUTS)),
    )
    .option("--explain", "show each decision and its reasons")
    .option(
      "--max-chars <n>",
      "subtitles: characters a line (default: by language, mostly 42)",
      numberFrom(1, 1000, true),
    )
    .option("--max-lines <n>", "subtitles: lines a cue (default: 2)", numberFrom(1, 8, true))
    .option("--min-duration <s>", "subtitles: least seconds a cue (default: 5/6)", numberFrom(0, 3600))
    .option("--max-duration <s>", "subtitles: most seconds a cue (default: 7)", numberFrom(0.1, 3600))
    .option(
      "--reading-speed <n>",
      "subtitles: characters a second (default: by language, 20 for English)",
      numberFrom(1, 1000),
    )
    .option("--frame-rate <fps>", "subtitles: the video's frames a second (default: 24)", numberFrom(1, 1000))
    .option(
      "--gap-frames <n>",
      "subtitles: frames between cues that follow closely (default: 2)",
      numberFrom(0, 500, true),
    )
    .option("--max-words <n>", "subtitles: words a cue, for short captions", numberFrom(1, 1000, true))
    .option("--highlight", "subtitles: highlight each word as it is said, in ASS or WebVTT")
    .option("--speaker-names", "subtitles: put each speaker's name before their words")
    .option("--list-faults", "subtitles: list the cues that break a rule, on standard error")
    .action(async (files: string[], flags: SplitFlags) => {
      const { output = "-", from } = flags;
      const to = flags.to ?? (from === "records" ? "jsonl" : formatOfName(output, isOutputFolder(files, output)));
      finish(await runSplit(files, { ...flags, to }));
    });

  splitting(
    program.command("chunk").description("pack the sentences of texts or transcripts into chunks of a limited length"),
  )
    .addOption(choice("--to <format>", "the output's format", ["jsonl", "lines"]).default("jsonl"))
    .option("--max-length <n>", "characters a chunk", numberFrom(2, 2 ** 30, true), 1000)
    .option("--overlap <n>", "characters that a chunk may repeat", numberFrom(0, 2 ** 30, true), 0)
    .option("--self-contained", "add `content` to embed: clean text under its headings, with headers and fences")
    .action(async (files: string[], flags: SplitFlags) => finish(await runSplit(files, flags)));

  reading(program.command("train").description("train a model, or adapt one"))
    .argument("<files...>", "labelled files or folders")
    .option("-o, --output <file>", "the model file to write", "model.endmark")
    .addOption(choice("--from <format>", "the data's format (default: told from its content)", CORPUS_FORMATS))
    .addOption(choice("--kind <kind>", "the kind of model (default: the data's)", ["text", "speech"]))
    .option("--dev <file>", "dev data; may be repeated (default: held out)", repeated)
    .option("--adapt", "correct the shipped model, or for a new spoken language start from the shared body")
    .option("--model <file>", "adapt this model")
    .option("--features <set>", "standard or all; for speech also prosody, wp or timing")
    .option("--learners <list>", `some of ${LEARNERS.join(",")}`, commaList)
    .addOption(choice("--combination <rule>", "how to combine them (default: the best on dev)", RULES))
    .option("--language-model", "speech: decode with a hidden-event language model (default: if it helps on dev)")
    .option("--no-language-model", "speech: do without one")
    .option("--arpa <file>", "speech: use this language model")
    .option("--export-arpa <file>", "speech: also write the language model here")
    .option("--tagged <file>", "tagged data for the tagger of --features all; may be repeated", repeated)
    .option("--checkpoints <folder>", "where a long run saves its progress (default: OUTPUT.checkpoints)")
    .option("--seed <n>", "for repeatable runs", numberFrom(0, 2 ** 31 - 1, true), 1)
    .action(async (files, flags) => finish(await (await import("./train-command.js")).runTrain(files, flags)));

  deciding(program.command("evaluate").description("score a model on labelled data, or compare two"))
    .argument("<files...>", "labelled files, or with --reference a recogniser's file")
    .addOption(choice("--from <format>", "the data's format (default: told from its content)", CORPUS_FORMATS))
    .addOption(
      choice("--kind <kind>", "score as text or as speech (default: the data's or the model's)", ["text", "speech"]),
    )
    .option("--compare <file>", 'a second model, or "shipped"')
    .option("--reference <file>", "a punctuated text or transcript of the same speech")
    .option("--use-audio", "use the recordings that the data names")
    .option("--use-speakers", "use the data's speaker labels")
    .option("--errors <n>", "how many errors to list, the surest first", numberFrom(0, 2 ** 30, true), 10)
    .option("--json", "print the results as JSON")
    .action(async (files, flags) => finish(await (await import("./evaluate-command.js")).runEvaluate(files, flags)));

  program
    .command("experiment")
    .description("train a grid of features, classifiers and combinations, and write a report")
    .argument("<recipe>", "a JSON file")
    .option("-o, --output <folder>", "for the report (default: RECIPE-report)")
    .option("--data <folder>", "where the recipe's paths start (default: its own folder)")
    .action(async (recipe, flags) =>
      finish(await (await import("./experiment-command.js")).runExperiment(recipe, flags)),
    );

  program
    .command("playground")
    .description("serve a page on this machine for trying endmark in a browser")
    .option("--port <n>", "0 takes any free one", numberFrom(0, 65_535, true), 0)
    .action(async (flags) => finish(await (await import("./playground-command.js")).runPlayground(flags)));

  return program;
}
