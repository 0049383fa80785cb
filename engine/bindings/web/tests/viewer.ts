// The page of replay/viewer/, from a file: URL.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import {
  inBrowser,
  keepPicture,
  openClient,
  ORIGIN,
  replayed,
  requests,
  saveBundle,
  scratch,
  setting,
  SOURCE,
  tool,
} from './browser.js';

const RELEASE_ONE = join(SOURCE, 'tests/fixtures/release-1');
const SOLO = join(RELEASE_ONE, 'played/solo.playlog');
const LARGE_WINDOW = { viewport: { width: 1440, height: 900 } };

// It is a copy, as the page must need no file beside it.
copyFileSync(setting('PLAYLOG_VIEWER'), join(scratch, 'viewer.html'));
const VIEWER = pathToFileURL(join(scratch, 'viewer.html')).href;
execFileSync('tar', ['--zstd', '-xf', join(RELEASE_ONE, 'bundles.tar.zst'), '-C', scratch]);

async function settled(page: Page): Promise<void> {
  await page.waitForSelector('.moment[aria-busy=false]');
}

async function choose(page: Page, bundle: string): Promise<void> {
  await page.setInputFiles('#picker', bundle);
  await page.waitForFunction((name) => document.title.startsWith(name), basename(bundle));
  await settled(page);
}

async function view(page: Page, bundle: string): Promise<void> {
  await page.goto(VIEWER);
  await choose(page, bundle);
}

/** Finds the first event with this text, and moves there. */
async function goTo(page: Page, text: string): Promise<void> {
  await page.fill('.search', text);
  await page.locator('.count', { hasText: ' of ' }).waitFor();
  await page.click('[aria-label="First event"]');
  await page.locator('.entry', { hasText: text }).waitFor();
  await settled(page);
}

async function expectHashOfTool(page: Page, bundle: string): Promise<string> {
  await settled(page);
  const position = /position (\d+)/.exec(await page.innerText('.entry'))?.[1] ?? '';
  assert.equal(await page.innerText('.hash'), replayed(bundle, '--until', position).stateHash);
  return position;
}

function guidePicture(page: Page): Promise<string> {
  return page.$eval('.screen canvas', (canvas: HTMLCanvasElement) => canvas.toDataURL());
}

/** Edits each frame of a bundle, and mends the digests and their chain. See docs/format.md. */
function rewrite(bundle: string, name: string, edit: (frame: Buffer) => void): string {
  const [HEADER_SIZE, LENGTH_OFFSET, DIGEST_SIZE] = [52, 16, 32];
  const content = execFileSync('zstd', ['-dc', bundle]);
  for (let at = 0; at < content.length; at += DIGEST_SIZE) {
    while (content.readUInt8(at++) >= 0x80);
    const frame = content.subarray(at, at + HEADER_SIZE + content.readUInt32LE(at + LENGTH_OFFSET));
    edit(frame);
    at += frame.length;
    const old = Buffer.from(content.subarray(at, at + DIGEST_SIZE));
    const digest = execFileSync('b2sum', ['-l', '256'], { input: frame }).toString();
    for (let use = at; use >= 0; use = content.indexOf(old, use + 1))
      content.write(digest, use, DIGEST_SIZE, 'hex');
  }
  const path = join(scratch, name);
  writeFileSync(
    path,
    execFileSync('zstd', [`--stream-size=${content.length}`], { input: content }),
  );
  return path;
}

async function playGlowfly(page: Page, name: string): Promise<string> {
  await openClient(page, { title: '/glowfly', gameVersion: '1.4.2' });
  await page.evaluate(async () => {
    client.guide.attach();
    const [pell, ivo] = [client.signIn('Pell'), client.signIn('Ivo')];
    for (let night = 1; night <= 6; night++) {
      client.mark(`night ${night}`);
      pell.setPresence('level', night);
      pell.reportStat('sparks', 'sum', 9 + night);
      if (night === 1) await pell.award('first-spark');
      if (night === 4) await pell.award('lantren').catch(() => undefined);
      await Promise.all([
        pell.rate('score', 1200 * night),
        ivo.rate('score', 4100 + 90 * night),
        client.flush(),
      ]);
    }
    client.guide.showPage('achievements');
  });
  for (const key of ['ArrowDown', 'ArrowRight', 'Escape']) {
    await page.keyboard.press(key);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  return saveBundle(page, name);
}

test(
  'a dropped bundle shows the state and the Guide of each event',
  inBrowser(async (page) => {
    const bundle = await playGlowfly(page, 'glowfly.playlog');
    await page.goto(VIEWER);
    await keepPicture(page, 'viewer-empty');
    const devTools = await page.context().newCDPSession(page);
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await devTools.send('Input.dispatchDragEvent', {
        type,
        x: 200,
        y: 200,
        data: { items: [], files: [bundle], dragOperationsMask: 1 },
      });
    }
    await settled(page);
    assert.match(
      await page.innerText('.summary'),
      /glowfly.playlog[^]*game 1.4.2[^]*Replay is identical/,
    );

    await goTo(page, 'guidePage');
    const opened = await guidePicture(page);
    await page.fill('.search', '');
    await page.locator('.count', { hasNotText: /of|Searching/ }).waitFor();
    await page.press('.list', 'ArrowDown');
    await expectHashOfTool(page, bundle);
    await keepPicture(page, 'viewer');
    assert.notEqual(await guidePicture(page), opened);
    assert.match(await page.innerText('.board'), /1\s+Pell\s+7,?200/);
    await page.press('.list', 'ArrowUp');
    await settled(page);
    assert.equal(await guidePicture(page), opened);

    await goTo(page, 'night 2');
    await expectHashOfTool(page, bundle);
    assert.match(await page.innerText('.board'), /1\s+Ivo\s+4,?190/);
    assert.match(await page.innerText('.gamer h3'), /player 1 · Level 1/);
  }, LARGE_WINDOW),
);

