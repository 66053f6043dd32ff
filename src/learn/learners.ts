import { choose } from "../errors.js";
import { boost } from "./boost.js";
import type { LearnerDefinition } from "./learner.js";
import { linearSvm } from "./linear-svm.js";
import { maxEnt } from "./maxent.js";
import { network } from "./network/learner.js";
import { quadraticSvm } from "./quadratic-svm.js";
import type { Classifier } from "./rows.js";

const LEARNER_TABLE = [boost, maxEnt, linearSvm, quadraticSvm, network] as const;

export type ClassifierData = ReturnType<(typeof LEARNER_TABLE)[number]["train"]>;
export type Learner = ClassifierData["learner"];
export type AnyLearner = LearnerDefinition<ClassifierData, object>;

export const LEARNERS: readonly Learner[] = LEARNER_TABLE.map(({ name }) => name);

export const learnerNamed = (name: Learner): AnyLearner => choose<AnyLearner>("a learner", name, LEARNER_TABLE);

export const createClassifier = (data: ClassifierData): Classifier => learnerNamed(data.learner).load(data);
