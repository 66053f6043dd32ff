const each = (parts: string, fields: string): string[] =>
  parts.split(" ").flatMap((part) => fields.split(" ").map((field) => `${part}.${field}`));

/** The facts about a gap from which features are made, in the order of layout.ts. docs/features.md explains them. */
export const ATOM_NAMES: readonly string[] = [
  ...each(
    "prev2 prev next next2",
    "word shape length script case starter ender dotted listed label suffix ending prefix opening tag",
  ),
  ...each("earlier before trail lead after later", "marks terminal edge"),
  ..."language space quote bracket list habit prior phrase".split(" "),
  ...each("run", "words opener case commas"),
  ...each("line", "length fit opener before"),
  "run.word",
];

/** Whether an atom needs the second, dearer look at a gap. */
export const isFar = (name: string): boolean =>
  /^(prev2|next2|earlier|before|later)\.|\.(suffix|ending|prefix|opening|tag)$|^run\.word$/.test(name);
