import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";

export interface Series {
  readonly name: string;
  readonly points: readonly { x: number; y: number }[];
}

/** A plot as a file of its own. */
export function toSvg(options: Plot.PlotOptions): string {
  const { document } = parseHTML("<html><body></body></html>");
  const svg = Plot.plot({ document, style: { background: "white", color: "black", fontSize: "12px" }, ...options });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  return `${svg.outerHTML.replace(/\d+\.\d{3,}/g, (number) => `${Number(Number(number).toFixed(2))}`)}\n`;
}

/** Curves over the unit square, with a key beside it. */
export function unitPlot(series: readonly Series[], xLabel: string, yLabel: string, diagonal: boolean): string {
  const points = series.flatMap(({ name, points: own }) => own.map((point) => ({ name, ...point })));
  return toSvg({
    width: 720,
    height: 440,
    marginRight: 260,
    marginBottom: 40,
    grid: true,
    x: { label: xLabel, domain: [0, 1] },
    y: { label: yLabel, domain: [0, 1] },
    marks: [
      diagonal
        ? Plot.line(
            [
              [0, 0],
              [1, 1],
            ],
            { stroke: "#999", strokeDasharray: "4 4" },
          )
        : null,
      Plot.line(points, { x: "x", y: "y", stroke: "name", marker: diagonal ? "dot" : "none" }),
      Plot.text([...series], {
        x: 1,
        y: (_, k) => 1 - 0.05 * k,
        dx: 14,
        text: "name",
        fill: "name",
        textAnchor: "start",
        fontWeight: "bold",
      }),
    ],
  });
}
