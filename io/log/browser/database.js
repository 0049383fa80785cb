// The IndexedDB requests of a journal, as promises. A database has one object store of entries.
/* global mergeInto, LibraryManager, playlogDatabase */

mergeInto(LibraryManager.library, {
  $playlogDatabase: {
    ENTRIES: 'entries',

    // While a database is replaced, its entries are in one that has this after its name.
    COPY: ' (copy)',

    result: function (request) {
      return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    },

    open: function (name, version) {
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = (event) => {
        if (event.oldVersion === 0)
          request.result.createObjectStore(playlogDatabase.ENTRIES, { keyPath: 'number' });
      };
      return playlogDatabase.result(request);
    },

    remove: function (name) {
      return playlogDatabase.result(indexedDB.deleteDatabase(name));
    },

    // Gives the entries after this number.
    read: function (connection, number) {
      const entries = connection
        .transaction(playlogDatabase.ENTRIES)
        .objectStore(playlogDatabase.ENTRIES);
      return playlogDatabase.result(entries.getAll(IDBKeyRange.lowerBound(number, true)));
    },

    // It ends once the browser has flushed the transaction to the disk.
    write: function (connection, change) {
      return new Promise((resolve, reject) => {
        const transaction = connection.transaction(playlogDatabase.ENTRIES, 'readwrite', {
          durability: 'strict',
        });
        transaction.oncomplete = () => resolve();
        transaction.onabort = () => reject(transaction.error || new Error('the write was aborted'));
        change(transaction.objectStore(playlogDatabase.ENTRIES));
        if (transaction.commit) transaction.commit();
      });
    },

    // Gives false if the entry's number is taken.
    add: function (connection, entry) {
      return playlogDatabase
        .write(connection, (entries) => entries.add(entry))
        .then(
          () => true,
          (error) => (error.name === 'ConstraintError' ? false : Promise.reject(error)),
        );
    },

    // Puts an image in place of the entries up to its number.
    shorten: function (connection, image) {
      return playlogDatabase.write(connection, (entries) => {
        entries.delete(IDBKeyRange.upperBound(image.number));
        entries.put(image);
      });
    },

    // Gives a connection to a database that holds just these entries.
    fill: async function (name, version, all) {
      const connection = await playlogDatabase.open(name, version);
      try {
        await playlogDatabase.write(connection, (entries) => {
          entries.clear();
          all.forEach((entry) => entries.put(entry));
        });
      } catch (error) {
        connection.close();
        throw error;
      }
      return connection;
    },

    // Deletes the database, and gives a connection to a new one with these entries.
    replace: async function (name, version, entries) {
      (await playlogDatabase.fill(name + playlogDatabase.COPY, undefined, entries)).close();
      await playlogDatabase.remove(name);
      const replacement = await playlogDatabase.fill(name, version, entries);
      await playlogDatabase.remove(name + playlogDatabase.COPY);
      return replacement;
    },

    // Connects and reads all, and finishes a replacement that was cut off.
    load: async function (name, version) {
      const connection = await playlogDatabase.open(name, version);
      const entries = await playlogDatabase.read(connection, 0);
      if (entries.length > 0) return { connection, entries };

      // A new store is left alone, since another tab may be adding its first entry.
      const copy = await playlogDatabase.open(name + playlogDatabase.COPY);
      const copied = await playlogDatabase.read(copy, 0).finally(() => copy.close());
      if (copied.length > 0) (await playlogDatabase.fill(name, undefined, copied)).close();
      await playlogDatabase.remove(name + playlogDatabase.COPY);
      return { connection, entries: copied };
    },
  },
});