test(
  'dragging along the timeline scrubs, and a lane can be hidden',
  inBrowser(async (page) => {
    await view(page, SOLO);
    const box = (await page.locator('.track').boundingBox()) ?? assert.fail();
    const positions: number[] = [];
    await page.mouse.move(box.x + 1, box.y + 9);
    await page.mouse.down();
    for (const share of [0.9, 0.3, 0.6]) {
      await page.mouse.move(box.x + share * box.width, box.y + 9, { steps: 5 });
      positions.push(Number(await expectHashOfTool(page, SOLO)));
    }
    await page.mouse.up();
    assert.deepEqual(
      positions.toSorted((a, b) => a - b),
      [positions[1], positions[2], positions[0]],
    );
    assert.equal(new Set(positions).size, 3);

    for (const box of await page.locator('.lanes label:not(.lane-2) input').all())
      await box.uncheck();
    await page.waitForSelector('.row:not(.lane-2)', { state: 'detached' });
    assert.match(await page.innerText('.rows'), /award/);
  }),
);

test(
  '"Why?" finds a mistyped key, and the audit leads to its events',
  inBrowser(
    async (page) => {
      await view(page, await playGlowfly(page, 'why.playlog'));
      await page.getByText('Show all 12').first().click();
      await page.getByLabel('Why? lantern').first().click();
      await page.locator('.reasons', { hasText: 'lantren' }).getByRole('button').click();
      await page.locator('.entry', { hasText: 'refused: UNKNOWN_ACHIEVEMENT' }).waitFor();
      await keepPicture(page, 'viewer-why');

      await page.click('.audit-tab');
      const award = page.frameLocator('.audit').locator('#awards tr', { hasText: 'first-spark' });
      await award.waitFor();
      await keepPicture(page, 'viewer-audit');
      await award.getByRole('button').click();
      await page.locator('.entry', { hasText: 'key="first-spark"' }).waitFor();
    },
    { ...LARGE_WINDOW, colorScheme: 'dark' },
  ),
);

test(
  "users' text stays text",
  inBrowser(async (page) => {
    const markup = '<img src=x onerror=alert(1)><b id=planted>\u202e';
    await openClient(page, { title: {}, gameVersion: '<b id=planted>' });
    await page.evaluate(async (markup) => {
      const gamer = client.signIn('Pell');
      client.mark(markup);
      gamer.reportStat(markup, 'sum', 1);
      await Promise.all([gamer.award(markup), gamer.rate(markup, 1), client.flush()]);
    }, markup);
    await view(page, await saveBundle(page, '<b id=planted>.playlog'));
    await page.click('.achievements button');
    await page.waitForSelector('.reasons p');
    for (const part of ['.rows', '.achievements', '.stats', '.board']) {
      assert.match(
        await page.innerText(part),
        /<img src=x onerror=alert\(1\)><b id=planted>\\u202e/,
      );
    }
    await page.click('.audit-tab');
    await page.frameLocator('.audit').locator('#awards', { hasText: '<img src=x' }).waitFor();
    for (const frame of page.frames())
      assert.equal(await frame.locator('img, #planted').count(), 0);
  }),
);

test(
  'neither the page nor its worker can reach a server',
  inBrowser(async (page) => {
    const before = requests.length;
    await page.goto(`${ORIGIN}/scratch/viewer.html`);
    await choose(page, SOLO);
    const upload = (url: string) =>
      fetch(url, { method: 'POST', mode: 'no-cors' }).then(
        () => 'sent',
        () => 'refused',
      );
    const [worker = assert.fail()] = page.workers();
    assert.equal(await page.evaluate(upload, `${ORIGIN}/upload`), 'refused');
    assert.equal(await worker.evaluate(upload, `${ORIGIN}/upload`), 'refused');
    assert.deepEqual(requests.slice(before), ['/scratch/viewer.html']);
  }),
);

