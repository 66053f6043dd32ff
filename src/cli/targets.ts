import { type Dirent, fstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { basename, extname, join, normalize, parse, relative } from "node:path";
import { withoutGz } from "../decoding.js";
import { badInput, badOption } from "../errors.js";

/** One input, and where its result goes; to standard output if there is no `output`. */
export interface Target {
  readonly input: string;
  readonly output?: string;
  /** Why a folder could not be listed. */
  readonly failure?: unknown;
}

export function statOf(path: string): Stats | undefined {
  try {
    return path === "-" ? fstatSync(0) : statSync(path);
  } catch {
    return undefined;
  }
}

const identityOf = (stats: Stats | undefined): string | undefined =>
  stats && (stats.isFile() || stats.isDirectory()) ? `${stats.dev}:${stats.ino}` : undefined;

/** The same for all the names and links of one file. */
const identity = (path: string): string | undefined => identityOf(statOf(path));

/** Whether the shell sends standard output into this file, which would then grow as it is read. */
export const isStandardOutput = (path: string): boolean =>
  identity(path) !== undefined && identity(path) === identityOf(fstatSync(1));

/** Returns a test of whether a path is one of `inputs`. */
export function sameFileAs(inputs: readonly (string | undefined)[]): (path: string) => boolean {
  const known = new Set(inputs.flatMap((input) => (input === undefined ? [] : (identity(input) ?? []))));
  return (path) => known.has(identity(path) ?? "");
}

/**
 * Hidden files and the output folder are passed over, and `skip` is told of pipes, devices and sockets, which might
 * never end. Links to folders are not followed.
 */
function filesIn(folder: string, isOutput: (path: string) => boolean, skip: (path: string) => void): Target[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch (failure) {
    return [{ input: folder, failure }];
  }
  return entries
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const input = join(folder, entry.name);
      if (entry.isDirectory()) return isOutput(input) ? [] : filesIn(input, isOutput, skip);
      if (!statOf(input) || identity(input)) return [{ input }];
      skip(input);
      return [];
    });
}

const stemOf = (path: string): string => join(parse(path).dir, parse(withoutGz(path)).name);

/**
 * Among files that are converted where they lie, one with the output's ending is a result if another would give it.
 * `a.srt` beside `a.json` may as well be a person's own, so it is neither read nor replaced.
 */
function alreadyConverted(inPlace: readonly string[], ending: string, notify: (message: string) => void): Set<string> {
  const paths = new Set(inPlace.map(normalize));
  // Such a name as a.json.vtt is a result in any format.
  const done = new Set([...paths].filter((path) => extname(stemOf(path)) !== "" && paths.has(stemOf(path))));
  for (const source of [...paths].filter((path) => !done.has(path))) {
    const result = [source + ending, stemOf(source) + ending].find((own) => own !== source && paths.has(own));
    if (result === undefined) continue;
    done.add(source).add(result);
    notify(`${source}: skipped, since ${result} exists; for a new result, choose another --output`);
  }
  return done;
}

/** Whether `--output` names a folder for the results. */
export const isOutputFolder = (inputs: readonly string[], output: string): boolean =>
  inputs.length > 1 || /[\\/]$/.test(output) || [...inputs, output].some((path) => statOf(path)?.isDirectory());

export function planTargets(
  inputs: readonly string[],
  output: string | undefined,
  ending: string,
  notify: (message: string) => void,
): Target[] {
  if (output === undefined || output === "-") return inputs.map((input) => ({ input }));
  if (!isOutputFolder(inputs, output)) return [{ input: inputs[0], output }];
  if (statOf(output)?.isDirectory() === false)
    throw badOption(`--output ${output} is a file, and several inputs need a folder`);

  const isOutput = sameFileAs([output]);
  const found = [...new Set(inputs)].flatMap((input): (Target & { name: string })[] => {
    if (!statOf(input)?.isDirectory()) return [{ input, name: input === "-" ? "stdin" : basename(input) }];
    const all = filesIn(input, isOutput, (path) => notify(`${path}: skipped, since it is no ordinary file`));
    if (all.length === 0 && inputs.length === 1) throw badInput(`${input}: the folder has no files`);
    return all.map((file) => ({ ...file, name: relative(input, file.input) }));
  });
  const inPlace = found.filter(({ input, name }) => sameFileAs([input])(join(output, name))).map(({ input }) => input);
  const done = alreadyConverted(inPlace, ending, notify);
  const named = found.filter(({ input }) => !done.has(normalize(input)));
  const uses = new Map<string, number>();
  for (const { name } of named) uses.set(stemOf(name).toLowerCase(), (uses.get(stemOf(name).toLowerCase()) ?? 0) + 1);
  const taken = new Map<string, string>();
  return named.map(({ input, name, failure }) => {
    if (failure) return { input, failure };
    // talk.json and talk.vtt would both become talk.srt, so they keep their own endings.
    const path = join(output, (uses.get(stemOf(name).toLowerCase()) === 1 ? stemOf(name) : name) + ending);
    if (taken.has(path))
      throw badOption(
        `${taken.get(path)} and ${input} would both be written to ${path}; pass the folder that holds both`,
      );
    taken.set(path, input);
    return { input, output: path };
  });
}
