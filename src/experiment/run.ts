import { locate } from "../errors.js";
import type { TrainingPlan } from "../train/plan.js";
import { loadData } from "./data.js";
import { runGrid } from "./grid.js";
import type { Recipe } from "./recipe.js";
import { type ExperimentResult, reportFiles } from "./report.js";

/** Runs a recipe whose paths start from `folder`. Returns the report's files by name. */
export async function runRecipe(
  { title, seed, experiments }: Recipe,
  folder: string,
  progress: TrainingPlan["report"],
  onNotice: (message: string) => void,
): Promise<Map<string, string>> {
  const results: ExperimentResult[] = [];
  for (const experiment of experiments) {
    try {
      const { kind, prepare, sizes, shipped } = await loadData(experiment, folder, seed, progress, onNotice);
      const rows = experiment.features.flatMap((choice) => {
        const prepared = prepare(choice);
        const report: TrainingPlan["report"] = (step) => progress(`${experiment.name}, ${choice.name}: ${step}`);
        return runGrid(experiment, kind, choice.name, prepared, {
          set: prepared.set,
          learners: choice.learners ?? experiment.learners,
          seed,
          report,
        });
      });
      results.push({ experiment, rows, sizes, shipped });
    } catch (error) {
      throw locate(experiment.name, error);
    }
  }
  return reportFiles(title, results);
}
