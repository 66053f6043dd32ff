import { BLOCK_ELEMENTS } from "../text/markup/elements.js";
import { ATTRIBUTES, type Cell } from "./cells.js";
import type { OmittedKind } from "./script.js";

const names = (list: string): ReadonlySet<string> => new Set(list.split(" "));

/** Elements whose content is not said, and the kind under which a caller may put words in its place. */
const LEFT_OUT = new Map<string, OmittedKind>([
  ...["think", "thinking", "thought", "reasoning"].map((name): [string, OmittedKind] => [name, "thinking"]),
  ...["pre", "script", "style", "tool_call"].map((name): [string, OmittedKind] => [name, "code"]),
  ["table", "table"],
  ["math", "formula"],
]);
const INLINE_HTML = names(
  "a abbr b cite code del em font i img input ins kbd label mark q s small span strike strong sub sup tt u var wbr",
);
/** HTML has these too, and only their attributes tell them apart. */
const SSML_FORMS = /^<(?:sub\s+alias|mark\s+name|audio\s+src)\b/i;
/** Speech tags that need no attribute, or that have no end tag. Any other tag with attributes is taken for one too. */
const PAIRED = names("speak emphasis spell whisper");
const UNPAIRED = names(
  "break pause mark bookmark emotion speed volume laugh chuckle sigh cough sniffle groan yawn gasp",
);

const TAG = new RegExp(`^<(/?)([A-Za-z][\\w:-]*)(${ATTRIBUTES}) ?(/?)>$`);

export type TagMeaning =
  | { readonly is: "speech"; readonly tag: Cell["tag"]; readonly name: string }
  | { readonly is: "leftOut"; readonly kind: OmittedKind; readonly name: string }
  | { readonly is: "lineBreak" | "block" | "markup" | "text" };

/** `written` runs from `<` to `>`. */
export function meaningOf(written: string, startsLine: boolean): TagMeaning {
  const [, slash, name, attributes = "", isEmpty] = TAG.exec(written) ?? [];
  // A declaration, or a language model's own token such as "<|end|>".
  if (!name) return { is: /^<(?:!\w|\?xml|[|｜]\S+[|｜]>)/.test(written) ? "markup" : "text" };
  const lower = name.toLowerCase();
  const isSsml = SSML_FORMS.test(written);
  if (lower === "br" || (lower === "s" && slash)) return { is: "lineBreak" };
  const kind = LEFT_OUT.get(lower);
  if (kind && !slash && !isEmpty) return { is: "leftOut", kind, name: lower };
  if (BLOCK_ELEMENTS.has(lower)) return { is: "block" };
  // An end tag is dropped later if it closes no speech tag.
  if (slash) return { is: "speech", tag: "end", name };
  if (kind || (INLINE_HTML.has(lower) && !isSsml && !/^[A-Z]$/.test(name))) return { is: "markup" };
  if (isEmpty || UNPAIRED.has(lower)) return { is: "speech", tag: "empty", name };
  if (PAIRED.has(lower) || attributes !== "") return { is: "speech", tag: "start", name };
  // "<answer>" wraps a reply, while "List<String>" is part of one.
  return { is: startsLine && name === lower ? "markup" : "text" };
}
