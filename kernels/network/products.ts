// Matrix products in 16-bit integers, of which SIMD multiplies eight pairs at once. Addresses and strides are in bytes.
//
// Both factors are packed first, as lines of equal depth: the rows of the left one, and the columns of the right one.
// A panel holds four lines: their four scales, and then, for each two steps of depth, a pair of integers from each line.

/** Each line is scaled to this Euclidean length, so no element overflows 16 bits and no dot product overflows 32. */
const LINE_LENGTH: f32 = 32700;
/** Keeps the scale of a line of zeros finite. */
const LEAST_SQUARE: f32 = 1e-30;
/** Adding 1.5 × 2²³ to a small float leaves the nearest integer in its low bits. */
const ROUNDER: f32 = 12582912;
const VECTOR: usize = 16;
/** The rows that are multiplied by each pair of the right factor's panels while those are in cache. */
const ROW_BLOCK = 32;

function panelBytes(depth: i32): usize {
  return VECTOR + <usize>depth * 8;
}

function scalesFor(squares: v128): v128 {
  return f32x4.div(f32x4.sqrt(f32x4.add(squares, f32x4.splat(LEAST_SQUARE))), f32x4.splat(LINE_LENGTH));
}

function rounded(source: usize, factor: v128): v128 {
  return f32x4.add(f32x4.mul(v128.load(source), factor), f32x4.splat(ROUNDER));
}

/** Packs the columns of a matrix of `depth` rows. Both counts are multiples of 4. */
export function packColumns(target: usize, source: usize, lines: i32, depth: i32, stride: usize): void {
  const panel = panelBytes(depth);
  const width = (<usize>lines) << 2;
  for (let k: usize = 0, to = target; k < width; k += VECTOR, to += panel) v128.store(to, f32x4.splat(0));
  for (let step = 0; step < depth; step += 4) {
    const from = source + step * stride;
    for (let k = from, to = target; k < from + width; k += VECTOR, to += panel) {
      const a = v128.load(k);
      const b = v128.load(k + stride);
      const c = v128.load(k + 2 * stride);
      const d = v128.load(k + 3 * stride);
      const sum = f32x4.add(f32x4.add(f32x4.mul(a, a), f32x4.mul(b, b)), f32x4.add(f32x4.mul(c, c), f32x4.mul(d, d)));
      v128.store(to, f32x4.add(v128.load(to), sum));
    }
  }
  for (let k: usize = 0, to = target; k < width; k += VECTOR, to += panel) v128.store(to, scalesFor(v128.load(to)));
  for (let step = 0; step < depth; step += 4) {
    const from = source + step * stride;
    for (let k = from, scales = target; k < from + width; k += VECTOR, scales += panel) {
      const factor = f32x4.div(f32x4.splat(1), v128.load(scales));
      const to = scales + VECTOR + step * 8;
      v128.store(to, paired(rounded(k, factor), rounded(k + stride, factor)));
      v128.store(to, paired(rounded(k + 2 * stride, factor), rounded(k + 3 * stride, factor)), VECTOR);
    }
  }
}

/** The low halves of two vectors' lanes, in turn. */
function paired(first: v128, second: v128): v128 {
  return v128.or(v128.and(first, i32x4.splat(0xffff)), i32x4.shl(second, 16));
}

/** Packs the rows of a matrix. `depth` is a multiple of 8. */
export function packRows(target: usize, source: usize, lines: i32, depth: i32, stride: usize): void {
  const width = (<usize>depth) << 2;
  for (let line = 0; line < lines; line++) {
    const from = source + line * stride;
    let even = f32x4.splat(0);
    let odd = even;
    for (let k = from; k < from + width; k += 2 * VECTOR) {
      even = f32x4.add(even, f32x4.mul(v128.load(k), v128.load(k)));
      odd = f32x4.add(odd, f32x4.mul(v128.load(k, VECTOR), v128.load(k, VECTOR)));
    }
    let sum = f32x4.add(even, odd);
    sum = f32x4.add(sum, f32x4.shuffle(sum, sum, 2, 3, 0, 1));
    const scale = scalesFor(f32x4.add(sum, f32x4.shuffle(sum, sum, 1, 0, 3, 2)));
    const factor = f32x4.div(f32x4.splat(1), scale);
    let to = target + (line >> 2) * panelBytes(depth) + (line & 3) * 4;
    v128.store32_lane(to, scale, 0);
    for (let k = from; k < from + width; k += 2 * VECTOR, to += 4 * VECTOR) {
      const pairs = i16x8.shuffle(rounded(k, factor), rounded(k + VECTOR, factor), 0, 2, 4, 6, 8, 10, 12, 14);
      v128.store32_lane(to, pairs, 0, VECTOR);
      v128.store32_lane(to, pairs, 1, 2 * VECTOR);
      v128.store32_lane(to, pairs, 2, 3 * VECTOR);
      v128.store32_lane(to, pairs, 3, 4 * VECTOR);
    }
  }
}

