// A model has over a hundred weights at a gap, each for several atoms at once. They are shared out among a few facts.

import { LEARNERS } from "../learn/learners.js";
import { atomsOf } from "../model/templates.js";
import type { Observation } from "../text/splitter.js";
import { type Fact, factsOf, type Topic } from "./text-facts.js";
import { heaviestFirst, type Reason } from "./verdict.js";

/** The first pattern that matches an atom's name gives its topic. The other atoms describe the gap itself. */
const TOPICS: readonly (readonly [RegExp, Topic])[] = [
  [/^prev\./, "prev"],
  [/^next\.(?!shape|script)/, "next"],
  [/^(prev2|before|earlier|behind)\./, "behind"],
  [/^(next2|later|ahead)\./, "ahead"],
  [/^(run\.|habit|phrase)/, "run"],
  [/^quote/, "quote"],
  [/^bracket/, "bracket"],
  [/^line\./, "line"],
  [/^list/, "list"],
];

const topicsByTemplate = new Map<string, Topic[]>();

function topicsOf(template: string): Topic[] {
  const known = topicsByTemplate.get(template);
  if (known) return known;
  const all = atomsOf(template).flatMap((atom) => TOPICS.find(([pattern]) => pattern.test(atom))?.[1] ?? []);
  const topics = [...new Set(all)];
  topicsByTemplate.set(template, topics);
  return topics;
}

/** Lighter reasons are summed in one. */
const LEAST_WEIGHT = 0.15;

/**
 * Each template's weight is divided equally among the facts that it reads. The gap itself gets the rest, which includes the
 * model's bias, so the reasons add up to the log-odds.
 */
export function reasonsFor({ contributions, logOdds, surroundings }: Observation): Reason[] {
  if (!surroundings) return [{ text: "There is no mark, so a speech model weighed the words", weight: logOdds }];
  const { gap, facts } = factsOf(surroundings);
  const weights = new Map<Fact, number>();
  let rest = logOdds;
  for (const { feature, weight } of contributions) {
    const read = LEARNERS.some((name) => name === feature)
      ? [`The model's ${feature} classifier, which weighs all facts together`]
      : topicsOf(feature).flatMap((topic) => facts[topic] ?? []);
    for (const fact of read) weights.set(fact, (weights.get(fact) ?? 0) + weight / read.length);
    if (read.length > 0) rest -= weight;
  }
  const reasons = [...weights].map(([fact, weight]) => ({
    text: typeof fact === "string" ? fact : fact(weight),
    weight,
  }));
  const light = reasons.filter(({ weight }) => Math.abs(weight) < LEAST_WEIGHT);
  const others = light.reduce((sum, { weight }) => sum + weight, 0);
  return [
    ...heaviestFirst([{ text: gap, weight: rest }, ...reasons.filter((own) => !light.includes(own))]),
    ...(others === 0 ? [] : [{ text: "Smaller things, together", weight: others }]),
  ];
}
