import { BREAK, CLASS_MASK, DOT, HAN, PHRASAL, SPACE, STOP } from "../../src/text/kernel/classes";
import { ATOMS_AT, CODES_AT, INFOS_AT, KINDS_AT } from "../../src/text/layout";
import { infoOf } from "./host";

/** An array at a fixed address, with no bounds checks. */
@unmanaged
export class Region<T> {
  @inline
  @operator("[]")
  get(index: i32): i32 {
    return <i32>load<T>(changetype<usize>(this) + ((<usize>index) << alignof<T>()));
  }

  @inline
  @operator("[]=")
  set(index: i32, value: i32): void {
    store<T>(changetype<usize>(this) + ((<usize>index) << alignof<T>()), <T>value);
  }
}

export const atoms = changetype<Region<i32>>(ATOMS_AT);
/** The stretch of text being scanned, and each character's class. */
export const codes = changetype<Region<u16>>(CODES_AT);
export const kinds = changetype<Region<u8>>(KINDS_AT);
/** By UTF-16 unit, once it has been seen. */
export const infos = changetype<Region<i32>>(INFOS_AT);

export function isWordClass(kind: i32): bool {
  return kind <= PHRASAL;
}

export function isUnspaced(kind: i32): bool {
  return <u32>(kind - HAN) <= <u32>(PHRASAL - HAN);
}

export function isWhite(kind: i32): bool {
  return <u32>(kind - SPACE) <= <u32>(BREAK - SPACE);
}

export function isTerminal(kind: i32): bool {
  return <u32>(kind - DOT) <= <u32>(STOP - DOT);
}

export function isHighSurrogate(code: i32): bool {
  return (code & 0xfc00) === 0xd800;
}

function learn(at: i32, length: i32): i32 {
  const code = codes[at];
  const isPair = isHighSurrogate(code) && at + 1 < length && (codes[at + 1] & 0xfc00) === 0xdc00;
  const info = infoOf(isPair ? 0x10000 + ((code & 0x3ff) << 10) + (codes[at + 1] & 0x3ff) : code);
  // The class of half a pair depends on the other half, so it is not kept.
  infos[code] = isHighSurrogate(code) ? code << 8 : info;
  return info & CLASS_MASK;
}

export function classify(length: i32): void {
  let at = 0;
  while (at < length) {
    // With no call in it, this loop keeps all that it needs in registers.
    for (; at + 4 <= length; at += 4) {
      const a = infos[codes[at]] & CLASS_MASK;
      const b = infos[codes[at + 1]] & CLASS_MASK;
      const c = infos[codes[at + 2]] & CLASS_MASK;
      const d = infos[codes[at + 3]] & CLASS_MASK;
      if (a * b * c * d === 0) break;
      store<i32>(at, a | (b << 8) | (c << 16) | (d << 24), KINDS_AT, 1);
    }
    if (at === length) return;
    const known = infos[codes[at]] & CLASS_MASK;
    kinds[at] = known === 0 ? learn(at, length) : known;
    at++;
  }
}

/** How many line breaks the white space at `at` adds: none for the second half of CRLF, two for a paragraph separator. */
export function breaksAt(at: i32): i32 {
  if (kinds[at] !== BREAK) return 0;
  return codes[at] === 0x2029 ? 2 : codes[at] === 10 && at > 0 && codes[at - 1] === 13 ? 0 : 1;
}

export enum Code {
  tab = 9,
  space = 32,
  openAngle = 60,
  closeAngle = 62,
  openSquare = 91,
  closeSquare = 93,
  invertedBang = 0xa1,
  invertedQuestion = 0xbf,
}
