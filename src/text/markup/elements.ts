import type { BlockKind } from "../sentence.js";

const all = (names: string, kind: BlockKind | undefined): [string, BlockKind | undefined][] =>
  names.split(" ").map((name) => [name, kind]);

/** The HTML elements that end a sentence. One without a kind takes that of the element around it. */
export const BLOCK_ELEMENTS: ReadonlyMap<string, BlockKind | undefined> = new Map([
  ...all("h1 h2 h3 h4 h5 h6 title caption summary legend", "heading"),
  ...all("li dt dd option", "listItem"),
  ...all("td th", "tableCell"),
  ...all("blockquote", "quote"),
  ...all("pre", "code"),
  ...all(
    "p div ul ol dl table thead tbody tfoot tr hr html head body main section article aside header footer nav",
    undefined,
  ),
  ...all("figure figcaption address details dialog fieldset form menu hgroup center select textarea", undefined),
]);
