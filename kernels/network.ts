// SIMD kernels of the sequence network, in AssemblyScript. Addresses and strides are in bytes.

/** C += A·B. A is read through two strides, so it may be transposed. `rows` is a multiple of 4, `width` of 8. */
export function multiply(
  c: usize,
  a: usize,
  b: usize,
  rows: i32,
  depth: i32,
  width: i32,
  aRow: usize,
  aStep: usize,
): void {
  const stride = (<usize>width) << 2;
  for (let row = 0; row < rows; row += 4) {
    for (let column: usize = 0; column < stride; column += 32) {
      const c0 = c + row * stride + column;
      const c1 = c0 + stride;
      const c2 = c1 + stride;
      const c3 = c2 + stride;
      let s00 = v128.load(c0);
      let s01 = v128.load(c0, 16);
      let s10 = v128.load(c1);
      let s11 = v128.load(c1, 16);
      let s20 = v128.load(c2);
      let s21 = v128.load(c2, 16);
      let s30 = v128.load(c3);
      let s31 = v128.load(c3, 16);
      let fromA = a + row * aRow;
      let fromB = b + column;
      const end = fromB + depth * stride;
      const aRow2 = aRow << 1;
      const aRow3 = aRow2 + aRow;
      do {
        const b0 = v128.load(fromB);
        const b1 = v128.load(fromB, 16);
        let x = v128.load32_splat(fromA);
        s00 = f32x4.add(s00, f32x4.mul(x, b0));
        s01 = f32x4.add(s01, f32x4.mul(x, b1));
        x = v128.load32_splat(fromA + aRow);
        s10 = f32x4.add(s10, f32x4.mul(x, b0));
        s11 = f32x4.add(s11, f32x4.mul(x, b1));
        x = v128.load32_splat(fromA + aRow2);
        s20 = f32x4.add(s20, f32x4.mul(x, b0));
        s21 = f32x4.add(s21, f32x4.mul(x, b1));
        x = v128.load32_splat(fromA + aRow3);
        s30 = f32x4.add(s30, f32x4.mul(x, b0));
        s31 = f32x4.add(s31, f32x4.mul(x, b1));
        fromA += aStep;
        fromB += stride;
      } while (fromB < end);
      v128.store(c0, s00);
      v128.store(c0, s01, 16);
      v128.store(c1, s10);
      v128.store(c1, s11, 16);
      v128.store(c2, s20);
      v128.store(c2, s21, 16);
      v128.store(c3, s30);
      v128.store(c3, s31, 16);
    }
  }
}

/** tanh by its seventh-order Padé approximant, which reaches 1 at the clamp. */
function tanh(input: v128): v128 {
  const x = f32x4.pmax(f32x4.splat(-4.97), f32x4.pmin(f32x4.splat(4.97), input));
  const y = f32x4.mul(x, x);
  let top = f32x4.add(y, f32x4.splat(378));
  top = f32x4.add(f32x4.mul(top, y), f32x4.splat(17325));
  top = f32x4.add(f32x4.mul(top, y), f32x4.splat(135135));
  let bottom = f32x4.add(f32x4.mul(y, f32x4.splat(28)), f32x4.splat(3150));
  bottom = f32x4.add(f32x4.mul(bottom, y), f32x4.splat(62370));
  bottom = f32x4.add(f32x4.mul(bottom, y), f32x4.splat(135135));
  return f32x4.div(f32x4.mul(x, top), bottom);
}

function sigmoid(x: v128): v128 {
  const half = f32x4.splat(0.5);
  return f32x4.add(half, f32x4.mul(half, tanh(f32x4.mul(half, x))));
}

/**
 * One GRU step. `gates` holds the input's share of the reset, update and candidate sums, and receives their
 * activations. States interleave two directions, so their rows are twice `size` wide.
 */
