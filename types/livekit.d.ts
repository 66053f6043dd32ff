// The part of @livekit/agents that the adapter uses. The package takes some 280 MB, which every install from git would
// have to fetch if the build needed it. `npm run check:package` compiles and runs the adapter against the real one.
declare module "@livekit/agents" {
  export namespace tokenize {
    abstract class SentenceTokenizer {
      abstract tokenize(text: string, language?: string): string[];
      abstract stream(): SentenceStream;
    }

    abstract class SentenceStream {
      protected queue: { put(item: { token: string; segmentId: string }): void };
      get closed(): boolean;
      pushText(text: string): void;
      flush(): void;
      endInput(): void;
      close(): void;
    }
  }
}
