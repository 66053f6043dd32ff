import { badInput, EndmarkError } from "../errors.js";
import { Analyser, type AudioOptions } from "./analyser.js";
import type { AudioAnalysis } from "./analysis.js";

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

/** Each is told by its first bytes, read as Latin-1. */
const CODECS: readonly { name: string; sign: RegExp; open(): Promise<Decoder> }[] = [
  { name: "WAV", sign: /^RIFF.{4}WAVE/s, open: async () => (await import("@audio/decode-wav")).decoder() },
  {
    name: "FLAC",
    sign: /^fLaC/,
    open: async () => ready(new (await import("@wasm-audio-decoders/flac")).FLACDecoder()),
  },
  { name: "Ogg Opus", sign: /^OggS.{24}OpusHead/s, open: async () => (await import("@audio/decode-opus")).decoder() },
  {
    name: "MP3",
    sign: /^(?:ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb])/,
    open: async () => ready(new (await import("mpg123-decoder")).MPEGDecoder()),
  },
];

const SIGN_LENGTH = 36;
/** Compressed bytes decoded at once. */
const PIECE = 1 << 15;
const CONVERT = "convert it with: ffmpeg -i INPUT -ac 1 -ar 16000 audio.wav";

type Bytes = Uint8Array | AsyncIterable<Uint8Array>;

/** Small pieces, of which the first is long enough to tell the format. */
async function* inPieces(source: Bytes): AsyncGenerator<Uint8Array> {
  let head: number[] | undefined = [];
  for await (const bytes of source instanceof Uint8Array ? [source] : source) {
    let from = 0;
    if (head) {
      from = Math.min(bytes.length, SIGN_LENGTH - head.length);
      head.push(...bytes.subarray(0, from));
      if (head.length < SIGN_LENGTH) continue;
      yield Uint8Array.from(head);
      head = undefined;
    }
    for (; from < bytes.length; from += PIECE) yield bytes.subarray(from, from + PIECE);
  }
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
  try {
    for await (const piece of inPieces(file)) {
      if (!decoder) {
        const codec = CODECS.find(({ sign }) => sign.test(String.fromCharCode(...piece)));
        if (!codec) throw badInput(`the audio is not WAV, MP3, FLAC or Ogg Opus; ${CONVERT}`);
        name = codec.name;
        decoder = await codec.open().catch(() => {
          throw badInput(
            `the optional ${name} decoder is not installed; install endmark without --omit=optional, or ${CONVERT}`,
          );
        });
      }
      await feed(() => decoder?.decode(piece));
    }
    await feed(() => decoder?.flush?.());
  } finally {
    decoder?.free();
  }
  if (!analyser) throw badInput("the audio file holds no sound: it is empty or cut off");
  return analyser.finish();
}
