import { CHUNK_HEADER, latin1, RIFF_HEADER } from "./containers.js";
import { leastFlacSamples } from "./flac-frames.js";

// How long a file says that it is, in seconds, so that one past the limit is refused before it is decoded. Each
// function gets the file's first bytes after any tags, and answers 0 if they do not say.

/** The bytes at each end of a file that are searched. */
export const EDGE_BYTES = 1 << 16;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The offsets of fields in a chunk. */
const WAV = { sizeAt: 4, byteRateAt: 16 };
/** Programs that write to a pipe give the data a size near 2 or 4 GB, since they cannot know it. */
const isPlaceholder = (size: number): boolean => [2 ** 31, 2 ** 32].some((own) => Math.abs(size - own) <= EDGE_BYTES);

export function wavSeconds(head: Uint8Array): number {
  const view = viewOf(head);
  let byteRate = 0;
  for (let at = RIFF_HEADER; at + WAV.byteRateAt + Uint32Array.BYTES_PER_ELEMENT <= head.length; ) {
    const [name, size] = [latin1(head.subarray(at, at + WAV.sizeAt)), view.getUint32(at + WAV.sizeAt, true)];
    if (name === "fmt ") byteRate = view.getUint32(at + WAV.byteRateAt, true);
    if (name === "data") return byteRate === 0 || isPlaceholder(size) ? 0 : size / byteRate;
    at += CHUNK_HEADER + size + (size % 2);
  }
  return 0;
}

/** In STREAMINFO, 20 bits of sample rate and, after 8 more, 36 bits of length in samples. */
const FLAC_LENGTH_AT = 18;

/** A part that was copied out of a longer file still states that file's length, so its frames are asked first. */
export function flacSeconds(head: Uint8Array, tail?: Uint8Array): number {
  const bits = viewOf(head).getBigUint64(FLAC_LENGTH_AT);
  const samples = tail ? leastFlacSamples(head, head, tail) : Number(BigInt.asUintN(36, bits));
  return samples / Number(bits >> 44n) || 0;
}

/** The seconds of a frame, by MPEG version and by the index of the sample rate. */
const MP3_FRAME_SECONDS: Readonly<Record<number, readonly number[]>> = {
  0: [576 / 11_025, 576 / 12_000, 576 / 8000],
  2: [576 / 22_050, 576 / 24_000, 576 / 16_000],
  3: [1152 / 44_100, 1152 / 48_000, 1152 / 32_000],
};
/** The header that encoders put in the first frame. Its flags and its count of frames follow. */
const XING = /^.{13,36}(?:Xing|Info)(?=.{8})/s;
const XING_COUNT = { flag: 1, at: 4 };

export function mp3Seconds(head: Uint8Array): number {
  const flagsAt = XING.exec(latin1(head))?.[0].length;
  if (flagsAt === undefined || !(viewOf(head).getUint32(flagsAt) & XING_COUNT.flag)) return 0;
  const frameSeconds = MP3_FRAME_SECONDS[(head[1] >> 3) & 3]?.[(head[2] >> 2) & 3] ?? 0;
  return viewOf(head).getUint32(flagsAt + XING_COUNT.at) * frameSeconds;
}

const OPUS_RATE = 48_000;
const OGG_PAGE = /OggS\0.(?=.{8})/gs;

/** The positions, in samples, of the pages of sound among some bytes. */
const granulesIn = (bytes: Uint8Array): number[] =>
  Array.from(latin1(bytes).matchAll(OGG_PAGE), ({ index, 0: opening }) =>
    Number(viewOf(bytes).getBigInt64(index + opening.length, true)),
  ).filter((granule) => granule > 0);

/** Only the end of an Ogg file tells. A recording of a live stream does not start at 0. */
export const opusSeconds = (head: Uint8Array, tail: Uint8Array = new Uint8Array()): number =>
  ((granulesIn(tail).at(-1) ?? 0) - granulesIn(head)[0]) / OPUS_RATE || 0;
