// A user's text must stay text: a control character could command a terminal or end a cue, and `<` could open a tag.

/** A terminal's colour or cursor command, whose printable rest is no text either. */
const COMMAND = "(?:\\x1b\\[|\\x9b)[\\d;?]{0,40}[A-Za-z]";
const CONTROL = new RegExp(`${COMMAND}|(?![\\t-\\r\\x85])\\p{Cc}`, "gu");

/** Tabs and line breaks stay. */
export const withoutControls = (text: string): string => text.replace(CONTROL, "");

/** A word or a name, fit for one line of any output. Spaces that do not break stay as they are. */
export const printable = (text: string): string =>
  withoutControls(text)
    .replace(/[\t-\r\x85\u2028\u2029 ]+/g, " ")
    .trim();

/** `JSON.stringify` leaves the controls above 126 as they are. */
export const printableJson = (value: unknown): string =>
  JSON.stringify(value).replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);

export const escapeMarkup = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
