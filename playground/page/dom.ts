export const byId = <Own extends HTMLElement = HTMLElement>(id: string): Own => document.getElementById(id) as Own;

/** Strings become text nodes, so nothing that a user pastes is ever parsed as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Shows a text through the style sheet, which keeps it out of whatever the user selects and copies. */
export function withLabel<Own extends HTMLElement>(target: Own, label: string): Own {
  target.dataset.label = label;
  return target;
}
