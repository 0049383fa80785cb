// A store's journal in IndexedDB, and the functions of journal.h.
//
// An entry is { number, records, files }. The first is an image of all before it, and also has the
// store's id. A tab adds the number after the last that it knows, so the add fails if another tab
// came first, and a commit is one request. Only a rewrite frees numbers, and it raises the
// database's version, which makes every other tab connect and read again before it adds.
//
// Emscripten copies these functions as text, so they share nothing but the names that begin with $.
// Its optimizer drops declarations that destructure, so there are none.
/* global mergeInto, LibraryManager, Asyncify, Module, HEAPU8, HEAPU32, UTF8ToString,
   stringToUTF8, dynCall, playlogJournal, playlogTickets, playlogFolder, playlogDatabase,
   playlogPage */

mergeInto(LibraryManager.library, {
  // Numbers stand for journals and for work under way, since C can hold no object.
  $playlogTickets: {
    UNDER_WAY: 0,
    DURABLE: 1,
    OVERTAKEN: 2,
    FAILED: 3,
    last: 0,
    held: {},

    hold: function (object) {
      playlogTickets.held[++playlogTickets.last] = object;
      return playlogTickets.last;
    },

    release: function (number) {
      const object = playlogTickets.held[number];
      delete playlogTickets.held[number];
      return object;
    },

    explain: function (error) {
      if (error.name === 'QuotaExceededError')
        return "the browser's quota for this site is used up";
      return error.message || error.name;
    },
  },

  $playlogJournal__deps: [
    '$playlogTickets',
    '$playlogFolder',
    '$playlogDatabase',
    '$playlogPage',
    '$Asyncify',
    '$dynCall',
  ],
  $playlogJournal: function (name) {
    const DURABLE = playlogTickets.DURABLE;
    const OVERTAKEN = playlogTickets.OVERTAKEN;
    const SAVE_INTERVAL_MS = 2000;
    const YIELD_MS = 50;
    const ENTRIES_MAX = 256;
    const BYTES_PER_ENTRY = 4096; // Reading an entry takes about as long as reading this much.
    const SLACK_BYTES = 1 << 20;
    const REWRITE_SPACING = 64; // A rewrite that fails is not tried again at every commit.

    const workers = new Map();
    let page = null;
    let folder = null;
    let channel = null;
    let timer = 0;
    let database = null; // It is null after making way for a rewrite, until it is next needed.
    let id = null;
    let last = 0; // The number of the newest entry that this tab has.
    let unread = [];
    let taken = 0; // So many lists of changes to records have been read, and `unread` has the rest.
    let image = { number: 0, bytes: 0 };
    let bytesSinceImage = 0;
    let nextRewrite = 0;
    let queue = Promise.resolve();
    let isReadQueued = false;
    let isFrozen = false;
    let yielding = null;

    function accept(entry) {
      let bytes = entry.records.length;
      for (const file of entry.files) for (const part of file.parts || []) bytes += part[1].length;
      if (entry.id) {
        id = entry.id;
        image = { number: entry.number, bytes };
        bytesSinceImage = 0;
      } else {
        bytesSinceImage += bytes;
      }
      if (entry.number <= last) return;
      last = entry.number;
      if (entry.records.length > 0) unread.push(entry.records);
    }

    function acceptOthers(entries) {
      folder.apply(entries.filter((entry) => entry.number > last));
      entries.forEach(accept);
    }

    function disconnect() {
      if (database) database.close();
      database = null;
    }

    function adopt(connection) {
      database = connection;
      connection.onversionchange = connection.onclose = disconnect;
    }

    // The caller holds the store's lock. It returns every entry.
    async function connect(version) {
      const loaded = await playlogDatabase.load(name, version);
      const entries = loaded.entries;
      if (id && (entries.length === 0 || entries[0].id !== id)) {
        loaded.connection.close();
        throw new Error('it was deleted while this page had it open; reload the page');
      }
      adopt(loaded.connection);
      acceptOthers(entries);
      return entries;
    }

    async function read() {
      if (database) {
        acceptOthers(await playlogDatabase.read(database, last));
      } else {
        await navigator.locks.request(name, () => connect());
      }
      await folder.findOwners();
    }

    function announce() {
      // While the game is suspended, it is inside a call that does this work itself.
      if (document.hidden && !Asyncify.currData && page.canRun())
        workers.forEach((work, context) => dynCall('vi', work, [context]));
      if (Module['onPlaylogChange']) Module['onPlaylogChange']();
    }

    // Work runs in the order in which it was started.
    function start(work) {
      const ticket = { outcome: playlogTickets.UNDER_WAY };
      queue = ticket.ended = queue.then(work).then(
        (outcome) => {
          ticket.outcome = outcome || DURABLE;
        },
        (error) => {
          ticket.outcome = playlogTickets.FAILED;
          ticket.reason = playlogTickets.explain(error);
        },
      );
      return ticket;
    }

    function startAndAnnounce(work) {
      const ticket = start(work);
      ticket.ended.then(announce);
      return ticket;
    }

    // A tab that writes without pause would win every race, so it lets one that has lost go first.
    function hear(message) {
      if (message.data === 'overtaken') {
        if (yielding) return;
        yielding = {};
        yielding.ended = new Promise((resolve) => {
          yielding.end = resolve;
          setTimeout(resolve, YIELD_MS);
        }).then(() => {
          yielding = null;
        });
        return;
      }
      if (yielding) yielding.end();
      readSoon();
    }

    // A frozen page could not make way for another tab's rewrite, or give the store's lock back.
    function onFreezeOrResume(event) {
      isFrozen = event.type === 'freeze';
      if (isFrozen) disconnect();
      else readSoon();
    }

    function readSoon() {
      if (isReadQueued || isFrozen) return;
      isReadQueued = true;
      startAndAnnounce(() => {
        isReadQueued = false;
        return read();
      });
    }

    async function append({ records, base, hasFiles, onLostEdit }) {
      await page.isAlive;
      if (yielding) await yielding.ended;
      for (;;) {
        if (!database) await read();
        if (onLostEdit && folder.takeLostEdit()) return onLostEdit();
        if (records.length > 0 && base !== taken + unread.length) return OVERTAKEN;
        const edits = hasFiles ? folder.findEdits(last + 1) : [];
        if (records.length === 0 && edits.length === 0) return DURABLE;

        const entry = { number: last + 1, records, files: edits.map((edit) => edit.change) };
        if (last === 0) entry.id = crypto.randomUUID();
        if (database && (await playlogDatabase.add(database, entry))) {
          folder.noteSaved(edits);
          accept(entry);
          channel.postMessage('added');
          return DURABLE;
        }
        channel.postMessage('overtaken');
        await read();
      }
    }

    // Its failures are not reported: the files stay changed, and go with the next save.
    function saveFiles() {
      return start(() => {
        if (last > 0 && !isFrozen) return append({ records: new Uint8Array(0), hasFiles: true });
      });
    }

    async function rewrite(entry, erases) {
      if (!database) await connect();
      const version = database.version + 1;
      disconnect();
      const entries = await connect(version);
      if (entries[0].number > entry.number) return OVERTAKEN;
      if (erases) {
        const kept = [entry, ...entries.filter((later) => later.number > entry.number)];
        disconnect();
        adopt(await playlogDatabase.replace(name, version, kept));
      } else {
        await playlogDatabase.shorten(database, entry);
      }
      accept(entry);
      return DURABLE;
    }

    async function open() {
      if (typeof indexedDB === 'undefined' || typeof document === 'undefined')
        throw new Error("a store needs IndexedDB, and a page's main thread");
      if (!navigator.locks)
        throw new Error('the page is not a secure context; serve it by HTTPS, or from localhost');
      folder = playlogFolder(name, () => page);
      channel = new BroadcastChannel(name);
      channel.onmessage = hear;
      const reading = read();
      page = playlogPage(name, () => {
        saveFiles();
        announce();
      });
      document.addEventListener('freeze', onFreezeOrResume);
      document.addEventListener('resume', onFreezeOrResume);
      await reading;
      timer = setInterval(saveFiles, SAVE_INTERVAL_MS);
    }

    function close() {
      clearInterval(timer);
      if (channel) channel.onmessage = null;
      saveFiles();
      return start(() => {
        if (!page) return;
        document.removeEventListener('freeze', onFreezeOrResume);
        document.removeEventListener('resume', onFreezeOrResume);
        disconnect();
        channel.close();
        page.close();
        folder.empty();
      });
    }

    return {
      workers,
      open: () => start(open),
      close,
      unreadSize: () => unread.reduce((size, records) => size + records.length, 0),

      take(address) {
        for (const records of unread) {
          HEAPU8.set(records, address);
          address += records.length;
        }
        taken += unread.length;
        unread = [];
      },

      append(records, hasFiles, redoesEdits) {
        const onLostEdit = () => {
          if (redoesEdits) return OVERTAKEN;
          throw new Error('another tab changed the profiles meanwhile; try again');
        };
        const request = {
          records,
          base: taken,
          hasFiles: hasFiles || folder.isNew(),
          onLostEdit: hasFiles && onLostEdit,
        };
        return startAndAnnounce(() => append(request));
      },

      isLong() {
        const isSlow = last - image.number > ENTRIES_MAX + image.bytes / BYTES_PER_ENTRY;
        const isWasteful = bytesSinceImage > image.bytes + SLACK_BYTES;
        return last >= nextRewrite && (isSlow || isWasteful);
      },

      rewrite(records, erases) {
        const entry = { id, number: last, records, files: folder.image() };
        nextRewrite = last + REWRITE_SPACING;
        return start(async () => {
          // A rewrite waits for every other tab, and only an erasure is worth that.
          if (!erases && !(await page.isAlone())) return OVERTAKEN;
          return navigator.locks.request(name, () => rewrite(entry, erases));
        });
      },
    };
  },

  journal_open__deps: ['$playlogJournal', '$playlogTickets'],
  journal_open: function (directory, handle) {
    const journal = playlogJournal(UTF8ToString(directory));
    HEAPU32[handle >> 2] = playlogTickets.hold(journal);
    return playlogTickets.hold(journal.open());
  },

  journal_close__deps: ['$playlogTickets'],
  journal_close: function (journal) {
    return playlogTickets.hold(playlogTickets.release(journal).close());
  },

  journal_unread_size__deps: ['$playlogTickets'],
  journal_unread_size: function (journal) {
    return playlogTickets.held[journal].unreadSize();
  },

  journal_read__deps: ['$playlogTickets'],
  journal_read: function (journal, changes) {
    playlogTickets.held[journal].take(changes);
  },

  journal_append__deps: ['$playlogTickets'],
  journal_append: function (journal, changes, size, hasFiles, redoesEdits) {
    const records = HEAPU8.slice(changes, changes + size);
    return playlogTickets.hold(playlogTickets.held[journal].append(records, hasFiles, redoesEdits));
  },

  journal_is_long__deps: ['$playlogTickets'],
  journal_is_long: function (journal) {
    return playlogTickets.held[journal].isLong();
  },

  journal_rewrite__deps: ['$playlogTickets'],
  journal_rewrite: function (journal, changes, size, erases) {
    const records = HEAPU8.slice(changes, changes + size);
    return playlogTickets.hold(playlogTickets.held[journal].rewrite(records, erases));
  },

  journal_await__deps: ['$playlogTickets', '$Asyncify'],
  journal_await__async: true,
  journal_await: function (ticket) {
    return Asyncify.handleAsync(() => playlogTickets.held[ticket].ended);
  },

  journal_outcome__deps: ['$playlogTickets'],
  journal_outcome: function (number, reason, reasonSize) {
    const ticket = playlogTickets.held[number];
    if (ticket.outcome !== playlogTickets.UNDER_WAY) playlogTickets.release(number);
    if (ticket.reason) stringToUTF8(ticket.reason, reason, reasonSize);
    return ticket.outcome;
  },

  journal_drop_ticket__deps: ['$playlogTickets'],
  journal_drop_ticket: function (ticket) {
    playlogTickets.release(ticket);
  },

  journal_work_while_hidden__deps: ['$playlogTickets'],
  journal_work_while_hidden: function (journal, work, context) {
    const workers = playlogTickets.held[journal].workers;
    if (work) workers.set(context, work);
    else workers.delete(context);
  },
});
