import { locate } from "../errors.js";
import { percent } from "../evaluate/metrics.js";
import { zTest } from "../evaluate/significance.js";
import type { TrainingPlan } from "../train/plan.js";
import { loadData } from "./data.js";
import { type Row, runGrid } from "./grid.js";
import { unitPlot } from "./plots.js";
import type { Recipe } from "./recipe.js";

const escaped = (text: string): string => text.replace(/[\\`*_<>[\]|&]/g, "\\$&").replace(/\s+/g, " ");
const tableRow = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
const table = (header: readonly string[], rows: readonly string[][]): string =>
  [header, header.map(() => "---"), ...rows].map(tableRow).join("\n");

const bestOnDev = (rows: readonly Row[]): Row =>
  rows.reduce((best, row) => ((row.scores[0].f1.f1 ?? 0) > (best.scores[0].f1.f1 ?? 0) ? row : best));

function scoreTable(rows: readonly Row[]): string {
  const header = rows[0].scores.flatMap(({ part }) =>
    ["P", "R", "F1", "NIST"].map((measure) => `${escaped(part)} ${measure}`),
  );
  const cells = ({ scores }: Row): string[] =>
    scores.flatMap(({ f1, nist }) => [f1.precision, f1.recall, f1.f1, nist.nist].map(percent));
  return table(
    ["Features", "System", ...header],
    rows.map((row) => [escaped(row.features), row.system, ...cells(row)]),
  );
}

/** Each system against its rival: the same without the language model, or the classifier that was best on dev. */
function significanceTable(rows: readonly Row[]): string {
  const bestClassifier = (features: string): Row =>
    bestOnDev(rows.filter((row) => row.features === features && row.role === "classifier"));
  const rivalOf = (row: Row): Row | undefined => {
    if (row.role === "combination") return bestClassifier(row.features);
    if (row.role === "classifier")
      return row === bestClassifier(row.features) && row.features !== rows[0].features
        ? bestClassifier(rows[0].features)
        : undefined;
    return rows.find(
      ({ features, system }) => features === row.features && system === row.system.replace(/ (\+|without) .*/, ""),
    );
  };
  const tests = rows.flatMap((row) => {
    const rival = rivalOf(row);
    if (!rival) return [];
    const cells = row.scores.slice(1).map((score, k) => {
      const { z, p } = zTest(rival.scores[k + 1].nist, score.nist, score.gaps);
      return `z ${z.toFixed(2)}, p ${p.toFixed(3)}${p < 0.05 ? " (significant)" : ""}`;
    });
    return [[escaped(`${row.features} ${row.system}`), escaped(`${rival.features} ${rival.system}`), ...cells]];
  });
  return tests.length === 0
    ? ""
    : `Z-tests on the number of errors; a positive z favours the first system.\n\n${table(["System", "Against", ...rows[0].scores.slice(1).map(({ part }) => escaped(part))], tests)}`;
}

/** On the first test set: each classifier, and each feature set's best system. */
function plots(rows: readonly Row[]): [curves: string, calibration: string] {
  const best = [...new Set(rows.map(({ features }) => features))].map((name) =>
    bestOnDev(rows.filter((row) => row.features === name && row.system !== "vote")),
  );
  const shown = [...new Set([...rows.filter(({ role }) => role === "classifier"), ...best])].map(
    ({ features, system, scores }) => ({ name: `${features} ${system}`, ...scores[1] }),
  );
  const curves = shown.map(({ name, curve }) => ({
    name,
    points: curve.flatMap(({ recall, precision }) =>
      recall === null || precision === null ? [] : [{ x: recall, y: precision }],
    ),
  }));
  const calibration = shown.map(({ name, reliability }) => ({
    name,
    points: reliability.map(({ predicted, observed }) => ({ x: predicted, y: observed })),
  }));
  return [
    unitPlot(curves, "Recall", "Precision", false),
    unitPlot(calibration, "Probability", "Share of boundaries", true),
  ];
}

/** Runs a recipe whose paths start from `folder`. Returns the report's files by name. */
export async function runRecipe(
  { title, seed, experiments }: Recipe,
  folder: string,
  progress: TrainingPlan["report"],
  onNotice: (message: string) => void,
): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  const sections = [`# ${escaped(title)}`, "Precision (P), recall (R), F1 and NIST error are in percent."];
  for (const [k, experiment] of experiments.entries()) {
    try {
      const { kind, prepare } = await loadData(experiment, folder, seed, progress, onNotice);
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
      const [curves, calibration] = plots(rows);
      files.set(`curves-${k + 1}.svg`, curves).set(`calibration-${k + 1}.svg`, calibration);
      sections.push(
        `## ${escaped(experiment.name)}`,
        scoreTable(rows),
        significanceTable(rows),
        `![Precision and recall](curves-${k + 1}.svg)`,
        `![Calibration](calibration-${k + 1}.svg)`,
      );
    } catch (error) {
      throw locate(experiment.name, error);
    }
  }
  return files.set("report.md", `${sections.filter(Boolean).join("\n\n")}\n`);
}
