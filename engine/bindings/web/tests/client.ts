import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as enums from '../src/enums.js';
import type { Column, PlaylogError } from '../src/index.js';
import { inBrowser, openClient, ORIGIN, replayed, saveBundle, SOURCE, tool } from './browser.js';

test('each enumeration has the numbers of the C headers', () => {
  const headers = ['events', 'engine']
    .map((folder) => join(SOURCE, folder, 'include/playlog'))
    .flatMap((folder) =>
      readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8')),
    )
    .join('');
  const source = readFileSync(join(SOURCE, 'engine/bindings/web/src/enums.ts'), 'utf8');
  const bodyOf = (type = '') =>
    new RegExp(`typedef enum ${type} {([^}]*)}`).exec(headers)?.[1] ?? '';
  const declared = [...source.matchAll(/\/\*\* (\w+) \*\/\nexport const (\w+)/g)];
  assert.equal(declared.length, Object.keys(enums).length);
  for (const [, type, name] of declared) {
    for (const [word, number] of Object.entries(enums[name as keyof typeof enums])) {
      const constant = word.replace(/[A-Z]/g, '_$&').toUpperCase();
      const value = `(${number}\\b(?! <<)|1 << ${Math.log2(number)}\\b)`;
      assert.match(
        bodyOf(type),
        new RegExp(`_${constant} =\\s+${value}`),
        `${String(name)}.${word}`,
      );
    }
  }
  const codes = [...bodyOf('playlog_result').matchAll(/PLAYLOG_(\w+) = ([1-9]|[1-4]\d)\b/g)];
  assert.deepEqual(
    [...source.matchAll(/\| '(\w+)'/g)].map((it) => it[1]),
    codes.map((it) => it[1]),
  );
});

test(
  'an award is new once, and outlasts a reload with no close',
  inBrowser(async (page) => {
    await openClient(page);
    const changes = await page.evaluate(async () => {
      const gamer = client.signIn('Pell');
      return [await gamer.award('first-spark'), await gamer.award('first-spark')];
    });
    assert.deepEqual(changes, [true, false]);

    await openClient(page);
    const [first, second] = await page.evaluate(() => client.signIn('pell').getAchievements());
    assert.equal(first?.name, 'First Light');
    assert.ok(Math.abs(Number(first.earnedAt) - Date.now()) < 3_600_000);
    assert.deepEqual([second?.earned, second?.earnedAt, second?.threshold], [false, null, 10]);
    assert.deepEqual(await page.evaluate(() => client.getPlayer(0)?.getTotals()), {
      gamerScore: 5,
      totalAchievements: 1,
    });
  }),
);

test(
  'a stat unlocks its achievement, and a listener in another tab hears of it',
  inBrowser(async (page, context) => {
    const other = await context.newPage();
    await openClient(page);
    await openClient(other);
    const heard = await other.evaluateHandle(() => ({
      notice: new Promise((resolve) => client.on('awarded', resolve)),
    }));
    const values = await page.evaluate(() => {
      const gamer = client.signIn('Pell');
      for (let i = 0; i < 100; i++) gamer.reportStat('sparks', 'sum', 0.1);
      gamer.reportStat('large', 'max', 2n ** 63n - 1n);
      gamer.reportAverage('pace', 30, 4);
      return [gamer.getStat('sparks'), gamer.getBigStat('large'), gamer.getStat('pace')];
    });
    assert.deepEqual(values, [10, 2n ** 63n - 1n, 7.5]);
    assert.deepEqual(await heard.evaluate((it) => it.notice), {
      gamer: null,
      gamertag: 'Pell',
      key: 'ten-sparks',
      source: 'rule',
    });
  }),
);

