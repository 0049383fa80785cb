// The browser's side of the benchmark. With ?row=NAME&count=N&samples=N in its address, the page
// logs a line for each sample, with playlog's nanoseconds and those of bare IndexedDB.
/* global game */

async function must(verb, text, number) {
  const failure = await game(verb, text, number);
  if (failure) throw new Error(failure);
}

async function time(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) * 1e6;
}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function openBare(name) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore('awards');
  return resultOf(request);
}

async function awardBare(database, count) {
  for (let i = 0; i < count; i++) {
    const transaction = database.transaction('awards', 'readwrite', { durability: 'strict' });
    transaction
      .objectStore('awards')
      .put({ gamer: 'Pell', key: `a${i}`, at: Date.now() }, `Pell a${i}`);
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}

// Both sides earn so many achievements in a new store, one to a transaction.
async function award(name, count) {
  await must('open', name);
  await must('sign-in', 'Pell');
  await must('flush');
  const ours = await time(() => must('award-many', 'a', count));
  await must('close');
  const database = await openBare(name);
  const bare = await time(() => awardBare(database, count));
  database.close();
  return [ours / count, bare / count];
}

// Both sides open a store that has so many achievements, and read them.
async function open(name, count) {
  await award(name, count);
  const ROUNDS = 10;
  let ours = 0;
  let bare = 0;
  for (let round = 0; round < ROUNDS; round++) {
    let earned = '';
    ours += await time(async () => {
      await must('open', name);
      await must('sign-in', 'Pell');
      earned = await game('earned');
    });
    await must('close');

    let database = null;
    let awards = [];
    bare += await time(async () => {
      database = await openBare(name);
      awards = await resultOf(database.transaction('awards').objectStore('awards').getAll());
    });
    database.close();
    if (earned.split(', ').length !== awards.length) throw new Error('the sides disagree');
  }
  return [ours / ROUNDS, bare / ROUNDS];
}

async function measure(asked) {
  const row = { award, open }[asked.get('row')];
  const count = Number(asked.get('count'));
  await row('warm-up', count);
  for (let sample = 0; sample < Number(asked.get('samples')); sample++)
    console.log(`bench sample ${(await row(`store ${sample}`, count)).join(' ')}`);
}

if (location.search) {
  measure(new URLSearchParams(location.search)).then(
    () => console.log('bench ended'),
    (error) => console.log(`bench ended with ${error}`),
  );
}
