import { Additive, type AdditiveData } from "./additive.js";
import { Network, type NetworkData } from "./network/network.js";
import type { Classifier } from "./rows.js";
import { LinearSvm, type LinearSvmData, QuadraticSvm, type QuadraticSvmData } from "./svm.js";

export type ClassifierData = AdditiveData | LinearSvmData | QuadraticSvmData | NetworkData;
export type Learner = ClassifierData["learner"];

export const LEARNERS = ["boost", "maxent", "svm", "svm2", "network"] as const satisfies readonly Learner[];

export function createClassifier(data: ClassifierData): Classifier {
  if (data.learner === "network") return new Network(data);
  if (data.learner === "svm2") return new QuadraticSvm(data);
  return data.learner === "svm" ? new LinearSvm(data) : new Additive(data);
}
