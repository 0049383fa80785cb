import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import type { Keyboard, Options, Overlay } from '../src/index.js';
import {
  inBrowser,
  keepPicture,
  openClient,
  replayed,
  saveBundle,
  scratch,
  tool,
} from './browser.js';

declare global {
  let overlay: Overlay;
  let answer: Promise<unknown>;
  /** The input that the game's own listeners have had. */
  let seen: string[];
}

async function openGuide(page: Page, options: Partial<Options> = {}): Promise<void> {
  await openClient(page, options);
  await page.evaluate(async () => {
    Object.assign(globalThis, { overlay: client.guide.attach(), seen: [], answer: undefined });
    for (const type of ['keydown', 'keyup', 'pointerdown', 'click']) {
      addEventListener(type, (event) =>
        seen.push(`${type} ${(event as Partial<KeyboardEvent>).code ?? ''}`),
      );
    }
    client.signIn('Pell');
    await client.flush();
  });
}

/** Input is acted on in the next frame, and drawn by the one after. */
async function twoFrames(page: Page): Promise<void> {
  await page.evaluate(async () => {
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
  });
}

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) {
    await page.keyboard.press(key);
    await twoFrames(page);
  }
}

async function ask(page: Page): Promise<void> {
  await page.evaluate(() => {
    answer = client.guide.showMessageBox({
      title: 'Leave?',
      text: 'The night is young.',
      buttons: ['Stay', 'Save', 'Leave'],
    });
  });
  await twoFrames(page);
}

async function askForText(page: Page, keyboard: Keyboard): Promise<void> {
  await page.evaluate((keyboard) => {
    answer = client.guide.showKeyboard(keyboard);
  }, keyboard);
  await page.waitForSelector('input:focus', { state: 'attached' });
}

/** Counts the canvas's opaque pixels of which each channel is near this colour's. */
function countPixels(color: number[]): number {
  const { canvas } = overlay;
  const data = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (
      data[at + 3] === 255 &&
      color.every((value, i) => Math.abs((data[at + i] ?? 0) - value) < 24)
    )
      count++;
  }
  return count;
}

test(
  'the keyboard answers a dialog, and the game gets only the release of a held key',
  inBrowser(async (page) => {
    await openGuide(page);
    await page.keyboard.down('KeyW');
    await ask(page);
    await keepPicture(page, 'message-box');
    await page.keyboard.up('KeyW');
    await press(page, 'ArrowRight', 'Enter');
    assert.equal(await page.evaluate(() => answer), 1);
    await press(page, 'KeyA');
    assert.deepEqual(await page.evaluate(() => seen), [
      'keydown KeyW',
      'keyup KeyW',
      'keydown KeyA',
      'keyup KeyA',
    ]);
  }),
);

test(
  'Home opens the Guide, but not from a field of the page',
  inBrowser(async (page) => {
    await openGuide(page);
    await page.evaluate(() => {
      document.body.appendChild(document.createElement('textarea')).focus();
    });
    await press(page, 'Home');
    assert.equal(await page.evaluate(() => client.guide.isVisible), false);
    await page.locator('textarea').blur();
    await press(page, 'Home');
    assert.equal(await page.evaluate(() => client.guide.isVisible), true);
    await keepPicture(page, 'home');
    await press(page, 'Escape');
    assert.equal(await page.evaluate(() => client.guide.isVisible), false);
  }),
);

// The Guide lays itself out in 1000 by 700 units, which are this window's CSS pixels.
const POINTING = { viewport: { width: 1000, height: 700 }, deviceScaleFactor: 2, hasTouch: true };
const LAST_BUTTON = [700, 447] as const;

test(
  'the mouse and a finger answer a dialog on a dense screen, unseen by the game',
  inBrowser(async (page) => {
    await openGuide(page);
    await ask(page);
    await keepPicture(page, 'pointer');
    await page.mouse.click(...LAST_BUTTON);
    assert.equal(await page.evaluate(() => answer), 2);
    await ask(page);
    await page.touchscreen.tap(...LAST_BUTTON);
    assert.equal(await page.evaluate(() => answer), 2);
    await ask(page);
    await page.mouse.click(10, 10, { button: 'right' });
    assert.equal(await page.evaluate(() => answer), null);
    await twoFrames(page);
    assert.deepEqual(await page.evaluate(() => [overlay.canvas.width, seen]), [2000, []]);
    await page.mouse.click(...LAST_BUTTON);
    assert.deepEqual(await page.evaluate(() => seen), ['pointerdown ', 'click ']);
  }, POINTING),
);

test(
  'a field takes typing, pasting and an input method',
  inBrowser(async (page, context) => {
    await openGuide(page);
    await askForText(page, { title: 'Name your firefly', description: 'مرحبا 🌟 שלום', text: 'Z' });
    await page.keyboard.type('oe x');
    await press(page, 'Backspace');
    await page.keyboard.insertText('🌟');
    const devTools = await context.newCDPSession(page);
    await devTools.send('Input.imeSetComposition', {
      text: 'たろう',
      selectionStart: 3,
      selectionEnd: 3,
    });
    await twoFrames(page);
    await keepPicture(page, 'keyboard');
    await devTools.send('Input.insertText', { text: '太郎' });
    await press(page, 'Enter');
    assert.equal(await page.evaluate(() => answer), 'Zoe 🌟太郎');
    assert.deepEqual(await page.evaluate(() => [seen, document.querySelector('input')]), [
      [],
      null,
    ]);
  }),
);

