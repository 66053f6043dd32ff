import { REMEDIES } from "../../src/remedies.js";

const ON_THE_PAGE: Readonly<Record<keyof typeof REMEDIES, string>> = {
  nameEncoding: "needs another choice under Encoding, such as Western European",
  nameUtf16: "choose UTF-16 under Encoding",
  readAsText: "choose plain text under Read as",
  readAsSpeech: "choose unpunctuated speech under Read as",
  readAsRecords: "use the endmark command",
  nameLanguage: "choose it under Language",
  giveSpeakers: "use the endmark command",
  trainWithArpa: "the endmark command can train with it",
};

/** One of the command's messages, with the page's controls in the place of flags. */
export const inPageWords = (message: string): string =>
  Object.entries(REMEDIES).reduce(
    (own, [name, remedy]) => own.replaceAll(remedy, ON_THE_PAGE[name as keyof typeof REMEDIES]),
    message,
  );
