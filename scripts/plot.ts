// Draws docs/results.svg from two tables of docs/results.md.
import { readFileSync, writeFileSync } from "node:fs";
import * as Plot from "@observablehq/plot";
import { toSvg } from "../src/experiment/plots.js";

const tables = (readFileSync("docs/results.md", "utf8").match(/(^\|.*\n)+/gm) ?? []).map((table) =>
  table.split("\n").map((row) =>
    row
      .split("|")
      .slice(1)
      .map((cell) => cell.trim()),
  ),
);
const tableOf = (firstCell: string): string[][] => tables.find(([header]) => header[0] === firstCell) ?? [];

const [names, , englishSpeeds] = tableOf("MB/s on one thread");
const splitters = tableOf("Splitter")
  .slice(2, -1)
  .map(([title, unseenEnglishF1]) => ({ name: title.split(" ")[0], f1: Number(unseenEnglishF1) }))
  .map((splitter) => ({ ...splitter, speed: Number(englishSpeeds[names.indexOf(splitter.name)]) }))
  .filter(({ speed }) => speed > 0);
const place = { x: "speed", y: "f1", fill: ({ name }: { name: string }) => (name === "endmark" ? "#c2410c" : "#555") };

writeFileSync(
  "docs/results.svg",
  toSvg({
    width: 640,
    height: 340,
    marginBottom: 40,
    grid: true,
    x: { label: "MB/s on one thread", domain: [0, 140] },
    y: { label: "Mean F1 on 8 unseen English sets", domain: [92, 98] },
    marks: [
      Plot.dot(splitters, { ...place, r: 5 }),
      Plot.text(splitters, { ...place, text: "name", dx: 10, textAnchor: "start" }),
    ],
  }),
);
