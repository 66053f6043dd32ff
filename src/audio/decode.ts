import { badInput, EndmarkError } from "../errors.js";
import { Analyser, type AudioOptions, checkDuration } from "./analyser.js";
import type { AudioAnalysis } from "./analysis.js";
import { ByteQueue, bareWav, joined, latin1, skipId3Tags } from "./containers.js";
import { leastFlacSamples } from "./flac-frames.js";
import { EDGE_BYTES, flacSeconds, mp3Seconds, opusSeconds, wavSeconds } from "./stated-length.js";

interface Decoded {
  readonly channelData: readonly Float32Array[];
  readonly sampleRate: number;
  /** Where the decoder stumbled, in samples from the start. */
  readonly errors?: readonly { readonly outputSamples?: number }[];
}

interface Decoder {
  decode(bytes: Uint8Array): Decoded | Promise<Decoded>;
  flush?(): Decoded | Promise<Decoded>;
  free(): void;
}

async function ready<Own extends Decoder & { ready: Promise<void> }>(decoder: Own): Promise<Own> {
  await decoder.ready;
  return decoder;
}

interface Codec {
  readonly name: string;
  /** The file's first bytes after any tags, read as Latin-1. */
  readonly sign: RegExp;
  /** What the decoder is to see of the file, if not all of it. */
  unwrap?(bytes: ByteQueue): AsyncIterable<Uint8Array>;
  open(): Promise<Decoder>;
  /** The length that the file states, or 0. */
  seconds(head: Uint8Array, tail?: Uint8Array): number;
  /** Whether the decoder makes up the sound that it cannot read, so that later times hold. */
  readonly fillsLosses?: boolean;
  /** How many samples must have been decoded, if nothing was lost. */
  leastSamples?(head: Uint8Array, opening: Uint8Array, tail: Uint8Array): number;
}

const MP3: Codec = {
  name: "MP3",
  seconds: mp3Seconds,
  sign: /^\xff[\xe2\xe3\xf2\xf3\xfa\xfb]/,
  open: async () => ready(new (await import("mpg123-decoder")).MPEGDecoder()),
};

/** AAC, MP4 and the other Ogg formats. */
const OTHER_SIGN = /^(?:\xff[\xf0\xf1\xf8\xf9]|.{4}ftyp|OggS)/s;

const CODECS: readonly Codec[] = [
  {
    name: "WAV",
    seconds: wavSeconds,
    sign: /^RIFF.{4}WAVE/s,
    unwrap: bareWav,
    open: async () => (await import("@audio/decode-wav")).decoder(),
  },
  {
    name: "FLAC",
    seconds: flacSeconds,
    leastSamples: leastFlacSamples,
    sign: /^fLaC/,
    open: async () => ready(new (await import("@wasm-audio-decoders/flac")).FLACDecoder()),
  },
  {
    name: "Ogg Opus",
    seconds: opusSeconds,
    fillsLosses: true,
    sign: /^OggS.{24}OpusHead/s,
    open: async () => (await import("@audio/decode-opus")).decoder(),
  },
  MP3,
];

const SIGN_LENGTH = 36;
const CONVERT = "convert it with: ffmpeg -i INPUT -ac 1 -ar 16000 audio.wav";

type Bytes = Uint8Array | AsyncIterable<Uint8Array>;

async function* inOrder(file: Bytes): AsyncGenerator<Uint8Array> {
  yield* file instanceof Uint8Array ? [file] : file;
}

async function codecOf(bytes: ByteQueue): Promise<Codec | undefined> {
  const wasTagged = await skipId3Tags(bytes);
  const head = latin1(await bytes.peek(SIGN_LENGTH));
  if (head.length < SIGN_LENGTH) return undefined;
  // The MP3 decoder finds its first frame behind any padding.
  const codec = CODECS.find(({ sign }) => sign.test(head)) ?? (wasTagged && !OTHER_SIGN.test(head) ? MP3 : undefined);
  if (!codec) throw badInput(`the audio is not WAV, MP3, FLAC or Ogg Opus; ${CONVERT}`);
  return codec;
}

