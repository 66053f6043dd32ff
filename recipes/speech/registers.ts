import { type Medium, shippableSources, sources, splitPath } from "../corpora.js";
import type { Mixture } from "./data.js";
import type { DevSet } from "./dev.js";

/**
 * How far a corpus is from talk. A network is told each training row's register, and never the register of talk, so
 * what it learns of the sentences of novels or of parliaments does not become its habit.
 */
export type Register = "talk" | "parliament" | "fiction" | "prose" | "isolated";

/** The first that matches a corpus's `kind` holds. */
const KINDS: readonly (readonly [RegExp, Register])[] = [
  [/^speech: (parliament|presidential)/, "parliament"],
  [/^(speech|chat)/, "talk"],
  [/^(fiction|drama)/, "fiction"],
  [/^isolated/, "isolated"],
];

export function registerOf(medium: Mixture[number][0], name: string): Register {
  if (medium !== "prose" && medium !== "text") return "talk";
  const { kind = "", order } = sources(medium).find((source) => source.name === name) ?? {};
  return order === "shuffled" ? "isolated" : (KINDS.find(([pattern]) => pattern.test(kind))?.[1] ?? "prose");
}

/** Legal text is nothing like speech, and the prose folder has more of Common Voice. */
const LEFT_OUT = /multilegal|commonvoice/;

/** Every corpus of a language that a shipped model may learn from, as many times over as its register's share says. */
export function corporaOf(language: string, copies: Readonly<Record<Register, number>>): Mixture {
  return (["prose", "text"] satisfies Medium[]).flatMap((medium) =>
    shippableSources(medium)
      .filter(({ lang }) => lang === language)
      .filter(({ name }) => medium === "prose" || !LEFT_OUT.test(name))
      .map(({ name }) => [medium, name, copies[registerOf(medium, name)]] as const),
  );
}

/** The dev splits of a language's talk and chat, whether or not a model may learn from those corpora. */
export function talkDevOf(language: string): DevSet[] {
  return sources("prose")
    .filter(({ lang, name }) => lang === language && splitPath("prose", name, "dev"))
    .filter(({ name }) => registerOf("prose", name) === "talk")
    .map(({ name }) => ({ name, medium: "prose" }));
}
