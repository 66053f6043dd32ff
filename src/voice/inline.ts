import { decodeHTMLStrict } from "entities/decode";
import { type Cursor, NOT_FOUND, WAIT } from "../text/markup/cursor.js";
import { isInlineTarget } from "../text/markup/link-targets.js";
import { formulaAt } from "./formulas.js";
import type { Omissions } from "./omissions.js";
import { ahead } from "./reach.js";
import type { OmittedKind, Script } from "./script.js";
import { meaningOf } from "./tags.js";

/** An address may be far longer than the reach. Nothing waits behind it, as it has no space. */
const MAX_ADDRESS = 2000;
const ADDRESS = /^\([!-~]*/;
const MARKS = /\*{1,8}|_{1,8}|~{1,8}|`{1,8}/y;
const SPACED_LETTER = /[\p{Lu}\p{Ll}\d]/u;
const FACTOR = /[\d\p{Sc}()%]/u;
/** A direction to the synthesiser, such as `[whispers]` or `[clears throat]`. */
const CUE = /^\[\p{L}[\p{L} ,'-]{1,40}\]$/u;
/** A footnote's mark, a citation, or the kind of an alert. */
const SILENT_BRACKETS = /^\[(?:\^[^\s\]]+|![A-Z]+|cite[:_][^\]]*)\]$/;
const NUMBER_IN_BRACKETS = /^\[\d{1,3}\]$/;
const TASK_BOX = /^\[[ xX]\]$/;
const WEB_ADDRESS = /^\((?:http|www\.)/;
/** A tag that has begun like this may be longer than the reach. */
const LONG_TAG = /^<[A-Za-z][\w:-]* [\w:-]+=["']/;
const MAX_TAG = 1000;
/** After a tag, these show that it is only spoken of. */
const MENTION = /^(?:[.,;:?!*_"'”)`]| [-–—] )/;

/**
 * Reads the markup within a line. Unlike the reader behind `segment`, it drops marks that never close, and so need
 * not wait for emphasis. Each method returns where its construct ends, NOT_FOUND for plain text, or WAIT.
 */
export class SpokenInline {
  /** Offsets into the reply: where the text of the open link ends, and where its target does if that is known. */
  private link?: { readonly textEnd: number; readonly end?: number };
  private citationEnd?: number;

  constructor(
    private readonly cursor: Cursor,
    private readonly script: Script,
    private readonly omissions: Omissions,
  ) {}

  /** `before` is the two characters before `at` on its line, and empty where the line's text starts. */
  read(at: number, before: string): number {
    switch (this.cursor.text[at]) {
      case "\\":
      case "$":
        return this.formula(at, before);
      case "`":
        return this.codeSpan(at);
      case "!":
        return this.image(at);
      case "[":
        return this.bracket(at, before);
      case "【":
        return this.citation(at);
      case "]":
        return this.linkEnd(at);
      case "<":
        return this.tag(at, before);
      case "&":
        return this.entity(at);
      default:
        return this.emphasis(at, before);
    }
  }

  private rewritten(text: string, from: number, to: number, isCode = false): number {
    this.script.rewritten(text, this.cursor.base + from, this.cursor.base + to, isCode);
    return to;
  }

