// Draws docs/results.svg from the first table of docs/results.md.
import { readFileSync, writeFileSync } from "node:fs";
import * as Plot from "@observablehq/plot";
import { toSvg } from "../src/experiment/plots.js";

const [table] = /(^\|.*\n)+/m.exec(readFileSync("docs/results.md", "utf8")) ?? [""];
const splitters = table
  .split("\n")
  .map((row) => row.split("|").map((cell) => cell.trim()))
  .map(([, name, f1, speed]) => ({ name: name?.split(" ")[0], f1: Number(f1), speed: Number(speed) }))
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
    y: { label: "Mean F1 on 12 English sets", domain: [92, 98] },
    marks: [
      Plot.dot(splitters, { ...place, r: 5 }),
      Plot.text(splitters, { ...place, text: "name", dx: 10, textAnchor: "start" }),
    ],
  }),
);