test(
  'a password reaches the game, and no bundle',
  inBrowser(async (page) => {
    await openGuide(page);
    await askForText(page, { isPassword: true });
    await page.keyboard.insertText('hunter-two');
    await press(page, 'Enter');
    assert.equal(await page.evaluate(() => answer), 'hunter-two');
    const bundle = await saveBundle(page, 'password.playlog');
    assert.ok(replayed(bundle).identical);
    const log = tool('log', '--store', bundle);
    assert.match(log, /guideKeyboard/);
    assert.doesNotMatch(log, /hunter/);
  }),
);

// No protocol of Chromium's can plug a pad in, so this one stands where the browser would list it.
test(
  'a pad answers a dialog, and is kept from the game until it is let go',
  inBrowser(async (page) => {
    await openGuide(page);
    const hold = async (button: number, x = 0) => {
      await page.evaluate(
        ({ button, x }) => {
          const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === button }));
          navigator.getGamepads = () => [
            { index: 0, mapping: 'standard', buttons, axes: [x, 0] } as unknown as Gamepad,
          ];
          if (x !== 0) overlay.getGamepads();
          if (x !== 0) navigator.getGamepads = () => [];
        },
        { button, x },
      );
      await twoFrames(page);
    };
    const isGames = () => page.evaluate(() => overlay.getGamepads()[0] !== null);
    await ask(page);
    await hold(-1, 0.9);
    await hold(0);
    assert.equal(await page.evaluate(() => answer), 1);
    assert.equal(await isGames(), false);
    await hold(-1);
    assert.equal(await isGames(), true);
    await hold(16);
    assert.equal(await page.evaluate(() => client.guide.isVisible), true);
  }),
);

test(
  "an achievement's picture is fetched with the title, and drawn once it is decoded",
  inBrowser(async (page) => {
    await openClient(page);
    const png = await page.evaluate(async () => {
      const context = new OffscreenCanvas(64, 64).getContext('2d');
      if (!context) return [];
      context.fillStyle = '#f0f';
      context.fillRect(0, 0, 64, 64);
      return [...new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer())];
    });
    mkdirSync(join(scratch, 'GamerServices'));
    writeFileSync(join(scratch, 'pink.png'), Uint8Array.from(png));
    writeFileSync(
      join(scratch, 'GamerServices/Achievements.json'),
      '[{"key": "pink", "name": "Pink", "score": 5, "picture": "pink.png"}]',
    );
    await openGuide(page, { title: '/scratch' });
    await page.evaluate(async () => {
      await client.getPlayer(0)?.award('pink');
      client.guide.showPage('achievements');
    });
    await page.waitForFunction(`(${countPixels.toString()})([255, 0, 255]) > 1000`);
  }),
);

test(
  'text is drawn by the browser, and wraps within its box',
  inBrowser(async (page) => {
    await openGuide(page, { title: '/glowfly', language: 'ja' });
    const inkOf = async (text: string) => {
      await page.evaluate((text) => {
        client.guide.close();
        answer = client.guide.showMessageBox({ title: '.', text, buttons: ['.'] });
      }, text);
      await twoFrames(page);
      return page.evaluate(countPixels, [200, 206, 225]);
    };
    const [none, line, lines] = [
      await inkOf('.'),
      await inkOf('HHHH '.repeat(6)),
      await inkOf('HHHH '.repeat(24)),
    ];
    await keepPicture(page, 'wrapped');
    assert.ok(line > none + 100);
    assert.ok(lines - none > 3 * (line - none), 'four times the text has about four times the ink');
    await page.evaluate(async () => {
      client.guide.close();
      await client.getPlayer(0)?.award('first-spark');
      client.guide.showPage('achievements');
    });
    await twoFrames(page);
    await twoFrames(page);
    await keepPicture(page, 'achievements');
  }),
);

test(
  "a title's font is taken, and a file that is no font is reported",
  inBrowser(async (page) => {
    await openClient(page);
    const font = readFileSync('/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf');
    const outcome = await page.evaluate(async (font) => {
      const title = {
        'GamerServices/Guide.json': '{"fonts": ["good.ttf", "bad.ttf"]}',
        'good.ttf': font,
        'bad.ttf': 'no',
      };
      client = await playlog.open({ appName: 'fonts', title });
      const problem = new Promise<Error>((resolve) => client.on('problem', resolve));
      client.guide.attach();
      client.guide.showSignIn();
      return { message: (await problem).message, fonts: document.fonts.size };
    }, new Uint8Array(font));
    assert.match(outcome.message, /"bad.ttf" of Guide.json is not/);
    assert.equal(outcome.fonts, 1);
  }),
);
