import { BRACKET_AT, QUOTATION_AT } from "../../src/generated/scanner-memory";
import { COLON, COMMA, DASH } from "../../src/text/kernel/classes";
import { LONG_AGO } from "./bins";
import { gap } from "./gap";
import { isTerminal, isWhite, isWordClass, kinds } from "./window";

/** What stood before an opening mark. Speech follows a comma or a colon, and a title follows a word. */
export enum Lead {
  none,
  sentenceEnd,
  comma,
  colon,
  dash,
  word,
  otherMark,
  /** Whatever stood there, the mark itself is one for titles. */
  titleMark,
}
const LEADS = 8;
/** White space longer than this is layout, and parts the mark from what came before. */
const MAX_WHITE_BEFORE = 12;

export function leadOf(at: i32, paragraphStart: i32): Lead {
  const floor = max(paragraphStart, at - MAX_WHITE_BEFORE);
  let before = at - 1;
  while (before >= floor && isWhite(kinds[before])) before--;
  if (before < floor || isTerminal(kinds[before])) return Lead.sentenceEnd;
  const kind = kinds[before];
  if (isWordClass(kind)) return Lead.word;
  return kind === COMMA ? Lead.comma : kind === COLON ? Lead.colon : kind === DASH ? Lead.dash : Lead.otherMark;
}

/** The latest quotation or bracket, which is remembered after it has closed. */
@unmanaged
export class Enclosure {
  openedAt: i32;
  private closedAt: i32;
  private lead: Lead;

  get isOpen(): bool {
    return this.closedAt < this.openedAt;
  }

  forget(): void {
    this.openedAt = LONG_AGO;
    this.closedAt = LONG_AGO;
  }

  open(at: i32, lead: Lead): void {
    this.openedAt = at;
    this.closedAt = LONG_AGO;
    this.lead = lead;
  }

  close(at: i32): void {
    if (this.isOpen) this.closedAt = at;
  }

  shift(count: i32): void {
    this.openedAt = max(LONG_AGO, this.openedAt - count);
    this.closedAt = max(LONG_AGO, this.closedAt - count);
  }

  /** Its lead if the gap lies inside, its lead past `LEADS` if it closed among the gap's marks, and otherwise none. */
  describe(reach: i32): i32 {
    if (gap.end - this.openedAt >= reach) return Lead.none;
    if (this.isOpen) return this.lead;
    return this.closedAt >= gap.prevTo ? LEADS + this.lead : Lead.none;
  }
}

export const quotation = changetype<Enclosure>(QUOTATION_AT);
export const bracket = changetype<Enclosure>(BRACKET_AT);
