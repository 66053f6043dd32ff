import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { textTables } from "./tables/text.js";

const unpadded = (markdown) => markdown.replace(/ +/g, " ").replace(/-{3,}/g, "---");

it("publishes the text figures that the shipped model gets", () => {
  const page = unpadded(readFileSync("docs/results.md", "utf8"));
  for (const table of textTables()) expect(page).toContain(unpadded(table));
});
