// All text reaches the page through here, as text nodes, so none of a bundle's can be markup.

export type Child = Node | string | false | undefined;

/** Spells out control characters, and those that would reorder the rest of the line. */
export function visible(text: string): string {
  return text.replace(
    /[\p{Control}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  const present = children.filter((child) => child !== false && child !== undefined);
  parent.replaceChildren(
    ...present.map((child) => (typeof child === 'string' ? visible(child) : child)),
  );
  return parent;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = fill(document.createElement(tag), ...children);
  if (className) made.className = className;
  return made;
}

export function link(text: string, follow: () => void): HTMLButtonElement {
  const button = element('button', 'link', text);
  button.addEventListener('click', follow);
  return button;
}

export function find<Kind extends Element>(
  root: ParentNode,
  selector: string,
  kind: new () => Kind,
): Kind {
  const found = root.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page lacks ${selector}`);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Gives the date and the time of day, in UTC. */
export function dateAndTime(milliseconds: number): [string, string] {
  const [date = '', time = ''] = new Date(milliseconds).toISOString().slice(0, -1).split('T');
  return [date, time];
}
