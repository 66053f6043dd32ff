// After a damaged frame, the FLAC decoder passes over many good ones in silence. The numbers of a file's last frames
// show how much should have come before them, even if the file is cut off or states no length.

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

/** The least number of samples in a sound file with this start and end. */
export function leastFlacSamples(head: Uint8Array, tail: Uint8Array): number {
  const seen = new Set<string>();
  let last = 0;
  for (let at = tail.indexOf(SYNC[0]); at >= 0; at = tail.indexOf(SYNC[0], at + 1)) {
    if (tail[at + 1] !== SYNC[1]) continue;
    const [format, number] = [tail[at + SYNC.length], numberAt(tail, at + NUMBER_AT)];
    // Sound may look like a frame's header, but hardly like two in turn.
    if (seen.has(`${format} ${number - 1}`) && number > last) last = number;
    seen.add(`${format} ${number}`);
  }
  return Math.max(0, last - 1) * ((head[BLOCK_SIZE_AT] << 8) | head[BLOCK_SIZE_AT + 1]);
}
