import { THAI_AND_LAO, TIBETAN } from "./scripts.js";

const TERMINAL = /(?:[.?!…;։]|[^\0-\x7f](?<=\p{Sentence_Terminal}))(?:["'”’“»«)\]」』）]|\s[»›])*\s*$/u;
const CLAUSE_MARK = /[,;:，、；：،—](?:["'”’)»]|\s[»›])*\s*$/;
/** Only a word's end is searched, so that a long one costs no more. */
const TAIL_LENGTH = 8;

/** Whether a word ends in a mark that could end a sentence. A semicolon is one, as it is the Greek question mark. */
export const endsInTerminal = (word: string): boolean => TERMINAL.test(word.slice(-TAIL_LENGTH));
export const endsInClauseMark = (word: string): boolean => CLAUSE_MARK.test(word.slice(-TAIL_LENGTH));
export const endsInMark = (word: string): boolean => endsInClauseMark(word) || endsInTerminal(word);

export const endsInComma = (word: string): boolean => /[,，、،]$/.test(word);
export const endsInQuestion = (word: string): boolean => /[?？؟]\W{0,3}$/.test(word);
export const hasQuestionMark = (marks: string): boolean => /[?？؟]/.test(marks);

/** Whether the marks between two words would be restored as a comma. */
export const countsAsComma = (marks: string): boolean => /[,;:，；：、،؛—–]|--| - /.test(marks);

const TERMINAL_OR_EXCUSED = `[\\p{Sentence_Terminal}${THAI_AND_LAO}${TIBETAN}]`;

/** Whether a text has no terminal, and is in a script that would have had some. */
export const lacksTerminals = (text: string): boolean => !new RegExp(TERMINAL_OR_EXCUSED, "u").test(text);
