/** A Markdown table. Numbers get one decimal, and a missing value leaves its cell empty. */
export function table(header, rows) {
  const cell = (value) => (typeof value === "number" ? value.toFixed(1) : (value ?? ""));
  return [header, header.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`).join("\n");
}
