import { INDENT } from "../text/markup/markdown-lines.js";
import { INDENTED_CODE, type Margin, Verbatim } from "../text/markup/verbatim.js";

/** A block of Markdown may show fences of its own, and language models seldom make the outer one longer. */
const SHOWS_MARKDOWN = /^\s*(?:md|mdx|markdown)\s*$/i;

/** Finds where a block of code ends. One that seemed not to would silence the rest of the reply, so it is lenient. */
export class CodeBlock {
  private readonly verbatim: Verbatim;
  private readonly mayNest: boolean;
  private depth = 0;
  private lineOpensWithFence = true;

  /** `info` follows the opening fence. Indented code has neither. */
  constructor(
    private readonly fence?: string,
    info = "",
    margin: Margin = INDENTED_CODE,
  ) {
    this.verbatim = new Verbatim("code", fence, margin);
    this.mayNest = SHOWS_MARKDOWN.test(info);
  }

  /** What a line does to the block. `head` is its start, and `isWhole` if that is all of it. */
  readLine(head: string, isWhole: boolean): "closes" | "continues" | "liesOutside" {
    const { fence } = this;
    if (!fence) return INDENT.test(head) || (isWhole && head.trim() === "") ? "continues" : "liesOutside";
    this.lineOpensWithFence = head.includes(fence);
    if (this.mayNest && !isWhole && head.trim() === fence) this.depth++;
    const role = this.verbatim.readLine(head, isWhole);
    return role === "closes" && this.depth-- > 0 ? "continues" : role;
  }

  /** Whether the closing fence stands at the end of a line of code, of which `tail` is the last characters. */
  isClosedBy(tail: string): boolean {
    return this.fence?.[0] === "`" && !this.lineOpensWithFence && !this.mayNest && tail.endsWith("```");
  }
}
