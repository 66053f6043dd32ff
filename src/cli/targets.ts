import { fstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { basename, join, parse, relative } from "node:path";
import { badOption } from "../errors.js";

/** One input, and where its result goes; to standard output if there is no `output`. */
export interface Target {
  readonly input: string;
  readonly output?: string;
}

export function statOf(path: string): Stats | undefined {
  try {
    return path === "-" ? fstatSync(0) : statSync(path);
  } catch {
    return undefined;
  }
}

/** The same for all the names and links of one file. */
function identity(path: string): string | undefined {
  const stats = statOf(path);
  return stats && (stats.isFile() || stats.isDirectory()) ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Returns a test of whether a path is one of `inputs`. */
export function sameFileAs(inputs: readonly (string | undefined)[]): (path: string) => boolean {
  const known = new Set(inputs.flatMap((input) => (input === undefined ? [] : (identity(input) ?? []))));
  return (path) => known.has(identity(path) ?? "");
}

/** Hidden files and the output folder are passed over. Links to folders are not followed. */
function filesIn(folder: string, isOutput: (path: string) => boolean): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? (isOutput(path) ? [] : filesIn(path, isOutput)) : [path];
    });
}

/** Whether `--output` names a folder for the results. */
export const isOutputFolder = (inputs: readonly string[], output: string): boolean =>
  inputs.length > 1 || /[\\/]$/.test(output) || [...inputs, output].some((path) => statOf(path)?.isDirectory());

export function planTargets(inputs: readonly string[], output: string | undefined, ending: string): Target[] {
  if (output === undefined || output === "-") return inputs.map((input) => ({ input }));
  if (!isOutputFolder(inputs, output)) return [{ input: inputs[0], output }];
  if (statOf(output)?.isDirectory() === false)
    throw badOption(`--output ${output} is a file, and several inputs need a folder`);

  const named = [...new Set(inputs)].flatMap((input) => {
    if (!statOf(input)?.isDirectory()) return [{ input, name: input === "-" ? "stdin" : basename(input) }];
    return filesIn(input, sameFileAs([output])).map((path) => ({ input: path, name: relative(input, path) }));
  });
  const stemOf = (name: string): string => join(parse(name).dir, parse(name.replace(/\.gz$/, "")).name);
  const uses = new Map<string, number>();
  for (const { name } of named) uses.set(stemOf(name).toLowerCase(), (uses.get(stemOf(name).toLowerCase()) ?? 0) + 1);
  const taken = new Map<string, string>();
  return named.map(({ input, name }) => {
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
