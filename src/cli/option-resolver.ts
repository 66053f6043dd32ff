import type { AudioAnalysis } from "../audio/analysis.js";
import { EDGE_BYTES } from "../audio/stated-length.js";
import { badInput, locate } from "../errors.js";
import { readBytes, readTail, readWhole } from "../files.js";
import { languageOfText } from "../language/identify.js";
import { primaryLanguage } from "../language/tags.js";
import { readModel } from "../model/file.js";
import { checkAudio } from "../speech/audio-evidence.js";
import { chooseSpeechModel } from "../speech/choose-model.js";
import { loadSpeechModel } from "../speech/load.js";
import type { SpeechModel } from "../speech/model.js";
import type { SpeechOptions } from "../speech/segment.js";
import type { Word } from "../speech/words.js";
import { checkWords } from "../speech/words.js";
import type { SegmentOptions, TextModel } from "../text/options.js";
import { loadTextModel, segment } from "../text/segment.js";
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

  /** `text`, or its start, is read only to tell its language. */
  async textOptions(text: string, format: SegmentOptions["format"], stated = this.flags.lang): Promise<SegmentOptions> {
    const { threshold, abbreviations, splitLines, splitQuotes, unmarked } = this.flags;
    if (this.model?.kind === "speech" && !unmarked)
      throw badInput(
        `this is written text, and ${this.flags.model} is a speech model; for unpunctuated text, pass --from spoken or --unmarked`,
      );
    const options = { format, language: stated, threshold, abbreviations, splitLines, splitQuotes };
    if (this.model?.kind === "speech") return { ...options, speechModel: this.model };
    const speechModel = unmarked ? await this.modelForUnmarked(text, format, stated) : undefined;
    return { ...options, model: this.model, speechModel };
  }

  async speechOptions(words: readonly Word[], stated: string | undefined, audioPath?: string): Promise<SpeechOptions> {
    if (this.model?.kind === "text")
      throw badInput(`this is a transcript, and ${this.flags.model} is a text model; train one with --kind speech`);
    checkWords(words);
    const { threshold, restore, repunctuate } = this.flags;
    const { warning, ...chosen } = this.model
      ? { model: this.model, language: stated, warning: undefined }
      : await chooseSpeechModel(words, stated, repunctuate);
    if (warning) this.notify(warning);
    const audio = audioPath === undefined ? undefined : await listenTo(audioPath, words);
    return { ...chosen, audio, threshold, restore, repunctuate };
  }

  private async modelForUnmarked(
    text: string,
    format: SegmentOptions["format"],
    stated: string | undefined,
  ): Promise<SpeechModel | undefined> {
    if (text.trim() === "") return undefined;
    const language = primaryLanguage(stated) || languageOfText(visibleStart(text, format));
    const model = language === undefined ? undefined : await loadSpeechModel(language);
    if (model && model.language !== "und") return model;
    this.notify(
      language === undefined
        ? "the text's language is in doubt, so --unmarked does nothing; name it with --lang"
        : `no speech model knows the language "${language}", so --unmarked does nothing`,
    );
    return undefined;
  }
}

/** The most of a document, and of its visible text, that is read to tell its language. */
const READ_FOR_LANGUAGE = { document: 500_000, text: 10_000 };

function visibleStart(text: string, format: SegmentOptions["format"]): string {
  const start = text.slice(0, READ_FOR_LANGUAGE.document);
  const sentences = segment(start, { format }).filter(({ block }) => block !== "code");
  return sentences
    .map(({ plain, text: own }) => plain ?? own)
    .join(" ")
    .slice(0, READ_FOR_LANGUAGE.text);
}

async function listenTo(path: string, words: readonly Word[]): Promise<AudioAnalysis> {
  const { analyseFile } = await import("../audio/decode.js");
  try {
    const diarize = words.every(({ speaker }) => speaker == null);
    const audio = await analyseFile(readBytes(path), await readTail(path, EDGE_BYTES), { diarize });
    checkAudio(words, audio);
    return audio;
  } catch (error) {
    throw locate(path, error);
  }
}
