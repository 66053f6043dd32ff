import type { AudioAnalysis } from "../audio/analysis.js";
import { badInput, locate } from "../errors.js";
import { readBytes, readWhole } from "../files.js";
import { guessLanguage } from "../language/identify.js";
import { readModel } from "../model/file.js";
import { checkAudio } from "../speech/audio-evidence.js";
import { loadSpeechModel } from "../speech/load.js";
import type { SpeechModel } from "../speech/model.js";
import type { SpeechOptions } from "../speech/segment.js";
import type { Word } from "../speech/words.js";
import { checkWords } from "../speech/words.js";
import type { SegmentOptions, TextModel } from "../text/options.js";
import { loadTextModel } from "../text/segment.js";
import type { SplitFlags } from "./flags.js";

type ModelFlags = Omit<SplitFlags, "to">;

/** Turns flags into the library's options, with the model that each input needs. */
export class OptionResolver {
  private constructor(
    private readonly flags: ModelFlags,
    private readonly notify: (message: string) => void,
    readonly model?: TextModel | SpeechModel,
  ) {}

  static async open(flags: ModelFlags, notify: (message: string) => void): Promise<OptionResolver> {
    if (flags.model === undefined) return new OptionResolver(flags, notify);
    try {
      const bytes = await readWhole(flags.model);
      return new OptionResolver(
        flags,
        notify,
        readModel(bytes).kind === "text" ? loadTextModel(bytes) : await loadSpeechModel(bytes),
      );
    } catch (error) {
      throw locate(flags.model, error);
    }
  }

  textOptions(format: SegmentOptions["format"], language = this.flags.lang): SegmentOptions {
    const { model } = this;
    if (model?.kind === "speech")
      throw badInput(
        `this is written text, and ${this.flags.model} is a speech model; for unpunctuated text, pass --from spoken`,
      );
    const { threshold, abbreviations, splitLines, splitQuotes } = this.flags;
    return { format, language, model, threshold, abbreviations, splitLines, splitQuotes };
  }

  async speechOptions(words: readonly Word[], stated: string | undefined, audioPath?: string): Promise<SpeechOptions> {
    if (this.model?.kind === "text")
      throw badInput(`this is a transcript, and ${this.flags.model} is a text model; train one with --kind speech`);
    checkWords(words);
    const language = stated ?? (this.model ? undefined : guessLanguage(words));
    const model = this.model ?? (await loadSpeechModel(language));
    if (!this.model && model.language === "und") {
      const consequence = words.some(({ start }) => start != null) ? "" : ", which this input lacks";
      this.notify(
        `no speech model knows the language "${language}"; using the timing-only model, which reads marks and times${consequence}`,
      );
    }
    const audio = audioPath === undefined ? undefined : await listenTo(audioPath, words);
    return { model, language, audio, threshold: this.flags.threshold, restore: this.flags.restore };
  }
}

async function listenTo(path: string, words: readonly Word[]): Promise<AudioAnalysis> {
  const { analyseAudio } = await import("../audio/decode.js");
  try {
    const audio = await analyseAudio(readBytes(path), { diarize: words.every(({ speaker }) => speaker == null) });
    checkAudio(words, audio);
    return audio;
  } catch (error) {
    throw locate(path, error);
  }
}
