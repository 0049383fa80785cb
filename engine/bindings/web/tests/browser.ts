// Chromium, and a server on loopback for the package as a user has installed it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFile, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import {
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type Page,
} from 'playwright-core';
import type * as Playlog from '../src/index.js';

declare global {
  /** The package, in a page of `openClient`. */
  const playlog: typeof Playlog;
  /** What `openClient` has opened. */
  let client: Playlog.Client;
}

export function setting(name: string): string {
  return process.env[name] ?? assert.fail(`${name} is not set; run these with ./dev web`);
}

export const SOURCE = setting('PLAYLOG_SOURCE');
export const scratch = mkdtempSync(join(tmpdir(), 'playlog-web-'));

const BLANK_PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="background:#246">
  <script>var client, playlog</script>
  <script type="module">import * as all from '/package/dist/index.js'; playlog = all</script>`;

const FOLDERS: Record<string, string> = {
  package: setting('PLAYLOG_PACKAGE'),
  glowfly: join(SOURCE, 'docs/examples/glowfly'),
  scratch,
};
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
};

/** The path of each request that the server has had. */
export const requests: string[] = [];

const server = createServer((request, response) => {
  const { pathname } = new URL(request.url ?? '', 'http://localhost');
  const [, name = '', ...rest] = pathname.split('/');
  const folder = FOLDERS[name];
  requests.push(pathname);
  if (!folder) {
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(BLANK_PAGE);
    return;
  }
  readFile(join(folder, ...rest), (error, bytes) => {
    response.writeHead(error ? 404 : 200, {
      'Content-Type': TYPES[extname(pathname)] ?? 'application/octet-stream',
    });
    response.end(bytes);
  });
});
await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
export const ORIGIN = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

export const launchOptions = {
  executablePath: setting('CHROMIUM'),
  args: ['--disable-gpu', '--disable-quic'],
};
const browser = await chromium.launch(launchOptions);

export async function stop(): Promise<void> {
  await browser.close();
  server.closeAllConnections();
  server.close();
  rmSync(scratch, { recursive: true });
}

/** Runs a test in a browser profile of its own. An uncaught error in any of its pages fails it. */
export function inBrowser(
  run: (page: Page, context: BrowserContext) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  return async (): Promise<void> => {
    const context = await browser.newContext({
      locale: 'en-GB',
      reducedMotion: 'reduce',
      ...options,
    });
    const errors: string[] = [];
    context.setDefaultTimeout(60_000);
    context.on('weberror', (error) => errors.push(error.error().stack ?? error.error().message));
    // Closing the pages fails whatever the test still waits for.
    const deadline = setTimeout(
      () => void context.close(),
      Number(process.env.PLAYLOG_TEST_MS ?? 300_000),
    );
    try {
      await run(await context.newPage(), context);
    } finally {
      clearTimeout(deadline);
      await context.close();
      assert.deepEqual(errors, []);
    }
  };
}

/** Loads a blank page, and opens `client` in it. The title is the example's. */
export async function openClient(
  page: Page,
  options: Partial<Playlog.Options> = {},
): Promise<void> {
  await page.goto(ORIGIN);
  await page.evaluate(async (options) => {
    client = await playlog.open({ appName: 'test', title: '/package/example', ...options });
  }, options);
}

/** Saves the session of `client` as a file, and returns its path. */
export async function saveBundle(page: Page, name: string): Promise<string> {
  const encoded = await page.evaluate(async () => {
    const reader = new FileReader();
    reader.readAsDataURL(await client.saveBundle());
    await new Promise((loaded) => (reader.onload = loaded));
    return (reader.result as string).split(',')[1] ?? '';
  });
  const path = join(scratch, name);
  writeFileSync(path, Buffer.from(encoded, 'base64'));
  return path;
}

/** Runs the desktop tool, and returns what it prints. */
export function tool(...words: string[]): string {
  return execFileSync(setting('PLAYLOG_TOOL'), words, { encoding: 'utf8' });
}

export function replayed(
  bundle: string,
  ...words: string[]
): { identical: boolean; stateHash: string } {
  return JSON.parse(tool('replay', bundle, '--json', ...words)) as ReturnType<typeof replayed>;
}

/** Keeps a picture of the page for a person to look at, if PLAYLOG_PICTURES names a folder. */
export async function keepPicture(page: Page, name: string): Promise<void> {
  const folder = process.env.PLAYLOG_PICTURES;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}
