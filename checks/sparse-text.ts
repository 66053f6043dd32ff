/** Rows in the text format of LIBLINEAR and LIBSVM. `valuesOf` gives a row's continuous features. */
export function sparseText({ columns, width, dimension }, labels, valuesOf = (_row) => []) {
  return Array.from(labels, (label, row) => {
    // Two templates may hash to one column.
    const own = [...columns.slice(row * width, (row + 1) * width).sort()].filter(Boolean);
    const discrete = [...new Set(own)].map((column) => `${column}:${own.filter((other) => other === column).length}`);
    return `${[label ? 1 : -1, ...discrete, ...valuesOf(row).map((value, k) => `${dimension + k}:${value}`)].join(" ")}\n`;
  }).join("");
}
