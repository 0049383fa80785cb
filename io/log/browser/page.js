// What other tabs can know of this page: whether it still runs, and whether it was left or crashed.
//
// Players leave a page without closing the game, and a browser may discard a hidden page. So a page
// counts as crashed only if it ended while in view, or after the game had trapped.
/* global mergeInto, LibraryManager, ABORT */

mergeInto(LibraryManager.library, {
  // `onLeaving` is called when the page is hidden, or the game traps.
  $playlogPage: function (store, onLeaving) {
    const prefix = `${store} page `;
    const id = prefix + crypto.randomUUID();
    let hasTrapped = false;
    let end = null;

    // The browser releases the lock when the page ends, in whatever way.
    const ended = new Promise((resolve) => {
      end = resolve;
    });
    const isAlive = new Promise((resolve, reject) => {
      navigator.locks
        .request(id, () => {
          resolve();
          return ended;
        })
        .catch(reject);
    });

    // Unlike a transaction, localStorage is sure to be written as a page goes.
    function useLocalStorage(use) {
      try {
        return use(localStorage);
      } catch (error) {
        if (!(error instanceof DOMException)) throw error;
      }
    }

    function noteLeft(hasLeft) {
      useLocalStorage((storage) =>
        hasLeft ? storage.setItem(id, 'left') : storage.removeItem(id),
      );
    }

    function onVisibility(event) {
      const isHidden = document.hidden || event.type === 'pagehide';
      noteLeft(isHidden && !hasTrapped && !ABORT);
      if (isHidden) onLeaving();
    }

    function onError(event) {
      if (!((event.error || event.reason) instanceof WebAssembly.RuntimeError)) return;
      hasTrapped = true;
      noteLeft(false);
      onLeaving();
    }

    const listeners = Object.entries({
      visibilitychange: onVisibility,
      pagehide: onVisibility,
      pageshow: onVisibility,
      error: onError,
      unhandledrejection: onError,
    });
    listeners.forEach(([type, listener]) => addEventListener(type, listener));
    if (document.hidden) noteLeft(true);

    return {
      id,
      isAlive,
      canRun: () => !hasTrapped && !ABORT,

      async isAlone() {
        const locks = await navigator.locks.query();
        return locks.held.every((lock) => lock.name === id || !lock.name.startsWith(prefix));
      },

      // Sorts these pages into the running and the left, and forgets every other that has ended.
      async survey(pages) {
        const locks = await navigator.locks.query();
        const running = new Set(locks.held.map((lock) => lock.name));
        const left = new Set();
        useLocalStorage((storage) => {
          for (const page of Object.keys(storage)) {
            if (!page.startsWith(prefix) || running.has(page)) continue;
            if (pages.has(page)) left.add(page);
            else storage.removeItem(page);
          }
        });
        return { running, left };
      },

      close() {
        listeners.forEach(([type, listener]) => removeEventListener(type, listener));
        if (document.hidden) noteLeft(false);
        end();
      },
    };
  },
});