  private formula(at: number, before: string): number {
    const { cursor, omissions } = this;
    const [mark, next = ""] = cursor.text.slice(at, at + 2);
    if (cursor.lacks(at + 1)) return WAIT;
    const found = formulaAt(ahead(cursor, at), before);
    if (found === "wait") return WAIT;
    if (found === "text") {
      if (mark === "$") return next === "$" ? this.rewritten("$$", at, at + 2) : NOT_FOUND;
      if (next === "" || next === "\r" || next === "\n") return at + 1;
      return /[!-/:-@[-`{-~]/.test(next) ? this.rewritten(next, at, at + 2) : NOT_FOUND;
    }
    const end = at + found.length;
    omissions.start("formula", at, end, !found.isDisplay, found.far);
    if (!found.far) omissions.end(end);
    return end;
  }

  private codeSpan(at: number): number {
    const { text, isOpen } = ahead(this.cursor, at);
    const [span, marks, code] = /^(`+)(?!`)(.*?[^`])\1(?!`)/.exec(text) ?? [];
    if (isOpen && (span === undefined || span.length === text.length)) return WAIT;
    if (span === undefined) return this.cursor.skip(MARKS, at);
    // A lone backtick must not take whole sentences for code, up to another one.
    if (/\p{Ll}[.?!] \p{Lu}\p{Ll}* \p{Ll}/u.test(code)) return at + marks.length;
    return this.rewritten(code.trim(), at, at + span.length, true);
  }

  private image(at: number): number {
    const { cursor } = this;
    if (cursor.lacks(at + 1)) return WAIT;
    if (cursor.text[at + 1] !== "[") return NOT_FOUND;
    const { text, isOpen } = ahead(cursor, at + 1);
    const [label] = /^\[[^\]]*\](?=.)/.exec(text) ?? [];
    if (label === undefined) return isOpen ? WAIT : NOT_FOUND;
    return text[label.length] === "(" ? at + 1 : NOT_FOUND;
  }

  private bracket(at: number, before: string): number {
    const { cursor, script } = this;
    const { text, isOpen, endsLine } = ahead(cursor, at);
    // A round bracket that closes nothing ends an interval, as in "[0, 1)".
    if (/^\[[^()\]]{1,20},[^()\]]{1,20}\)/.test(text)) return NOT_FOUND;
    const [label] = /^\[(?:[^[\]]|\[[^[\]]*\])*\]/.exec(text) ?? [];
    if (isOpen && (label === undefined || label.length === text.length)) return WAIT;
    // Out of reach, this is likeliest a link with a long text.
    if (label === undefined) return endsLine || !/^\[\p{L}/u.test(text) ? NOT_FOUND : at + 1;
    const end = at + label.length;
    const rest = text.slice(label.length);
    const isIndex = /\w$/.test(before);
    const isCitation = NUMBER_IN_BRACKETS.test(label);
    // Between sentences, two pairs of brackets are likelier two cues.
    const reference = script.inSentence ? /^\[[\w -]*(?:\]|$)/ : /^\[\d*(?:\]|$)/;
    const byReference = !isIndex && !isCitation && reference.test(rest);
    if (byReference && isOpen && !rest.includes("]")) return WAIT;
    if (isOpen && /^\([a-z]{0,3}$/.test(rest)) return WAIT;
    // The text of such a link is said before its long address has come.
    if (WEB_ADDRESS.test(rest) && !isCitation) return this.startLink(at, end - 1);
    const linkEnd =
      cursor.text[end] === "("
        ? this.targetEnd(end, isIndex)
        : byReference && rest.includes("]")
          ? end + rest.indexOf("]") + 1
          : NOT_FOUND;
    if (linkEnd === WAIT) return WAIT;
    if (linkEnd !== NOT_FOUND) return isCitation ? linkEnd : this.startLink(at, end - 1, linkEnd);
    if (isCitation && (/[.?!。]$/.test(before) || cursor.base + at === this.citationEnd)) {
      this.citationEnd = cursor.base + end;
      return end;
    }
    if (SILENT_BRACKETS.test(label)) {
      if (before.endsWith(" ")) script.hole(cursor.base + at, cursor.base + end);
      return before === "" && rest[0] === ":" ? end + 1 : end;
    }
    if (before === "" && TASK_BOX.test(label)) return end;
    if (!CUE.test(label) || isIndex) return NOT_FOUND;
    script.cue(label, cursor.base + at);
    return end;
  }

  private startLink(open: number, textEnd: number, end?: number): number {
    const { base } = this.cursor;
    this.link ??= { textEnd: base + textEnd, end: end && base + end };
    this.script.isSealed = true;
    return open + 1;
  }

  /** As in "【4:0†source】". */
  private citation(at: number): number {
    const { text, isOpen } = ahead(this.cursor, at);
    const [whole] = /^【[\d:]+†[^】]*】/.exec(text) ?? [];
    if (whole) return at + whole.length;
    return isOpen && /^【[\d:]*(?:†|$)/.test(text) ? WAIT : NOT_FOUND;
  }

  /** For the round bracket after a link's text, where its match ends. Without an address, "f[0](x)" is no link. */
  private targetEnd(open: number, needsAddress: boolean): number {
    const { cursor } = this;
    const near = ahead(cursor, open);
    const far = ahead(cursor, open, MAX_ADDRESS);
    const address = ADDRESS.exec(far.text)?.[0] ?? "";
    const isFar = address.length >= near.text.length;
    const text = isFar ? far.text.slice(0, address.length + near.text.length) : near.text;
    for (let [at, depth] = [0, 0]; at < text.length; at++) {
      if (text[at] === "(") depth++;
      if (text[at] !== ")" || --depth > 0) continue;
      const target = text.slice(1, at);
      return isInlineTarget(target) && (!needsAddress || /[/.#]/.test(target)) ? open + at + 1 : NOT_FOUND;
    }
    return (isFar ? far.isOpen && text.length === far.text.length : near.isOpen) ? WAIT : NOT_FOUND;
  }

  private linkEnd(at: number): number {
    const { cursor, link } = this;
    if (cursor.lacks(at + 1)) return WAIT;
    const isOwn = cursor.base + at === link?.textEnd;
    const end =
      isOwn && link.end
        ? link.end - cursor.base
        : cursor.text[at + 1] === "("
          ? this.targetEnd(at + 1, !isOwn)
          : NOT_FOUND;
    if (end !== WAIT && link && cursor.base + at >= link.textEnd) {
      this.link = undefined;
      this.script.isSealed = false;
    }
    return end;
  }

  private tag(at: number, before: string): number {
    const { cursor, script } = this;
    const startsLine = before === "";
    const near = ahead(cursor, at);
    const { text, isOpen } = LONG_TAG.test(near.text) ? ahead(cursor, at, MAX_TAG) : near;
    if (/^<[^A-Za-z/!?|｜]/.test(text)) return NOT_FOUND;
    if (text.startsWith("<!--")) return this.leaveOut(undefined, "-->", at, "<!--".length, before);
    const [written] = /^<[^<>]*>/.exec(text) ?? [];
    if (written === undefined) return isOpen && !text.includes("<", 1) ? WAIT : NOT_FOUND;
    const end = at + written.length;
    if (/^<(?:\w+:\/\/|mailto:|[\w.+-]+@)\S+>$/.test(written))
      return this.rewritten(written.slice(1, -1), at, end, true);
    if (written === "<sup>" && /\d$/.test(before)) return this.rewritten("^", at, end);
    const meaning = meaningOf(written, startsLine);
    if (meaning.is === "leftOut") return this.leaveOut(meaning.kind, `</${meaning.name}>`, at, written.length, before);
    if (meaning.is === "speech")
      script.tag({
        said: written,
        start: cursor.base + at,
        end: cursor.base + end,
        tag: meaning.tag,
        name: meaning.name,
      });
    if ((meaning.is === "block" || meaning.is === "markup") && /^<\w+>$/.test(written)) {
      if (cursor.lacks(end)) return WAIT;
      // As in "<tr>: a row".
      if (/[:,]/.test(cursor.text[end] ?? "")) return NOT_FOUND;
    }
    if (meaning.is === "lineBreak") script.lineBreak(cursor.base + at);
    if (meaning.is === "block") script.endBlock();
    return meaning.is === "text" ? NOT_FOUND : end;
  }

  /** Starts a part that runs to `closer`, unless its opening is only spoken of. A comment has no kind. */
  private leaveOut(kind: OmittedKind | undefined, closer: string, at: number, length: number, before: string): number {
    const { text: rest, isOpen, endsLine } = ahead(this.cursor, at + length);
    if (isOpen && rest.length < " - ".length) return WAIT;
    const isAside = kind === undefined || kind === "thinking";
    const standsApart = before === "" || (isAside && !this.script.inSentence);
    const startsAtOnce = /^[\p{Lu}\p{Ll}<]/u.test(rest) || (endsLine && rest.trim() === "");
    const isSure = isAside
      ? (standsApart && !MENTION.test(rest)) || (before.endsWith(" ") && startsAtOnce)
      : (standsApart && startsAtOnce) || /^[<{]/.test(rest);
    if (!isSure && !rest.toLowerCase().includes(closer)) return isOpen ? WAIT : NOT_FOUND;
    this.omissions.start(kind, at, at + length, !standsApart && kind !== "code" && kind !== "table", { closer });
    return at + length;
  }

  private entity(at: number): number {
    const { text, isOpen } = ahead(this.cursor, at);
    const [name] = /^&#?\w{0,32}/.exec(text) as RegExpExecArray;
    if (isOpen && name.length === text.length) return WAIT;
    if (text[name.length] !== ";") return NOT_FOUND;
    const written = `${name};`;
    const isXml = this.script.inElement && /^&(?:amp|lt|gt);$/.test(written);
    return this.rewritten(isXml ? written : decodeHTMLStrict(written), at, at + written.length);
  }

  /** Marks are dropped, unless they are part of a name or of a sum. */
  private emphasis(at: number, before: string): number {
    const { cursor } = this;
    const end = cursor.skip(MARKS, at);
    if (end === at) return NOT_FOUND;
    const { text, isOpen } = ahead(cursor, end, 2);
    if (isOpen && text.trim() === "") return WAIT;
    const marks = cursor.text.slice(at, end);
    const [left, right] = [before.slice(-1), text.slice(0, 1)];
    const isInWord = SPACED_LETTER.test(left) && SPACED_LETTER.test(right);
    const isAlone = left === " " && right === " ";
    const multiplies = isAlone
      ? FACTOR.test(before[0]) || FACTOR.test(text.slice(1))
      : /^(?:\d[\p{Sc}a-z]|[\d)][\d(])$/u.test(left + right);
    if (marks === "*" && multiplies) return this.rewritten("×", at, end);
    if (marks.startsWith("___") && left === " " && !SPACED_LETTER.test(right)) return this.rewritten("…", at, end);
    const isPower = isAlone ? /^\d$/.test(before[0]) : isInWord && /\d/.test(right);
    const isText =
      marks === "~" || (marks[0] === "_" ? isInWord : marks === "*" ? isInWord || isAlone : marks === "**" && isPower);
    return isText ? this.rewritten(marks, at, end) : end;
  }
}