test(
  'ratings and columns of every type come back exactly',
  inBrowser(async (page) => {
    const columns: Record<string, Column> = {
      a: { type: 'int32', value: -7 },
      b: { type: 'int64', value: -(2n ** 63n) },
      c: { type: 'single', value: 0.5 },
      d: { type: 'double', value: 0.1 + 0.2 },
      e: { type: 'string', value: '<b>太郎</b>\n"' },
      f: { type: 'dateTime', value: 638_000_000_000_000_001n },
      g: { type: 'timeSpan', value: -1n },
      h: { type: 'outcome', value: 'tie' },
      i: { type: 'stream', value: Uint8Array.of(0, 255, 16) },
    };
    await openClient(page);
    const { rated, whole, listed } = await page.evaluate(async (columns) => {
      const [pell, zoe] = [client.signIn('Pell'), client.signInByName('Zoë')];
      const rated = await Promise.all([
        pell.rate('streak', 2n ** 53n + 1n, { columns }),
        pell.rate('streak', 3),
        zoe.rate('streak', 4),
        zoe.rate('streak', 9, { mode: -1 }),
      ]);
      const listed = client.readBoard('streak', { scope: [zoe.info.gamertag] });
      return { rated, whole: client.readBoard('streak'), listed };
    }, columns);
    assert.deepEqual(rated[1], { changed: false, rating: 2n ** 53n + 1n });
    assert.deepEqual([whole.title, whole.total, whole.seasonStart], ['Longest streak', 2, null]);
    assert.deepEqual(whole.entries[0]?.columns, columns);
    assert.deepEqual(
      listed.entries.map((it) => [it.rank, it.displayName, it.rating]),
      [[2, 'Zoë', 4n]],
    );
  }),
);

test(
  'bad calls fail by name, and change nothing',
  inBrowser(async (page) => {
    await openClient(page);
    const failures = await page.evaluate(async () => {
      const gamer = client.signIn('Pell');
      const calls: (() => unknown)[] = [
        () => gamer.award('frist-spark'),
        () => gamer.award('first-spark\0'),
        () => gamer.rate('streak', 2n ** 64n + 1n),
        () => gamer.rate('streak', 1.5),
        () => gamer.rate('streak', 1, { mode: 2 ** 32 }),
        () => gamer.rate('streak', 1, { columns: { a: { type: 'int32', value: 2 ** 31 } } }),
        () => {
          gamer.reportStat('sparks', 'total' as 'sum', 1);
        },
        () => {
          gamer.reportStat('sparks', 'sum', NaN);
        },
        () => client.signIn('9 lives'),
        () => client.guide.showKeyboard(),
        () => playlog.open({ appName: 'other', endpoint: 'https://localhost/cna/v1' }),
        () => playlog.open({ appName: 'other', title: '/package/nowhere' }),
        () =>
          playlog.open({ appName: 'other', title: { 'GamerServices/Achievements.json': '[{' } }),
        () => {
          gamer.signOut();
          return gamer.award('first-spark');
        },
      ];
      const failures: PlaylogError[] = [];
      for (const call of calls) {
        try {
          await call();
        } catch (failure) {
          if (failure instanceof playlog.PlaylogError) failures.push(failure);
        }
      }
      return failures.map(({ code, message }) => ({ code, message }));
    });
    assert.deepEqual(
      failures.map((it) => it.code),
      [
        'UNKNOWN_ACHIEVEMENT',
        'INVALID_ARGUMENT',
        'OUT_OF_RANGE',
        'OUT_OF_RANGE',
        'OUT_OF_RANGE',
        'INVALID_ARGUMENT',
        'INVALID_ARGUMENT',
        'OUT_OF_RANGE',
        'INVALID_GAMERTAG',
        'INVALID_OPERATION',
        'BROWSER_SERVICE_TRANSPORT_UNAVAILABLE',
        'NOT_FOUND',
        'INVALID_TITLE',
        'SIGNED_OUT',
      ],
    );
    assert.match(failures[0]?.message ?? '', /frist-spark/);
    assert.equal(await page.evaluate(() => client.readBoard('streak').total), 0);
  }),
);

