// One step of a GRU, forwards and backwards. Addresses are in bytes.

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
    // In a loop of their own, the sigmoids wait for nothing, and the processor works on several at once.
    for (let k: usize = 0; k < two; k += 16) {
      const g = gates + row * 3 * one + k;
      const r = recurrent + row * 3 * one + k;
      v128.store(g, sigmoid(f32x4.add(f32x4.add(v128.load(g), v128.load(bias + k)), v128.load(r))));
    }
    for (let k: usize = 0; k < one; k += 16) {
      const g = gates + row * 3 * one + k;
      const r = recurrent + row * 3 * one + k;
      const reset = v128.load(g);
      const update = v128.load(g + one);
      const fresh = tanh(
        f32x4.add(f32x4.add(v128.load(g + two), v128.load(bias + two + k)), f32x4.mul(reset, v128.load(r + two))),
      );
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