test(
  'a damaged or newer bundle gets a clear error, and the open one stays',
  inBrowser(async (page) => {
    const whole = readFileSync(SOLO);
    const flipped = Buffer.from(whole);
    flipped.writeUInt8(flipped.readUInt8(whole.length >> 1) ^ 1, whole.length >> 1);
    const newer = rewrite(SOLO, 'newer.playlog', (frame) => frame.writeUInt16LE(99, 4));
    const damaged = 'is not a playlog bundle, or is damaged or cut short';
    await view(page, SOLO);
    for (const [name, buffer, message] of [
      ['empty', Buffer.alloc(0), damaged],
      ['text', Buffer.from('hello'), damaged],
      ['cut', whole.subarray(0, -9), damaged],
      ['flipped', flipped, damaged],
      ['newer', readFileSync(newer), 'was made by a later version of playlog'],
    ] as const) {
      await page.setInputFiles('#picker', { name, buffer, mimeType: '' });
      await page.locator('#status.failure', { hasText: `${name} ${message}` }).waitFor();
    }
    await page.press('.list', 'ArrowUp');
    await expectHashOfTool(page, SOLO);
  }),
);

test(
  'a replay that differs opens at the difference, and the state goes on past it',
  inBrowser(async (page) => {
    const COMMIT = 1;
    const bundle = rewrite(SOLO, 'forged.playlog', (frame) => {
      if (frame.readUInt16LE(6) === COMMIT && frame.includes('third'))
        frame.write('thirx', frame.indexOf('third'));
    });
    await view(page, bundle);
    await keepPicture(page, 'viewer-differs');
    assert.match(
      await page.innerText('.verdict'),
      /Recorded: .*thirx.*\s+Decided: .*UNKNOWN_ACHIEVEMENT/,
    );
    assert.match(await page.innerText('.entry'), /position 1795[^]*key="thirx"/);
    await page.press('.list', 'End');
    await settled(page);
    assert.equal(await page.innerText('.caption'), 'The replay does not reach this event.');
    const { stateHash } = JSON.parse(tool('state', '--store', bundle, '--json')) as {
      stateHash: string;
    };
    assert.equal(await page.innerText('.hash'), stateHash);
  }, LARGE_WINDOW),
);

test(
  "release one's bundles open with the hashes that it gave them",
  inBrowser(async (page) => {
    type Expected = Record<string, { replay: { identical: boolean; stateHash: string } }>;
    const expected = JSON.parse(
      readFileSync(join(scratch, 'bundles/expected.json'), 'utf8'),
    ) as Expected;
    const stride = Number(process.env.PLAYLOG_BUNDLE_STRIDE ?? 8);
    const names = Object.keys(expected).filter((_, index) => index % stride === 0);
    await page.goto(VIEWER);
    for (const name of new Set([...names, 'with-history.playlog', 'crashed.playlog'])) {
      await choose(page, join(scratch, 'bundles', name));
      const [hash, summary, status] = await page
        .locator('.hash, .summary, #status')
        .allInnerTexts()
        .then((it) => it.toReversed());
      assert.equal(status, '', name);
      assert.equal(
        summary?.includes('Replay is identical'),
        expected[name]?.replay.identical,
        name,
      );
      assert.equal(hash, expected[name]?.replay.stateHash, name);
    }
    await choose(page, join(scratch, 'bundles/crashed.playlog'));
    assert.match(await page.innerText('.summary'), /Crashed, or saved while running/);
    assert.match(await page.innerText('.entry'), /only on the tape/);

    const history = join(scratch, 'bundles/with-history.playlog');
    await choose(page, history);
    await page.press('.list', 'Home');
    await page.locator('.state', { hasText: 'older than any state' }).waitFor();
    const listed = tool('log', '--store', history, '--json')
      .trim()
      .split('\n')
      .filter((line) => !line.includes('"omitted"'));
    assert.match(
      await page.innerText('.count'),
      new RegExp(`^${listed.length.toLocaleString('en')} events`),
    );
  }),
);

test(
  'a bundle of 120,000 events has few rows in the page, and scrubs to the right state',
  inBrowser(async (page) => {
    await openClient(page);
    await page.evaluate(async () => {
      const gamer = client.signIn('Pell');
      for (let round = 0; round < 12; round++) {
        for (let i = 0; i < 10_000; i++) client.mark(`step ${round}.${i}.`);
        await gamer.rate('streak', round);
      }
    });
    const bundle = await saveBundle(page, 'large.playlog');
    await page.goto(VIEWER);
    const timed = async (what: string, work: () => Promise<unknown>) => {
      const start = performance.now();
      await work();
      await settled(page);
      console.log(`${what}: ${Math.round(performance.now() - start)} ms`);
    };
    await timed('opening', () => choose(page, bundle));
    await timed('the first step back', () => page.press('.list', 'ArrowUp'));
    await timed('the next', () => page.press('.list', 'PageUp'));
    await expectHashOfTool(page, bundle);
    await timed('a search, and the move there', () => goTo(page, 'step 8.5000.'));
    await expectHashOfTool(page, bundle);
    assert.match(await page.innerText('.board'), /Pell\s+7/);

    await page.fill('.search', '');
    await page.locator('.count', { hasNotText: /of|Searching/ }).waitFor();
    await page.$eval('.list', (list) => {
      list.scrollTo(0, list.scrollHeight);
    });
    await page.locator('.row', { hasText: 'step 11.9999.' }).waitFor();
    assert.ok((await page.locator('.row').count()) < 50);
  }),
);
