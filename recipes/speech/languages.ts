import { choose } from "../../src/errors.js";
import { withErrors } from "./data.js";
import type { SpeechRecipe } from "./recipe.js";
import { corporaOf, type Register, talkDevOf } from "./registers.js";
import { ENGLISH, MANDARIN } from "./timed-languages.js";

/** How many times over a corpus of each register is used. */
type Copies = Readonly<Record<Register, number>>;

const IN_BODY: Copies = { talk: 1, parliament: 1, fiction: 0.8, prose: 0.8, isolated: 0.7 };
/** Japanese has a row for each character, and would outweigh the others. */
const JAPANESE_IN_BODY: Copies = { talk: 0.6, parliament: 0.7, fiction: 0.4, prose: 1, isolated: 1 };
const IN_TUNING: Copies = { talk: 0.8, parliament: 0.5, fiction: 0.2, prose: 0.45, isolated: 0.4 };
const WRITTEN_TALK_COPIES = 3;

/** A language that learns from every corpus of it that may ship, and from its folder of written talk. */
interface WrittenLanguage {
  readonly language: string;
  /** Hesitations, which edited text lacks and recognisers write. */
  readonly fillers: string;
  readonly inBody?: Copies;
}

const LANGUAGES: readonly WrittenLanguage[] = [
  { language: "es", fillers: "eh em" },
  { language: "pt", fillers: "é ah" },
  { language: "fr", fillers: "euh ben" },
  { language: "de", fillers: "äh ähm" },
  { language: "it", fillers: "eh ehm" },
  { language: "ru", fillers: "э ну" },
  { language: "ja", fillers: "え あ", inBody: JAPANESE_IN_BODY },
  { language: "ko", fillers: "어 음" },
  { language: "hi", fillers: "अ" },
  { language: "ar", fillers: "آه" },
  { language: "id", fillers: "eh em" },
  { language: "tr", fillers: "ee şey" },
  { language: "vi", fillers: "à ờ" },
  { language: "nl", fillers: "eh uh" },
  { language: "pl", fillers: "yy no" },
  { language: "uk", fillers: "е ну" },
  { language: "sv", fillers: "eh öh" },
  { language: "cs", fillers: "eh no" },
  { language: "fa", fillers: "اه" },
];

export const WRITTEN_LANGUAGES = LANGUAGES.map(({ language }) => language);

/** One row for each language that has a model of its own, which is written to models/speech-LANGUAGE.endmark. */
export const SPEECH_RECIPES: readonly SpeechRecipe[] = [
  ENGLISH,
  MANDARIN,
  ...LANGUAGES.map(
    ({ language, fillers, inBody = IN_BODY }): SpeechRecipe => ({
      language,
      roughen: withErrors(fillers.split(" ")),
      bodyMixture: () => corporaOf(language, inBody),
      mixture: () => [...corporaOf(language, IN_TUNING), ["written", language, WRITTEN_TALK_COPIES]],
      dev: () => talkDevOf(language),
    }),
  ),
];

export const recipeFor = (language: string): SpeechRecipe =>
  choose(
    "a language",
    language,
    SPEECH_RECIPES.map((recipe) => ({ ...recipe, name: recipe.language })),
  );
