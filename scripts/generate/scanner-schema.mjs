// Turns src/text/kernel/schema.ts into source for both sides of the scanner, and into the manual's table of atoms.
import { hashText } from "../../src/learn/math.ts";
import { NEAR } from "../../src/text/kernel/constants.ts";
import {
  ALL_ATOMS,
  FIELD_BYTES,
  GAP_ATOMS,
  MARK_ATOMS,
  PARTS,
  REGIONS,
  STRUCTS,
  WORD_ATOMS,
} from "../../src/text/kernel/schema.ts";

const CACHE_LINE_BYTES = 64;

const alignedTo = (size, offset) => Math.ceil(offset / size) * size;
const identifierOf = ({ name, identifier }) =>
  identifier ?? name.replace(/\.(\w)/g, (_, letter) => letter.toUpperCase());
const constantCase = (name) => name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toUpperCase();
const positionOf = (name) => ALL_ATOMS.findIndex((atom) => atom.name === name);

function enumOf(name, rows, valueFor) {
  const members = rows.map((row, k) => `  ${identifierOf(row)} = ${valueFor(row, k)},\n`);
  return `export enum ${name} {\n${members.join("")}}`;
}

/** Each field lies at a multiple of its size, as AssemblyScript places it. */
function structOf(types) {
  let end = 0;
  const fields = Object.entries(types).map(([name, type]) => {
    const offset = alignedTo(FIELD_BYTES[type], end);
    end = offset + FIELD_BYTES[type];
    return [name, { type, offset }];
  });
  return { bytes: alignedTo(FIELD_BYTES.f64, end), fields: Object.fromEntries(fields) };
}

/** Positions and addresses, in the syntax that TypeScript and AssemblyScript share. */
export function memoryModule() {
  let free = 0;
  const regions = REGIONS.flatMap(({ name, bytes }) => {
    const address = free;
    free = alignedTo(CACHE_LINE_BYTES, address + bytes);
    return [`export const ${name}_AT = ${address};`, `export const ${name}_BYTES = ${bytes};`];
  });
  return [
    "// An atom of a word lies at `Part.prev + WordAtom.shape`, and one of the gap itself at `GapAtom.space`.",
    enumOf("Part", PARTS, (part) => ALL_ATOMS.findIndex(({ name }) => name.startsWith(`${part.name}.`))),
    enumOf("WordAtom", WORD_ATOMS, (_, k) => k),
    enumOf("MarkAtom", MARK_ATOMS, (_, k) => k),
    enumOf("GapAtom", GAP_ATOMS, ({ name }) => positionOf(name)),
    ...regions,
    `export const MODEL_AT = ${free};`,
    `export const ENGLISH = ${hashText("en")};`,
  ].join("\n");
}

/** What only JavaScript needs: the atoms' names, and where each struct's fields lie. */
export function hostModule() {
  const names = (constant, atoms) =>
    `export const ${constant}: readonly string[] = ${JSON.stringify(atoms.map(({ name }) => name))};`;
  return [
    names("ATOM_NAMES", ALL_ATOMS),
    `export const ATOM_REACHES: readonly number[] = ${JSON.stringify(ALL_ATOMS.map(({ reach = NEAR }) => reach))};`,
    names(
      "HOSTED_ATOMS",
      ALL_ATOMS.filter(({ hosted }) => hosted),
    ),
    ...Object.entries(STRUCTS).map(
      ([name, types]) => `export const ${constantCase(name)} = ${JSON.stringify(structOf(types))} as const;`,
    ),
  ].join("\n");
}

export function structClasses() {
  const classes = Object.entries(STRUCTS).map(([name, types]) => {
    const fields = Object.entries(types).map(([field, type]) => `  ${field}: ${type};\n`);
    return `@unmanaged\nexport class ${name} {\n${fields.join("")}}`;
  });
  return classes.join("\n");
}

/** Statements that stop the compiler if a class outgrows its region, or a field is not where JavaScript looks for it. */
export function sizeChecks() {
  const held = REGIONS.filter(({ holds }) => holds);
  return [
    ...held.map(({ holds }) => `import { ${holds.type} } from "../scanner/${holds.file}";`),
    `import { ${Object.keys(STRUCTS).join(", ")} } from "./structs";`,
    ...held.map(
      ({ name, bytes, holds }) =>
        `if (offsetof<${holds.type}>() > ${bytes}) ERROR("${holds.type} outgrows its ${bytes} bytes; enlarge ${name} in src/text/kernel/schema.ts");`,
    ),
    ...Object.entries(STRUCTS).flatMap(([name, types]) =>
      Object.entries(structOf(types).fields).map(
        ([field, { offset }]) =>
          `if (offsetof<${name}>("${field}") != ${offset}) ERROR("${name}.${field} is not at byte ${offset}");`,
      ),
    ),
  ].join("\n");
}

/** Its columns are padded as the formatter would pad them. */
function table(heading, atoms, prefix) {
  const rows = [[heading, "Meaning"], ...atoms.map(({ name, meaning }) => [`\`${prefix}${name}\``, meaning])];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .toSpliced(
      1,
      0,
      widths.map((width) => "-".repeat(width)),
    )
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}

export const atomTables = () =>
  [
    table("Atom of a word", WORD_ATOMS, "."),
    table("Atom of marks", MARK_ATOMS, "."),
    table("Atom of the gap", GAP_ATOMS, ""),
  ].join("\n\n");
