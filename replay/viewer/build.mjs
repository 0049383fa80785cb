// Joins the page, its worker and the WebAssembly module into one file.
// usage: node build.mjs MODULE.js LICENCES OUTPUT.html
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const esbuild = createRequire(here('../../engine/bindings/web/'))('esbuild');
const [module, licences, output] = process.argv.slice(2);

function bundle(entry, alias) {
  const options = { entryPoints: [here(entry)], bundle: true, minify: true, write: false, alias };
  return esbuild.buildSync({ ...options, loader: { '.txt': 'text' } }).outputFiles[0].text;
}

const worker = resolve(`${module}.txt`);
writeFileSync(worker, bundle('worker/main.ts', { 'viewer-module': resolve(module) }));
const script = bundle('page/main.ts', { 'worker-source': worker });

// No source names the network, so nothing can be loaded from it or sent to it. The worker and the
// audit's frame inherit this.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}' 'wasm-unsafe-eval'`,
  'worker-src blob:',
  "style-src 'unsafe-inline'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
];

const page = readFileSync(here('page/index.html'), 'utf8')
  .replace('{{policy}}', policy.join('; '))
  .replace('<!-- style -->', () => `<style>${bundle('page/style.css')}</style>`)
  .replace('<!-- script -->', () => `<script>${script}</script>`);

// The page is passed on alone, so it carries the licences of all that is in it.
const notices = [
  here('../../LICENSE'),
  ...readdirSync(licences).map((name) => resolve(licences, name)),
]
  .map((path) => `${basename(path)}\n\n${readFileSync(path, 'utf8')}`)
  .join('\n');
writeFileSync(output, `${page}<!--\n${notices.replaceAll('--', '- ')}-->\n`);
