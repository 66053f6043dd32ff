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

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** A gap's probability, as a button that shows the reasons. */
export function gapButton(probability: number, cut: boolean, show: () => void): HTMLButtonElement {
  const button = element("button", cut ? "gap cut" : "gap", percent(probability));
  button.title = cut ? "A sentence ends here. Why?" : "The sentence goes on. Why?";
  button.onclick = () => {
    document.querySelector('[aria-pressed="true"]')?.removeAttribute("aria-pressed");
    button.setAttribute("aria-pressed", "true");
    show();
  };
  return button;
}

/** Sentences beyond this are counted but not drawn. */
export const MAX_SHOWN = 400;
