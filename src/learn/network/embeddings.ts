/** Embeddings under AdaGrad with one accumulator a row; a step touches only the rows in its batch. */
export class EmbeddingOptimiser {
  /** For each row, 1 more than its place in `touched`, or 0. */
  private readonly places: Int32Array;
  private readonly touched: number[] = [];
  private readonly gradient: Float32Array;

  constructor(
    private readonly values: Float32Array,
    private readonly squares: Float32Array,
    private readonly width: number,
    mostTouched: number,
  ) {
    this.places = new Int32Array(squares.length);
    this.gradient = new Float32Array(Math.min(mostTouched, squares.length) * width);
  }

  /** `entries` names the rows that were summed at each position, or -1, and `gradients` has each sum's gradient. */
  addGradients(entries: Int32Array, gradients: Float32Array): void {
    const { gradient, places, width } = this;
    const perPosition = (entries.length * width) / gradients.length;
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at];
      if (entry < 0) continue;
      places[entry] ||= this.touched.push(entry);
      const from = Math.floor(at / perPosition) * width;
      for (let k = 0, to = (places[entry] - 1) * width; k < width; k++) gradient[to + k] += gradients[from + k];
    }
  }

  update(rate: number): void {
    const { values, squares, gradient, touched, width } = this;
    for (let place = 0; place < touched.length; place++) {
      const entry = touched[place];
      const from = place * width;
      let sum = 0;
      for (let k = from; k < from + width; k++) sum += gradient[k] * gradient[k];
      squares[entry] += sum / width;
      const step = rate / Math.sqrt(squares[entry]);
      for (let k = 0, to = entry * width; k < width; k++) values[to + k] -= step * gradient[from + k];
      this.places[entry] = 0;
    }
    gradient.fill(0, 0, touched.length * width);
    touched.length = 0;
  }
}
