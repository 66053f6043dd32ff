import { tokenize } from "@livekit/agents";
import { badOption } from "../errors.js";
import { createVoiceStream, type VoiceOptions, type VoicePiece, type VoiceStream } from "../voice/stream.js";

class EndmarkStream extends tokenize.SentenceStream {
  readonly #voice: VoiceStream;
  #segmentId = crypto.randomUUID();

  constructor(options: VoiceOptions) {
    super();
    this.#voice = createVoiceStream(options);
  }

  override pushText(text: string): void {
    this.#emit((voice) => voice.push(text));
  }

  override flush(): void {
    this.#emit((voice) => voice.flush());
    this.#segmentId = crypto.randomUUID();
  }

  /** LiveKit closes the stream straight after this call, so the rest must be emitted now. */
  override endInput(): void {
    this.#emit((voice) => voice.end());
    this.close();
  }

  #emit(release: (voice: VoiceStream) => VoicePiece[]): void {
    if (this.closed) throw badOption("this stream is closed; ask the tokenizer for another");
    for (const { say } of release(this.#voice)) this.queue.put({ token: say, segmentId: this.#segmentId });
  }
}

/** A sentence tokenizer for LiveKit agents, whose tokens are the pieces of `createVoiceStream`. */
export class EndmarkTokenizer extends tokenize.SentenceTokenizer {
  readonly #options: VoiceOptions;

  constructor(options: VoiceOptions = {}) {
    super();
    // A bad option should fail when the agent starts, and not in the middle of a call.
    createVoiceStream(options);
    this.#options = options;
  }

  /** A whole text has no listener waiting, so its first sentence stays whole. */
  tokenize(text: string, language = this.#options.language): string[] {
    const voice = createVoiceStream({ firstClause: false, ...this.#options, language });
    return [...voice.push(text), ...voice.end()].map(({ say }) => say);
  }

  stream(): tokenize.SentenceStream {
    return new EndmarkStream(this.#options);
  }
}
