// What stands between a file's first byte and its sound, where the decoders would stumble over it.

/** Compressed bytes decoded at once. */
const PIECE = 1 << 15;

const ID3_HEADER = 10;
const ID3_HAS_FOOTER = 0x10;
export const RIFF_HEADER = 12;
export const CHUNK_HEADER = 8;
/** Far more than the longest description of a WAV file's samples. */
const MAX_FORMAT_CHUNK = 1 << 12;

export const latin1 = (bytes: Uint8Array): string => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

export function joined(pieces: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

/** Reads a stream of bytes from its front, however it was cut. */
export class ByteQueue {
  private held: Uint8Array = new Uint8Array();

  constructor(private readonly source: AsyncIterator<Uint8Array>) {}

  /** The next bytes, which stay in the queue. They are fewer only at its end. */
  async peek(count: number): Promise<Uint8Array> {
    while (this.held.length < count) {
      const { done, value } = await this.source.next();
      if (done) break;
      this.held = joined([this.held, value]);
    }
    return this.held.subarray(0, count);
  }

  /** The next bytes, in small pieces. */
  async *take(count = Number.POSITIVE_INFINITY): AsyncGenerator<Uint8Array> {
    for (let left = count; left > 0; ) {
      if (this.held.length === 0) {
        const { done, value } = await this.source.next();
        if (done) return;
        this.held = value;
      }
      const piece = this.held.subarray(0, Math.min(left, PIECE));
      this.held = this.held.subarray(piece.length);
      left -= piece.length;
      if (piece.length > 0) yield piece;
    }
  }

  async skip(count: number): Promise<void> {
    for await (const _ of this.take(count));
  }

  async close(): Promise<void> {
    await this.source.return?.();
  }
}

/** Tagging tools put ID3 tags before any format. Returns whether there was one. */
export async function skipId3Tags(bytes: ByteQueue): Promise<boolean> {
  for (let found = false; ; found = true) {
    const header = await bytes.peek(ID3_HEADER);
    if (header.length < ID3_HEADER || !latin1(header).startsWith("ID3")) return found;
    const [flags, ...sevenBitDigits] = header.subarray(5);
    const size = sevenBitDigits.reduce((total, digit) => total * 128 + (digit % 128), 0);
    await bytes.skip(ID3_HEADER + size + (flags & ID3_HAS_FOOTER ? ID3_HEADER : 0));
  }
}

/** A WAV file with its format and data chunks alone. The decoder overlooks the pad byte after a chunk of odd size. */
export async function* bareWav(bytes: ByteQueue): AsyncGenerator<Uint8Array> {
  yield* bytes.take(RIFF_HEADER);
  for (;;) {
    const header = await bytes.peek(CHUNK_HEADER);
    if (header.length < CHUNK_HEADER || latin1(header).startsWith("data")) break;
    const size = new DataView(header.buffer, header.byteOffset).getUint32(4, true);
    if (latin1(header).startsWith("fmt ") && size <= MAX_FORMAT_CHUNK) yield* bytes.take(CHUNK_HEADER + size);
    else await bytes.skip(CHUNK_HEADER + size);
    // Some writers leave the pad byte out, and no chunk's name starts with a zero.
    if (size % 2 === 1 && (await bytes.peek(1))[0] === 0) await bytes.skip(1);
  }
  yield* bytes.take();
}
