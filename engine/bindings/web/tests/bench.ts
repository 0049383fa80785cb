// What the package's calls cost. Each figure is the median of its rounds.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { launchOptions, openClient, scratch, stop } from './browser.js';

const FRAME_US = 1e6 / 60;

/** In microseconds. A call of every frame may take a thousandth of one, and a read a hundredth. */
const GOALS = {
  'npm-report-stat': FRAME_US / 1000,
  'npm-repeat-award': FRAME_US / 1000,
  'npm-read-board': FRAME_US / 100,
  'npm-read-1024-achievements': FRAME_US,
  'npm-durable-award': FRAME_US,
  'npm-guide-first-frame': 6 * FRAME_US,
  'npm-guide-changed-frame': FRAME_US,
  'npm-guide-hidden-frame': FRAME_US / 100,
};

async function measure(): Promise<Record<keyof typeof GOALS, number>> {
  const median = (times: number[]) =>
    1000 * (times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN);
  const time = async (calls: number, call: (index: number) => unknown) => {
    const rounds: number[] = [];
    for (let index = 0; rounds.length < 9;) {
      const start = performance.now();
      for (let i = 0; i < calls; i++) {
        const result = call(index++);
        if (result instanceof Promise) await result;
      }
      rounds.push((performance.now() - start) / calls);
    }
    return median(rounds);
  };

  for (let i = 0; i < 20; i++) {
    const rival = client.signIn(`Rival${i}`);
    await rival.rate('score', i);
    rival.signOut();
  }
  const gamer = client.signIn('Pell');
  const calls = {
    'npm-report-stat': await time(10_000, () => {
      gamer.reportStat('metres', 'sum', 1);
    }),
    'npm-durable-award': await time(20, (index) => gamer.award(`key${index}`)),
    'npm-repeat-award': await time(1000, () => gamer.award('key0')),
    'npm-read-board': await time(200, () => client.readBoard('score')),
    'npm-read-1024-achievements': await time(3, () => gamer.getAchievements()),
  };

  // A new session has no toasts to show. Its frames are run from here, to time them alone.
  await client.close();
  client = await playlog.open({ appName: 'test', title: '/scratch' });
  let frame: FrameRequestCallback = () => undefined;
  const nextFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => ((frame = callback), 0);
  client.guide.attach({ sounds: false });
  for (let i = 0; i < 2; i++) await new Promise(nextFrame);
  const hidden = await time(1000, () => {
    frame(0);
  });
  client.signIn('Pell');
  client.guide.showPage('achievements');
  const start = performance.now();
  frame(0);
  const first = 1000 * (performance.now() - start);
  const changed = await time(4, (index) => {
    const key = index % 2 ? 'ArrowLeft' : 'ArrowRight';
    for (const type of ['keydown', 'keyup'])
      dispatchEvent(new KeyboardEvent(type, { key, code: key }));
    frame(0);
  });
  return {
    ...calls,
    'npm-guide-hidden-frame': hidden,
    'npm-guide-first-frame': first,
    'npm-guide-changed-frame': changed,
  };
}

const catalog = Array.from({ length: 1024 }, (_, i) => ({
  key: `key${i}`,
  name: `Achievement ${i}`,
  score: 1,
  howToEarn: 'Play on.',
}));
mkdirSync(join(scratch, 'GamerServices'));
writeFileSync(join(scratch, 'GamerServices/Achievements.json'), JSON.stringify(catalog));

// Only a profile on the disk makes a commit durable.
const options = {
  ...launchOptions,
  viewport: { width: 1920, height: 1080 },
  reducedMotion: 'reduce',
} as const;
const context = await chromium.launchPersistentContext(join(scratch, 'profile'), options);
try {
  const page = await context.newPage();
  await openClient(page, { title: '/scratch' });
  const figures = await page.evaluate(measure);
  for (const [name, goal] of Object.entries(GOALS)) {
    const figure = figures[name as keyof typeof GOALS];
    const verdict = figure < goal ? 'met' : 'MISSED';
    console.log(
      `${name.padEnd(28)}${figure.toFixed(1).padStart(10)} µs   under ${goal.toFixed(0).padEnd(7)}${verdict}`,
    );
  }
} finally {
  await context.close();
  await stop();
}
