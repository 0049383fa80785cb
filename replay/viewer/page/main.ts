// Takes a file that is dropped or chosen, and shows it in place of the last.
import { Bundle } from './bundle.js';
import { fill, find, visible } from './dom.js';
import { Viewer } from './viewer.js';

const picker = find(document, '#picker', HTMLInputElement);
const stage = find(document, '#stage', HTMLElement);
const status = find(document, '#status', HTMLElement);
const template = find(document, '#viewer', HTMLTemplateElement);

let viewer: Viewer | undefined;
let opening: Bundle | undefined;

function say(text: string, isFailure = false): void {
  fill(status, text).className = isFailure ? 'failure' : '';
}

function sayFailure(failure: unknown): void {
  say(failure instanceof Error ? failure.message : String(failure), true);
}

/** The bundle that is open stays so unless the new one can be read. */
async function open(file: File): Promise<void> {
  opening?.close();
  const bundle = (opening = new Bundle());
  say(`Replaying ${file.name}…`);
  const { summary, lanes } = await bundle.call('open', file).catch((failure: unknown) => {
    bundle.close();
    throw failure;
  });
  opening = undefined;
  viewer?.bundle.close();
  stage.replaceChildren(template.content.cloneNode(true));
  viewer = new Viewer(find(stage, '.viewer', HTMLElement), bundle, lanes);
  document.title = `${visible(file.name)} · playlog`;
  say('');
  viewer.start(file.name, summary);
  await viewer.audit();
}

picker.addEventListener('change', () => {
  const file = picker.files?.[0];
  if (file) void open(file);
  picker.value = '';
});
addEventListener('click', ({ target }) => {
  if (target instanceof Element && target.closest('.open')) picker.click();
  if (target === status) say('');
});
addEventListener('dragover', (event) => {
  event.preventDefault();
  document.body.classList.add('dragging');
});
addEventListener('dragleave', () => {
  document.body.classList.remove('dragging');
});
addEventListener('drop', (event) => {
  event.preventDefault();
  document.body.classList.remove('dragging');
  const file = event.dataTransfer?.files[0];
  if (file) void open(file);
});
addEventListener('keydown', (event) => {
  if (viewer?.press(event)) event.preventDefault();
});
// Every failure of the worker ends here, whichever part of the page had asked.
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  sayFailure(event.reason);
});
