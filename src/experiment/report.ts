import { type Metrics, percent } from "../evaluate/metrics.js";
import { zTest } from "../evaluate/significance.js";
import type { ExperimentData } from "./data.js";
import type { Row } from "./grid.js";
import { PAPER_FEATURES } from "./paper-tokens.js";
import { unitPlot } from "./plots.js";
import type { Experiment } from "./recipe.js";

export interface ExperimentResult extends Pick<ExperimentData, "sizes" | "shipped"> {
  readonly experiment: Experiment;
  readonly rows: readonly Row[];
}

const escaped = (text: string): string => text.replace(/[\\`*_<>[\]|&]/g, "\\$&").replace(/\s+/g, " ");
const tableRow = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
const table = (header: readonly string[], rows: readonly string[][]): string =>
  [header, header.map(() => "---"), ...rows].map(tableRow).join("\n");

const bestOnDev = (rows: readonly Row[]): Row =>
  rows.reduce((best, row) => ((row.scores[0].f1.f1 ?? 0) > (best.scores[0].f1.f1 ?? 0) ? row : best));

const nameOf = ({ features, system }: Row): string => escaped(`${features} ${system}`);

const measureNames = ({ scores }: Row): string[] =>
  scores.flatMap(({ part }) => ["P", "R", "F1", "NIST"].map((measure) => `${escaped(part)} ${measure}`));
const measures = (forF1: Metrics, forNist: Metrics): string[] =>
  [forF1.precision, forF1.recall, forF1.f1, forNist.nist].map(percent);
const measuresOf = ({ scores }: Row): string[] => scores.flatMap(({ f1, nist }) => measures(f1, nist));

function summary({ experiment, rows, sizes, shipped }: ExperimentResult): string[] {
  const best = bestOnDev(rows);
  const findings = best.scores
    .map(
      ({ part, f1 }, k) =>
        `On ${escaped(part)}, its F1 is ${percent(f1.f1)} and the shipped model's is ${percent(shipped[k].f1)}.`,
    )
    .slice(1);
  const choice = rows.length === 1 ? "The one system is" : `Of ${rows.length} systems, the best by F1 on dev is`;
  const countsTokens = rows.some(({ features }) => Object.hasOwn(PAPER_FEATURES, features));
  return [
    `### ${escaped(experiment.name)}`,
    `${choice} **${nameOf(best)}**. ${findings.join(" ")}`,
    table(
      ["Data", "Documents", "Sentences", "Words"],
      sizes.map(({ name, documents, sentences, words }) => [
        escaped(name),
        ...[documents, sentences, words].map((count) => count.toLocaleString("en")),
      ]),
    ),
    table(
      ["System", ...measureNames(best)],
      [
        [nameOf(best), ...measuresOf(best)],
        ["shipped model", ...shipped.flatMap((own) => measures(own, own))],
      ],
    ),
    countsTokens
      ? "The text paper's features are scored over tokens, with the end of each document as a boundary. The other rows leave those ends out."
      : "",
  ];
}

const KEY = [
  "All figures are in percent. P is precision, and R is recall. NIST is the NIST error: the false and the missed",
  "boundaries over the true ones, so lower is better. The shipped model uses its default threshold in every column. It",
  "learnt from other data, and may have seen a public corpus; its model card lists them.",
].join(" ");

const thresholdNote = ({ tuneThresholds }: Experiment): string =>
  tuneThresholds
    ? "P, R and F1 use the threshold that gave a system its best F1 on dev, and NIST uses the one that gave its least NIST error there. The last two columns show them. A vote is cut at half of the votes, and its members have those thresholds."
    : "Every column uses a threshold of 0.5.";

const scoreTable = (rows: readonly Row[]): string =>
  table(
    ["Features", "System", ...measureNames(rows[0]), "Threshold for P, R and F1", "Threshold for NIST"],
    rows.map((row) => [
      escaped(row.features),
      row.system,
      ...measuresOf(row),
      `${row.thresholds.f1}`,
      `${row.thresholds.nist}`,
    ]),
  );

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
    return [[nameOf(row), nameOf(rival), ...cells]];
  });
  return tests.length === 0
    ? ""
    : `These Z-tests compare the numbers of errors at the thresholds for NIST. A positive z favours the first system.\n\n${table(["System", "Against", ...rows[0].scores.slice(1).map(({ part }) => escaped(part))], tests)}`;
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

/** A report's files, by name. */
export function reportFiles(title: string, results: readonly ExperimentResult[]): Map<string, string> {
  const files = new Map<string, string>();
  const details = results.flatMap(({ experiment, rows }, k) => {
    const [curves, calibration] = plots(rows);
    files.set(`curves-${k + 1}.svg`, curves).set(`calibration-${k + 1}.svg`, calibration);
    return [
      `## ${escaped(experiment.name)}: all systems`,
      thresholdNote(experiment),
      scoreTable(rows),
      significanceTable(rows),
      `![Precision and recall](curves-${k + 1}.svg)`,
      `![Calibration](calibration-${k + 1}.svg)`,
    ];
  });
  const sections = [`# ${escaped(title)}`, "## Summary", ...results.flatMap(summary), KEY, ...details];
  return files.set("report.md", `${sections.filter(Boolean).join("\n\n")}\n`);
}