export function stepForward(
  gates: usize,
  recurrent: usize,
  bias: usize,
  before: usize,
  after: usize,
  rows: i32,
  size: i32,
): void {
  const one = (<usize>size) << 2;
  const two = one << 1;
  for (let row = 0; row < rows; row++) {
    for (let k: usize = 0; k < one; k += 16) {
      const g = gates + row * 3 * one + k;
      const r = recurrent + row * 3 * one + k;
      const reset = sigmoid(f32x4.add(f32x4.add(v128.load(g), v128.load(bias + k)), v128.load(r)));
      const update = sigmoid(f32x4.add(f32x4.add(v128.load(g + one), v128.load(bias + one + k)), v128.load(r + one)));
      const fresh = tanh(
        f32x4.add(f32x4.add(v128.load(g + two), v128.load(bias + two + k)), f32x4.mul(reset, v128.load(r + two))),
      );
      v128.store(g, reset);
      v128.store(g + one, update);
      v128.store(g + two, fresh);
      const state = row * two + k;
      v128.store(after + state, f32x4.add(fresh, f32x4.mul(update, f32x4.sub(v128.load(before + state), fresh))));
    }
  }
}

/**
 * The gradient of one step. `gates` and `recurrent` are overwritten with the gradients of the two sums. `carried`
 * brings the later step's gradient, and takes the part that bypasses the gates to the earlier one.
 */
export function stepBackward(
  gates: usize,
  recurrent: usize,
  biasGradient: usize,
  before: usize,
  incoming: usize,
  carried: usize,
  rows: i32,
  size: i32,
): void {
  const one = (<usize>size) << 2;
  const two = one << 1;
  const unit = f32x4.splat(1);
  for (let row = 0; row < rows; row++) {
    for (let k: usize = 0; k < one; k += 16) {
      const g = gates + row * 3 * one + k;
      const r = recurrent + row * 3 * one + k;
      const state = row * two + k;
      const reset = v128.load(g);
      const update = v128.load(g + one);
      const fresh = v128.load(g + two);
      const total = f32x4.add(v128.load(incoming + state), v128.load(carried + row * one + k));
      const renewed = f32x4.mul(total, f32x4.sub(unit, update));
      const dFresh = f32x4.mul(renewed, f32x4.sub(unit, f32x4.mul(fresh, fresh)));
      const dUpdate = f32x4.mul(f32x4.mul(renewed, update), f32x4.sub(v128.load(before + state), fresh));
      const dGated = f32x4.mul(dFresh, reset);
      const dReset = f32x4.mul(f32x4.mul(dGated, v128.load(r + two)), f32x4.sub(unit, reset));
      v128.store(carried + row * one + k, f32x4.mul(total, update));
      v128.store(g, dReset);
      v128.store(g + one, dUpdate);
      v128.store(g + two, dFresh);
      v128.store(r, dReset);
      v128.store(r + one, dUpdate);
      v128.store(r + two, dGated);
      const bias = biasGradient + k;
      v128.store(bias, f32x4.add(v128.load(bias), dReset));
      v128.store(bias + one, f32x4.add(v128.load(bias + one), dUpdate));
      v128.store(bias + two, f32x4.add(v128.load(bias + two), dFresh));
    }
  }
}

/** One Adam step over `count` weights, a multiple of 4. Clears the gradient. */
export function adam(
  weights: usize,
  gradient: usize,
  means: usize,
  squares: usize,
  count: i32,
  rate: f32,
  decay: f32,
): void {
  for (let k: usize = 0; k < (<usize>count) << 2; k += 16) {
    const g = v128.load(gradient + k);
    const mean = f32x4.add(f32x4.mul(v128.load(means + k), f32x4.splat(0.9)), f32x4.mul(g, f32x4.splat(0.1)));
    const square = f32x4.add(
      f32x4.mul(v128.load(squares + k), f32x4.splat(0.99)),
      f32x4.mul(f32x4.mul(g, g), f32x4.splat(0.01)),
    );
    const step = f32x4.div(f32x4.mul(mean, f32x4.splat(rate)), f32x4.add(f32x4.sqrt(square), f32x4.splat(1e-6)));
    v128.store(means + k, mean);
    v128.store(squares + k, square);
    v128.store(weights + k, f32x4.sub(f32x4.mul(v128.load(weights + k), f32x4.splat(1 - rate * decay)), step));
    v128.store(gradient + k, f32x4.splat(0));
  }
}
