import { combineAll, fitCombination, MAJORITY, type Rule } from "../combine/combine.js";
import { countAt, type Metrics, type Objective, reliability, sweep, tuneThresholds } from "../evaluate/metrics.js";
import { createClassifier } from "../learn/learners.js";
import { logit, sigmoid } from "../learn/math.js";
import { calibrated } from "../learn/regression.js";
import { withoutContext } from "../train/examples.js";
import { tuneHiddenEvents } from "../train/hidden-events.js";
import { type TrainingPlan, trainMembers } from "../train/plan.js";
import { checkBothClasses, type Kind } from "../train/split-data.js";
import type { Prepared } from "./data.js";
import type { Experiment } from "./recipe.js";

/** A system on one part of the data. F1 and NIST error each have their own threshold, from dev. */
export interface Score {
  readonly part: string;
  readonly gaps: number;
  readonly f1: Metrics;
  readonly nist: Metrics;
  readonly curve: ReturnType<typeof sweep>;
  readonly reliability: ReturnType<typeof reliability>;
}

export interface Row {
  readonly features: string;
  readonly system: string;
  readonly role: "classifier" | "combination" | "ablation" | "decoded";
  readonly thresholds: Readonly<Record<Objective, number>>;
  /** Dev comes first. */
  readonly scores: readonly Score[];
}

/** A system's probabilities for every row of every part. A vote differs by objective. */
type Outputs = (objective: Objective) => Float32Array[];

/** Trains every classifier on one feature set, and scores each of them and each combination. */
export function runGrid(
  experiment: Experiment,
  kind: Kind,
  features: string,
  { train, parts }: Prepared,
  plan: TrainingPlan,
): Row[] {
  const [dev] = parts;
  const devLabels = withoutContext(dev.examples.labels, dev.examples);
  const labels = parts.map(({ examples, unscored }) =>
    Uint8Array.from([...withoutContext(examples.labels, examples), ...unscored.map(({ gold }) => Number(gold))]),
  );
  const decided = (outputs: readonly Float32Array[]): Float32Array[] =>
    parts.map(({ examples, unscored }, k) =>
      Float32Array.from([...withoutContext(outputs[k], examples), ...unscored.map(({ found }) => Number(found))]),
    );
  const thresholdOf = (outputs: readonly Float32Array[], objective: Objective): number =>
    experiment.tuneThresholds ? tuneThresholds(decided(outputs)[0], labels[0])[objective] : 0.5;

  const rows: Row[] = [];
  const add = (system: string, role: Row["role"], outputs: Outputs): void => {
    const [forF1, forNist] = (["f1", "nist"] as const).map((objective) => {
      const own = outputs(objective);
      return { columns: decided(own), threshold: system === "vote" ? MAJORITY : thresholdOf(own, objective) };
    });
    const scores = parts.map(({ name }, k) => ({
      part: name,
      gaps: labels[k].length,
      f1: countAt(forF1.columns[k], labels[k], forF1.threshold),
      nist: countAt(forNist.columns[k], labels[k], forNist.threshold),
      curve: sweep(forF1.columns[k], labels[k]),
      reliability: reliability(forF1.columns[k], labels[k]),
    }));
    rows.push({ features, system, role, thresholds: { f1: forF1.threshold, nist: forNist.threshold }, scores });
  };

  checkBothClasses(withoutContext(train.labels, train), "training");
  const members = trainMembers(kind, plan, train, dev.examples).map(({ classifier, calibration }) => {
    const ready = createClassifier(classifier);
    return parts.map(({ examples }) => {
      const scores = new Float32Array(examples.count);
      ready.score(examples, scores);
      return scores.map((score) => sigmoid(calibrated(calibration, score)));
    });
  });
  const combined =
    (rule: Rule, chosen: typeof members): Outputs =>
    (objective) => {
      const combination = fitCombination(
        rule,
        chosen.map(([own]) => withoutContext(own, dev.examples)),
        devLabels,
        chosen.map((own) => thresholdOf(own, objective)),
      );
      return parts.map((_, k) =>
        combineAll(
          combination,
          chosen.map((own) => own[k]),
        ),
      );
    };

  const rules = members.length > 1 ? experiment.combinations : [];
  const systems = [
    ...plan.learners.map((learner, k) => [learner, "classifier", (): Float32Array[] => members[k]] as const),
    ...rules.map((rule) => [rule, "combination", combined(rule, members)] as const),
  ];
  for (const [system, role, outputs] of systems) add(system, role, outputs);
  if (members.length > 2 && rules.includes("stacked")) {
    for (const [k, learner] of plan.learners.entries())
      add(`stacked without ${learner}`, "ablation", combined("stacked", members.toSpliced(k, 1)));
  }
  for (const [system, , outputs] of systems) {
    // A vote is no posterior, so it cannot be an observation.
    if (!dev.lattices || system === "vote") continue;
    const logOdds = outputs("f1").map((own) => own.map(logit));
    const settings = tuneHiddenEvents(dev.lattices, logOdds[0], dev.examples);
    const decoded = parts.map(({ lattices }, k) => (lattices?.decode(logOdds[k], settings) ?? logOdds[k]).map(sigmoid));
    add(`${system} + language model`, "decoded", () => decoded);
  }
  return rows;
}
