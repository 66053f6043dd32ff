/** Adds `count` signed bytes, times a scale, to as many floats. `count` is a multiple of 8. */
export function addEmbedding(target: usize, levels: usize, scale: f32, count: i32): void {
  const factor = f32x4.splat(scale);
  for (let from = levels, to = target; from < levels + count; from += 8, to += 32) {
    const eight = v128.load8x8_s(from);
    const low = f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(eight)), factor);
    const high = f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(eight)), factor);
    v128.store(to, f32x4.add(v128.load(to), low));
    v128.store(to, f32x4.add(v128.load(to, 16), high), 16);
  }
}
