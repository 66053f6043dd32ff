/**
 * What an error about an input tells a user of the command to do. The playground has controls where the command has
 * flags, so it puts its own words in the place of each.
 */
export const REMEDIES = {
  nameEncoding: "needs --encoding, such as --encoding windows-1252",
  nameUtf16: "pass --encoding utf-16le",
  readAsText: "pass --from text",
  readAsSpeech: "pass --from spoken",
  readAsRecords: "pass --from records",
  nameLanguage: "name the language with --lang",
  giveSpeakers: "pass it with --speakers",
  trainWithArpa: "`endmark train --arpa` takes it",
} as const;
