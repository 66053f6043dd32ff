import type { TrainingHost } from "./network/host.js";
import type { Classifier, Examples, OnProgress } from "./rows.js";

/** What a training run is like, from which a learner chooses its settings. */
export interface Task {
  readonly kind: "text" | "speech";
  readonly rows: number;
  readonly seed: number;
  readonly host?: TrainingHost;
  /** The ids of a row that suffice for a learner that sees the neighbouring rows too. By default, all. */
  readonly sequenceInputs?: readonly number[];
}

/** A valibot schema for each field. The type is loose, since the published types must not need valibot. */
export type FieldSchemas = Readonly<Record<string, object>>;

/** A row of the table in learners.ts. `Data` is what a model file holds of a trained classifier. */
export interface LearnerDefinition<Data extends { readonly learner: string }, Options> {
  readonly name: Data["learner"];
  train(examples: Examples, options?: Options, onProgress?: OnProgress): Data;
  /** The options that `endmark train` and `endmark experiment` use. */
  optionsFor(task: Task): Options;
  load(data: Data): Classifier;
  /** The fields of `Data`, apart from `learner`. A function, so that only programs that open a file build it. */
  schema(): FieldSchemas;
  /** Whether valid fields also fit each other, and rows of this many ids and values. */
  fits(data: Data, idWidth: number, valueWidth: number): boolean;
  /** What one id adds to a row's score. A learner with no weight for each feature leaves this out. */
  explain?(data: Data, id: number): number;
  /** Whether it also predicts commas, question marks and capitals. */
  readonly hasSideTasks?: boolean;
}

/** With fewer rows than this, even the rarest features are worth learning. */
export const FEW_ROWS = 20_000;
