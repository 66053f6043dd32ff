// After a damaged frame, the FLAC decoder passes over many good ones in silence. The numbers of a file's first and
// last frames show how much should lie between them, even if the file is cut off or states no length.

const BLOCK_SIZE_AT = 10;
/** A frame of a stream with one block size opens with these, then two bytes of format, then its number. */
const SYNC = [0xff, 0xf8];
const NUMBER_AT = 4;

/** Frame numbers are coded as UTF-8 codes characters. NaN if the bytes are no such code. */
function numberAt(bytes: Uint8Array, at: number): number {
  const length = Math.clz32(~bytes[at] << 24);
  if (length === 0) return bytes[at];
  let number = length === 1 ? Number.NaN : bytes[at] & (0x7f >> length);
  for (let k = 1; k < length; k++)
    number = bytes[at + k] >> 6 === 0b10 ? number * 64 + (bytes[at + k] & 0x3f) : Number.NaN;
  return number;
}

/** The numbers of the frames among some bytes, but for the first. Sound may look like one header, but hardly like two in turn. */
function framesIn(bytes: Uint8Array): number[] {
  const seen = new Set<string>();
  const numbers: number[] = [];
  for (let at = bytes.indexOf(SYNC[0]); at >= 0; at = bytes.indexOf(SYNC[0], at + 1)) {
    const [format, number] = [bytes[at + SYNC.length], numberAt(bytes, at + NUMBER_AT)];
    if (bytes[at + 1] !== SYNC[1] || !(number >= 0)) continue;
    if (seen.has(`${format} ${number - 1}`)) numbers.push(number);
    seen.add(`${format} ${number}`);
  }
  return numbers;
}

/** The least number of samples in a sound file. `opening` holds its first frames, whose numbers need not start at 0. */
export function leastFlacSamples(head: Uint8Array, opening: Uint8Array, tail: Uint8Array): number {
  const frames = (framesIn(tail).at(-1) ?? 0) - (framesIn(opening)[0] ?? Number.POSITIVE_INFINITY);
  // The last frame may be cut, and the decoder needs it to find the end of the one before.
  return Math.max(0, frames - 1) * ((head[BLOCK_SIZE_AT] << 8) | head[BLOCK_SIZE_AT + 1]);
}
