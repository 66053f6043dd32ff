/** All analysis runs at this rate: pitch and speaker identity need nothing above 4 kHz. */
export const RATE = 8000;

const PHASES = 128;
/** Zero crossings of the filter on each side. */
const LOBES = 5;

/** Changes the rate of a signal that arrives in pieces, with a windowed-sinc filter. */
export class Downsampler {
  private readonly half: number;
  private readonly taps: Float32Array;
  private pending: Float32Array;
  /** Input samples dropped so far, and output samples made. */
  private dropped = 0;
  private made = 0;

  constructor(private readonly inputRate: number) {
    const cutoff = 0.92 * Math.min(1, RATE / inputRate);
    const half = Math.ceil(LOBES / cutoff);
    this.half = half;
    this.pending = new Float32Array(half);
    this.taps = new Float32Array(PHASES * 2 * half).map((_, at) => {
      const x = (at % (2 * half)) - half - Math.floor(at / (2 * half)) / PHASES;
      const sinc = x === 0 ? cutoff : Math.sin(Math.PI * cutoff * x) / (Math.PI * x);
      return sinc * (0.5 + 0.5 * Math.cos((Math.PI * x) / (half + 1)));
    });
  }

  /** Mixes the channels down, and returns the output that they complete. */
  push(channels: readonly Float32Array[]): Float32Array {
    const { half, taps } = this;
    const held = this.pending.length;
    const input = new Float32Array(held + channels[0].length);
    input.set(this.pending);
    for (const channel of channels)
      for (let i = 0; i < channel.length; i++) input[held + i] += channel[i] / channels.length || 0;
    const step = this.inputRate / RATE;
    const output = new Float32Array(
      Math.max(0, Math.floor((this.dropped + input.length - 2 * half) / step) - this.made),
    );
    for (let k = 0; k < output.length; k++) {
      const position = (this.made + k) * step - this.dropped;
      const first = Math.floor(position);
      const phase = Math.floor((position - first) * PHASES) * 2 * half;
      let even = 0;
      let odd = 0;
      for (let tap = 0; tap < 2 * half; tap += 2) {
        even += input[first + tap] * taps[phase + tap];
        odd += input[first + tap + 1] * taps[phase + tap + 1];
      }
      output[k] = even + odd;
    }
    this.made += output.length;
    const used = Math.min(input.length, Math.floor(this.made * step) - this.dropped);
    this.pending = input.slice(used);
    this.dropped += used;
    return output;
  }
}
