// Puts a title's files where the library reads them. It is the library that checks them.
import { PlaylogError } from './error.js';
import type { Options } from './types.js';
import type { Module } from './wasm.js';

export const TITLE_DIRECTORY = '/title';

const DOCUMENTS = ['Achievements', 'Leaderboards', 'Guide'].map(
  (name) => `GamerServices/${name}.json`,
);

type Files = [path: string, content: string | Uint8Array][];

/** Returns the file, or nothing if the server lacks it. */
async function fetchFile(folder: URL, path: string): Promise<Files> {
  const url = new URL(path.split('/').map(encodeURIComponent).join('/'), folder);
  try {
    const response = await fetch(url);
    // A development server answers with its start page for what it lacks.
    const isPage = response.ok && response.headers.get('Content-Type')?.startsWith('text/html');
    if (response.status === 404 || isPage) return [];
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return [[path, new Uint8Array(await response.arrayBuffer())]];
  } catch (cause) {
    throw new PlaylogError('STORAGE', `cannot fetch ${url.href}: ${(cause as Error).message}`);
  }
}

/** Finds the pictures and fonts that a document names. */
function pathsIn(document: string | Uint8Array): string[] {
  const paths: unknown[] = [];
  try {
    const text = typeof document === 'string' ? document : new TextDecoder().decode(document);
    JSON.parse(text, (name, value: unknown) => {
      if (name === 'picture' || name === 'fonts') paths.push(value);
      return value;
    });
  } catch {
    // The library says what is wrong with the document, and where.
  }
  return paths.flat().filter((path) => typeof path === 'string');
}

function isWithinTitle(path: string): boolean {
  return path.split('/').every((part) => part !== '' && part !== '..');
}

async function fetchTitle(location: string | URL): Promise<Files> {
  const folder = new URL(location, document.baseURI);
  if (!folder.pathname.endsWith('/')) folder.pathname += '/';
  const fetchAll = async (paths: string[]) =>
    (await Promise.all(paths.map((path) => fetchFile(folder, path)))).flat();

  const documents = await fetchAll(DOCUMENTS);
  if (documents.length === 0) {
    throw new PlaylogError('NOT_FOUND', `${folder.href} has none of ${DOCUMENTS.join(', ')}`);
  }
  const named = new Set(documents.flatMap(([, content]) => pathsIn(content)));
  return [...documents, ...(await fetchAll([...named].filter(isWithinTitle)))];
}

export async function loadTitle(title: Options['title'] = {}): Promise<Files> {
  return typeof title === 'string' || title instanceof URL
    ? fetchTitle(title)
    : Object.entries(title);
}

export function writeTitle({ FS }: Module, files: Files): void {
  FS.mkdirTree(TITLE_DIRECTORY);
  for (const [path, content] of files) {
    if (!isWithinTitle(path)) {
      throw new PlaylogError(
        'INVALID_ARGUMENT',
        `${JSON.stringify(path)} is no path within a title`,
      );
    }
    const file = `${TITLE_DIRECTORY}/${path}`;
    FS.mkdirTree(file.slice(0, file.lastIndexOf('/')));
    FS.writeFile(file, typeof content === 'string' ? new TextEncoder().encode(content) : content);
  }
}
