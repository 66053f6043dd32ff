import { mkdir } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import { gather } from "../decoding.js";
import { locate } from "../errors.js";
import { readRecipe } from "../experiment/recipe.js";
import { runRecipe } from "../experiment/run.js";
import { readText, writeWhole } from "../files.js";
import { ProgressLine, print, warnOnce } from "./terminal.js";

const MAX_RECIPE_LENGTH = 2 ** 20;

export async function runExperiment(
  path: string,
  { output = `${parse(path).name}-report`, data = dirname(path) }: { output?: string; data?: string },
): Promise<number> {
  const recipe = await gather(readText(path), MAX_RECIPE_LENGTH, "a recipe")
    .then(readRecipe)
    .catch((error) => Promise.reject(locate(path, error)));
  await mkdir(output, { recursive: true });
  const progress = new ProgressLine();
  const files = await runRecipe(recipe, data, (step) => (done) => progress.show(step, done), warnOnce);
  progress.clear();
  for (const [name, content] of files) await writeWhole(join(output, name), [content]);
  await print([`${join(output, "report.md")}\n`]);
  return 0;
}
