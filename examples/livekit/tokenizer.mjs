// A sentence tokenizer for LiveKit agents: new tts.StreamAdapter(yourTts, new EndmarkTokenizer()).
import { randomUUID } from "node:crypto";
import { tokenize } from "@livekit/agents";
// In your own project, import these from "endmark".
import { createStream, split } from "../../dist/node/index.js";

class EndmarkStream extends tokenize.SentenceStream {
  #sentences;
  #segmentId = randomUUID();

  constructor(options) {
    super();
    this.#sentences = createStream(options);
  }

  pushText(text) {
    this.#emit(this.#sentences.push(text));
  }

  flush() {
    this.#emit(this.#sentences.flush());
    this.#segmentId = randomUUID();
  }

  // LiveKit closes the stream straight after this call, so the rest must be emitted now.
  endInput() {
    this.#emit(this.#sentences.end());
    this.close();
  }

  #emit(sentences) {
    for (const { text, plain = text } of sentences) this.queue.put({ token: plain, segmentId: this.#segmentId });
  }
}

export class EndmarkTokenizer extends tokenize.SentenceTokenizer {
  constructor(options = { eager: true, minLength: 20 }) {
    super();
    this.options = options;
  }

  tokenize(text, language = this.options.language) {
    return split(text, { ...this.options, language });
  }

  stream() {
    return new EndmarkStream(this.options);
  }
}
