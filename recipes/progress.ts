import type { OnProgress } from "../src/learn/rows.js";

const PERCENT_A_REPORT = 10;

export function reportProgress(what: string): OnProgress {
  let due = 0;
  return (done) => {
    if (100 * done < due) return;
    console.error(`${what}: ${Math.floor(100 * done)}%, ${Math.round(process.uptime())} s`);
    due = Math.floor(100 * done) + PERCENT_A_REPORT;
  };
}