test(
  'closing settles what is in flight, and later calls fail',
  inBrowser(async (page) => {
    await openClient(page);
    const outcomes = await page.evaluate(async () => {
      const gamer = client.signIn('Pell');
      client.guide.attach();
      gamer.reportStat('sparks', 'sum', 3);
      const begun = [
        gamer.award('first-spark'),
        client.guide.showKeyboard(),
        client.close(),
        client.close(),
      ];
      const late = gamer
        .award('ten-sparks')
        .catch((failure: unknown) => (failure as Error).message);
      return [...(await Promise.all([...begun, late])), document.querySelectorAll('canvas').length];
    });
    assert.deepEqual(outcomes, [true, null, undefined, undefined, 'the client is closed', 0]);
    await openClient(page);
    assert.equal(await page.evaluate(() => client.signIn('Pell').getStat('sparks')), 3);
  }),
);

test(
  'a listener hears of earlier sign-ins, and of nothing once it is removed',
  inBrowser(async (page) => {
    await openClient(page);
    const heard = await page.evaluate(async () => {
      const heard: string[] = [];
      const pell = client.signIn('Pell');
      pell.setPresence('level', 3);
      await client.flush();
      const remove = client.on('signedIn', (gamer) =>
        heard.push(`${String(gamer === pell)} ${gamer.info.presenceText}`),
      );
      client.on('signedOut', (gamer) => heard.push(`${gamer.info.gamertag} left`));
      await client.flush();
      remove();
      client.signIn('Ivo').signOut();
      await client.flush();
      return heard;
    });
    assert.deepEqual(heard, ['true Level 3', 'Ivo left']);
  }),
);

test(
  'profiles are renamed, reset and erased, and a write waits its turn',
  inBrowser(async (page) => {
    await openClient(page);
    const outcome = await page.evaluate(async () => {
      const [pell, ivo] = [client.signIn('Pell'), client.signIn('Ivo')];
      await Promise.all([pell.rate('streak', 1), pell.award('first-spark'), ivo.rate('streak', 2)]);
      client.renameProfile('Pell', 'Пелл');
      await Promise.all([
        client.deleteProfile('Ivo'),
        pell.resetProgress(),
        pell.rate('streak', 7),
      ]);
      const rows = client.readBoard('streak').entries.map((it) => [it.gamertag, it.rating]);
      return [client.getProfiles(), rows, pell.getTotals().gamerScore];
    });
    assert.deepEqual(outcome, [[{ gamertag: 'Pell', displayName: 'Пелл' }], [['Pell', 7n]], 0]);
  }),
);

test(
  'a bundle replays in the desktop tool, also one of an earlier session',
  inBrowser(async (page) => {
    await openClient(page);
    const session = await page.evaluate(async () => {
      client.mark('entered the caves');
      await client.signIn('Pell').award('first-spark');
      return client.info.session;
    });
    const bundle = await saveBundle(page, 'client.playlog');
    assert.ok(replayed(bundle).identical);
    assert.match(tool('log', '--store', bundle), /entered the caves[^]*first-spark/);

    await openClient(page);
    await page.evaluate((session) => {
      client.saveBundle = () => client.saveSession(session);
    }, session);
    const earlier = await saveBundle(page, 'earlier.playlog');
    assert.equal(replayed(earlier).stateHash, replayed(bundle).stateHash);
  }),
);

test(
  'the example plays, keeps its count over a reload, and saves a bug report',
  inBrowser(async (page) => {
    await page.goto(`${ORIGIN}/package/example/index.html`);
    await page.getByText('Streak: 0').waitFor();
    for (let i = 0; i < 3; i++) await page.press('#spark', 'Enter');
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#report')]);
    const bundle = await download.path();
    assert.match(tool('board', 'streak', '--store', bundle), /1 +Pell +3/);
    assert.match(tool('achievements', 'Pell', '--store', bundle), /earned 1 \/ 2/);
    await page.reload();
    await page.getByText('Sparks in all: 3').waitFor();
  }),
);
