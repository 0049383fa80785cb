// The tool's own audit page, in a frame that runs no script.
import { link } from './dom.js';

/** Shows the page, in which each position leads to its event. Resolves with the count of findings. */
export async function showAudit(
  frame: HTMLIFrameElement,
  page: string,
  go: (position: string) => void,
): Promise<number> {
  await new Promise((loaded) => {
    frame.addEventListener('load', loaded, { once: true });
    frame.srcdoc = page;
  });
  const audit = frame.contentDocument;
  for (const cell of audit?.querySelectorAll('td.position') ?? []) {
    const position = cell.textContent.trim();
    const button = link(position, () => {
      go(position);
    });
    button.style.cssText = 'all:unset;outline:revert;cursor:pointer;color:var(--s0)';
    if (position) cell.replaceChildren(button);
  }
  return audit?.querySelectorAll('#findings tr:has(td)').length ?? 0;
}
