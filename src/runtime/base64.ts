/** Node's Buffer, where there is one. It decodes and copies text many times faster than a loop. */
export const nodeBuffer: typeof Buffer | undefined = globalThis.Buffer;

/** Decodes the binary data that the build embeds in modules. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  if (nodeBuffer) return nodeBuffer.from(text, "base64");
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
