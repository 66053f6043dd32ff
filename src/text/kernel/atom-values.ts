// The values of the atoms that explanations put into words. The scanner in kernels/ compiles this file too, and saved
// models depend on every number.

export enum Shape {
  none,
  lower,
  capitalised,
  capitals,
  initial,
  letter,
  smallNumber,
  number,
  year,
  compoundNumber,
  dottedCapitals,
  dottedLower,
  dottedMixed,
  address,
  lowerMixed,
  upperMixed,
  digitMixed,
  roman,
  caseless,
  dottedCaseless,
  han,
  kana,
  phrasal,
  domain,
}

export enum Spacing {
  none,
  single,
  double,
  wide,
  lineBreak,
  indented,
}

export enum RunCase {
  noCapitals,
  fewCapitals,
  manyCapitals,
  titleCase,
  startsLower,
}

/** How a line ends against the widest line of its paragraph so far. */
export enum LineFit {
  unknown,
  muchRoom,
  someRoom,
  wider,
  full,
}

export enum LabelRole {
  none,
  opens,
  continues,
}
export const LABEL_ROLES = 3;