/** Writes eight sums of one row. */
function storeSums(to: usize, low: v128, high: v128, rowScale: usize, left: usize, right: usize, adds: bool): void {
  const scale = v128.load32_splat(rowScale);
  const first = f32x4.mul(f32x4.mul(f32x4.convert_i32x4_s(low), scale), v128.load(left));
  const second = f32x4.mul(f32x4.mul(f32x4.convert_i32x4_s(high), scale), v128.load(right));
  v128.store(to, adds ? f32x4.add(first, v128.load(to)) : first);
  v128.store(to, adds ? f32x4.add(second, v128.load(to, VECTOR)) : second, VECTOR);
}

/** For a row that fills no panel, as a live stream's do. `own` is where its scale lies. */
function multiplyRow(c: usize, own: usize, b: usize, depth: i32, width: i32, adds: bool): void {
  const panel = panelBytes(depth);
  for (let column = 0; column < width; column += 8) {
    const left = b + (column >> 2) * panel;
    const right = left + panel;
    let low = i32x4.splat(0);
    let high = low;
    let fromA = own + VECTOR;
    for (let from = left + VECTOR; from < right; from += 2 * VECTOR, fromA += 2 * VECTOR) {
      const x = v128.load32_splat(fromA);
      const y = v128.load32_splat(fromA, VECTOR);
      low = i32x4.add(low, twoSteps(x, y, from));
      high = i32x4.add(high, twoSteps(x, y, from + panel));
    }
    inline.always(storeSums(c + (column << 2), low, high, own, left, right, adds));
  }
}

function twoSteps(x: v128, y: v128, from: usize): v128 {
  return i32x4.add(i32x4.dot_i16x8_s(x, v128.load(from)), i32x4.dot_i16x8_s(y, v128.load(from, VECTOR)));
}

/** Writes or adds the product of packed A and B to C. `width` is a multiple of 8. */
export function multiply(c: usize, a: usize, b: usize, rows: i32, depth: i32, width: i32, adds: bool): void {
  const inPanels = rows & ~3;
  multiplyPanels(c, a, b, inPanels, depth, width, adds);
  const lastPanel = a + (rows >> 2) * panelBytes(depth);
  for (let row = inPanels; row < rows; row++)
    multiplyRow(c + ((row * width) << 2), lastPanel + (row & 3) * 4, b, depth, width, adds);
}

function multiplyPanels(c: usize, a: usize, b: usize, rows: i32, depth: i32, width: i32, adds: bool): void {
  const panel = panelBytes(depth);
  const stride = (<usize>width) << 2;
  for (let block = 0; block < rows; block += ROW_BLOCK) {
    for (let column = 0; column < width; column += 8) {
      const left = b + (column >> 2) * panel;
      const right = left + panel;
      for (let row = block; row < min(rows, block + ROW_BLOCK); row += 4) {
        const own = a + (row >> 2) * panel;
        let s00 = i32x4.splat(0);
        let s01 = s00;
        let s10 = s00;
        let s11 = s00;
        let s20 = s00;
        let s21 = s00;
        let s30 = s00;
        let s31 = s00;
        let fromA = own + VECTOR;
        let fromLeft = left + VECTOR;
        do {
          const b0 = v128.load(fromLeft);
          const b1 = v128.load(fromLeft + panel);
          let x = v128.load32_splat(fromA);
          s00 = i32x4.add(s00, i32x4.dot_i16x8_s(x, b0));
          s01 = i32x4.add(s01, i32x4.dot_i16x8_s(x, b1));
          x = v128.load32_splat(fromA, 4);
          s10 = i32x4.add(s10, i32x4.dot_i16x8_s(x, b0));
          s11 = i32x4.add(s11, i32x4.dot_i16x8_s(x, b1));
          x = v128.load32_splat(fromA, 8);
          s20 = i32x4.add(s20, i32x4.dot_i16x8_s(x, b0));
          s21 = i32x4.add(s21, i32x4.dot_i16x8_s(x, b1));
          x = v128.load32_splat(fromA, 12);
          s30 = i32x4.add(s30, i32x4.dot_i16x8_s(x, b0));
          s31 = i32x4.add(s31, i32x4.dot_i16x8_s(x, b1));
          fromA += VECTOR;
          fromLeft += VECTOR;
        } while (fromLeft < right);
        const to = c + row * stride + (column << 2);
        inline.always(storeSums(to, s00, s01, own, left, right, adds));
        inline.always(storeSums(to + stride, s10, s11, own + 4, left, right, adds));
        inline.always(storeSums(to + 2 * stride, s20, s21, own + 8, left, right, adds));
        inline.always(storeSums(to + 3 * stride, s30, s31, own + 12, left, right, adds));
      }
    }
  }
}
