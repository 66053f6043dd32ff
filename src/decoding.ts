import { badInput, badOption, tooLarge } from "./errors.js";
import { REMEDIES } from "./remedies.js";

export const withoutGz = (path: string): string => path.replace(/\.gz$/i, "");
export const isZipped = (path: string): boolean => withoutGz(path) !== path;

export function checkEncoding(encoding: string): string {
  try {
    return new TextDecoder(encoding).encoding;
  } catch {
    throw badOption(`unknown encoding "${encoding}"; try utf-8, utf-16le, windows-1252, gbk or shift_jis`);
  }
}

/** By their first two bytes. */
const MARKED_ENCODINGS: Readonly<Record<string, string>> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** Text, piece by piece. A byte-order mark names UTF-16; otherwise it is in `encoding`. */
export async function* decodeText(source: AsyncIterable<Uint8Array>, encoding = "utf-8"): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  const decode = (bytes?: Uint8Array): string => {
    decoder ??= new TextDecoder(MARKED_ENCODINGS[bytes?.subarray(0, 2).join() ?? ""] ?? encoding, { fatal: true });
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw badInput(
        `the bytes are not valid ${decoder.encoding} text: this is binary data, or ${REMEDIES.nameEncoding}`,
      );
    }
    if (text.includes("\0"))
      throw badInput(`this is binary data, not text; if it is UTF-16 without a byte-order mark, ${REMEDIES.nameUtf16}`);
    return text;
  };
  for await (const bytes of source) yield decode(bytes);
  yield decode();
}

export async function gather(pieces: AsyncIterable<string>, limit: number, what: string): Promise<string> {
  let text = "";
  for await (const piece of pieces) {
    if (text.length + piece.length > limit)
      throw tooLarge(`${what} may have at most ${limit} characters; cut it into parts`);
    text += piece;
  }
  return text;
}
