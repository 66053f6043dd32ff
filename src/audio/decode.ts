import { badInput, EndmarkError } from "../errors.js";
import { Analyser, type AudioOptions } from "./analyser.js";
import type { AudioAnalysis } from "./analysis.js";
import { ByteQueue, bareWav, latin1, skipId3Tags } from "./containers.js";

interface Decoded {
  readonly channelData: readonly Float32Array[];
  readonly sampleRate: number;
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
}

const MP3: Codec = {
  name: "MP3",
  sign: /^\xff[\xe2\xe3\xf2\xf3\xfa\xfb]/,
  open: async () => ready(new (await import("mpg123-decoder")).MPEGDecoder()),
};

/** AAC, MP4 and the other Ogg formats. */
const OTHER_SIGN = /^(?:\xff[\xf0\xf1\xf8\xf9]|.{4}ftyp|OggS)/s;

const CODECS: readonly Codec[] = [
  {
    name: "WAV",
    sign: /^RIFF.{4}WAVE/s,
    unwrap: bareWav,
    open: async () => (await import("@audio/decode-wav")).decoder(),
  },
  {
    name: "FLAC",
    sign: /^fLaC/,
    open: async () => ready(new (await import("@wasm-audio-decoders/flac")).FLACDecoder()),
  },
  { name: "Ogg Opus", sign: /^OggS.{24}OpusHead/s, open: async () => (await import("@audio/decode-opus")).decoder() },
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

/** Decodes a WAV, MP3, FLAC or Ogg Opus file in pieces, and measures its pitch, energy and speaker turns. */
export async function analyseAudio(file: Bytes, options: AudioOptions = {}): Promise<AudioAnalysis> {
  let decoder: Decoder | undefined;
  let analyser: Analyser | undefined;
  let name = "";
  const feed = async (decode: () => Decoded | Promise<Decoded> | undefined): Promise<void> => {
    try {
      const decoded = await decode();
      if (!decoded?.channelData[0]?.length) return;
      analyser ??= new Analyser(decoded.sampleRate, options);
      analyser.push(decoded.channelData);
    } catch (error) {
      throw error instanceof EndmarkError
        ? error
        : badInput(`the ${name} audio cannot be decoded (${(error as Error).message}); ${CONVERT}`);
    }
  };
  const bytes = new ByteQueue(inOrder(file));
  try {
    const codec = await codecOf(bytes);
    if (codec) {
      name = codec.name;
      decoder = await codec.open().catch(() => {
        throw badInput(
          `the optional ${name} decoder is not installed; install endmark without --omit=optional, or ${CONVERT}`,
        );
      });
      for await (const piece of codec.unwrap?.(bytes) ?? bytes.take()) await feed(() => decoder?.decode(piece));
    }
    await feed(() => decoder?.flush?.());
  } finally {
    decoder?.free();
    await bytes.close();
  }
  if (!analyser) throw badInput("the audio file holds no sound: it is empty or cut off");
  return analyser.finish();
}
