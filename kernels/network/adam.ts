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
