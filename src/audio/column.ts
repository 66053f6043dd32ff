/** A Float32Array that grows at its end. */
export class Column {
  private data = new Float32Array(4096);
  private length = 0;

  push(value: number): void {
    if (this.length === this.data.length) {
      const grown = new Float32Array(Math.ceil(this.length * 1.5));
      grown.set(this.data);
      this.data = grown;
    }
    this.data[this.length++] = value;
  }

  get values(): Float32Array {
    return this.data.subarray(0, this.length);
  }
}