/** The decoders print their errors as well as return them, and have no setting for that. They decode before they yield. */
function quietly<Result>(decode: () => Result): Result {
  const { error, warn } = console;
  Object.assign(console, { error() {}, warn() {} });
  try {
    return decode();
  } finally {
    Object.assign(console, { error, warn });
  }
}

/** Pieces at a file's end that are kept to find its last frames in. */
const TAIL_PIECES = 8;
/** An error this near the end, in seconds, comes from a tag or from the place where the file was cut. */
const HARMLESS_END = 1;

async function decodeAll(
  codec: Codec,
  bytes: ByteQueue,
  head: Uint8Array,
  options: AudioOptions,
): Promise<Analyser | undefined> {
  const decoder = await codec.open().catch(() => {
    throw badInput(
      `the optional ${codec.name} decoder is not installed; install endmark without --omit=optional, or ${CONVERT}`,
    );
  });
  let analyser: Analyser | undefined;
  let firstError: number | undefined;
  const damaged = (): EndmarkError =>
    badInput(
      `the ${codec.name} audio is damaged, and what is lost would shift all later times; fetch it again, or ${CONVERT}`,
    );
  const feed = async (decode: () => Decoded | Promise<Decoded> | undefined): Promise<void> => {
    try {
      const decoded = await quietly(decode);
      if (!codec.fillsLosses) firstError ??= decoded?.errors?.find(({ outputSamples }) => outputSamples)?.outputSamples;
      if (!decoded?.channelData[0]?.length) return;
      analyser ??= new Analyser(decoded.sampleRate, options);
      analyser.push(decoded.channelData);
      if (firstError !== undefined && analyser.sampleCount - firstError > HARMLESS_END * analyser.sampleRate)
        throw damaged();
    } catch (error) {
      throw error instanceof EndmarkError
        ? error
        : badInput(`the ${codec.name} audio cannot be decoded (${(error as Error).message}); ${CONVERT}`);
    }
  };
  const lastPieces: Uint8Array[] = [];
  /** The bytes from which the first sound came. */
  let opening: Uint8Array | undefined;
  try {
    for await (const piece of codec.unwrap?.(bytes) ?? bytes.take()) {
      if (lastPieces.push(piece) > TAIL_PIECES) lastPieces.shift();
      await feed(() => decoder.decode(piece));
      if (analyser) opening ??= joined(lastPieces);
    }
    await feed(() => decoder.flush?.());
  } finally {
    decoder.free();
  }
  if ((analyser?.sampleCount ?? 0) < (codec.leastSamples?.(head, opening ?? head, joined(lastPieces)) ?? 0))
    throw damaged();
  return analyser;
}

/** `analyseAudio`, for a caller who can read a file's last bytes first. */
export async function analyseFile(
  file: Bytes,
  tail: Uint8Array | undefined,
  options: AudioOptions,
): Promise<AudioAnalysis> {
  const bytes = new ByteQueue(inOrder(file));
  let analyser: Analyser | undefined;
  try {
    const codec = await codecOf(bytes);
    if (codec) {
      const head = await bytes.peek(EDGE_BYTES);
      checkDuration(codec.seconds(head, tail));
      analyser = await decodeAll(codec, bytes, head, options);
    }
  } finally {
    await bytes.close();
  }
  if (!analyser) throw badInput("the audio file holds no sound: it is empty or cut off");
  return analyser.finish();
}

/** Decodes a WAV, MP3, FLAC or Ogg Opus file in pieces, and measures its pitch, energy and speaker turns. */
export function analyseAudio(file: Bytes, options: AudioOptions = {}): Promise<AudioAnalysis> {
  return analyseFile(file, file instanceof Uint8Array ? file.subarray(-EDGE_BYTES) : undefined, options);
}
