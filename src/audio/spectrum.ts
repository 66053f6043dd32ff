import FFT from "fft.js";
import { RATE } from "./downsample.js";

/** Samples a frame: 40 ms, three periods of the lowest pitch. */
export const FRAME = 320;
/** Leaves room for the longest lag without wrapping round. */
const SIZE = 512;
const BINS = SIZE / 2 + 1;

export const CEPSTRA = 16;
const BANDS = 26;

const mel = (hertz: number): number => Math.log(1 + hertz / 700);

/** One frame's power spectrum, and what follows from it: its autocorrelation and its mel cepstrum. */
export class Spectrum {
  /** By lag, normalised, and corrected for the window's own taper (Boersma, 1993). */
  readonly correlation = new Float64Array(SIZE - FRAME);
  readonly cepstrum = new Float64Array(CEPSTRA);
  private readonly fft = new FFT(SIZE);
  private readonly window = new Float64Array(FRAME).map(
    (_, i) => 0.5 - 0.5 * Math.cos((2 * Math.PI * (i + 0.5)) / FRAME),
  );
  private readonly input = new Float64Array(SIZE);
  private readonly output = new Float64Array(2 * SIZE);
  private readonly power = new Float64Array(SIZE);
  private readonly taper = new Float64Array(SIZE - FRAME).fill(1);
  /** Each bin's place among the triangular mel bands. */
  private readonly places = new Float64Array(BINS).map(
    (_, bin) => ((mel((bin * RATE) / SIZE) - mel(60)) / (mel(3800) - mel(60))) * (BANDS + 1),
  );
  private readonly bands = new Float64Array(BANDS + 2);
  private readonly cosines = new Float64Array(CEPSTRA * BANDS).map((_, at) =>
    Math.cos((Math.PI * (Math.floor(at / BANDS) + 1) * ((at % BANDS) + 0.5)) / BANDS),
  );

  constructor() {
    this.input.set(this.window);
    this.transform();
    this.correlate();
    this.taper.set(this.correlation);
  }

  read(samples: Float32Array, from: number): void {
    const { input, window } = this;
    let sum = 0;
    for (let i = 0; i < FRAME; i++) sum += samples[from + i];
    for (let i = 0; i < FRAME; i++) input[i] = (samples[from + i] - sum / FRAME) * window[i];
    this.transform();
  }

  correlate(): void {
    const { output, correlation, taper } = this;
    // The power spectrum is real and even, so its forward transform is its inverse.
    this.fft.realTransform(output, this.power);
    for (let lag = 0; lag < correlation.length; lag++)
      correlation[lag] = output[2 * lag] / (output[0] * taper[lag] + 1e-30);
  }

  /** Coefficients 1 to CEPSTRA; the level itself says nothing of the speaker. */
  computeCepstrum(): void {
    const { bands, places, power, cosines } = this;
    bands.fill(1e-9);
    for (let bin = 0; bin < BINS; bin++) {
      const band = Math.floor(places[bin]);
      if (band < 0 || band > BANDS) continue;
      bands[band] += power[bin] * (band + 1 - places[bin]);
      bands[band + 1] += power[bin] * (places[bin] - band);
    }
    for (let band = 1; band <= BANDS; band++) bands[band] = Math.log(bands[band]);
    for (let k = 0; k < CEPSTRA; k++) {
      let sum = 0;
      for (let band = 0; band < BANDS; band++) sum += bands[band + 1] * cosines[k * BANDS + band];
      this.cepstrum[k] = sum / BANDS;
    }
  }

  private transform(): void {
    const { output, power } = this;
    this.fft.realTransform(output, this.input);
    for (let bin = 0; bin < BINS; bin++) {
      power[bin] = output[2 * bin] * output[2 * bin] + output[2 * bin + 1] * output[2 * bin + 1];
      power[(SIZE - bin) % SIZE] = power[bin];
    }
  }
}
