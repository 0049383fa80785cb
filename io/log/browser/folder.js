// A store's folder in Emscripten's file system: what has changed in it, and others' changes to it.
//
// A change is { path, number, modified, owner, size, isPatch, parts }, or only a path for a removal.
// `number` is its entry's, and `owner` is the page that has the file mapped, which also locks it.
/* global mergeInto, LibraryManager, FS */

mergeInto(LibraryManager.library, {
  $playlogFolder__deps: ['$FS'],
  $playlogFolder: function (root, page) {
    const CHUNK = 1024;
    const saved = new Map(); // For each path, its last change, with the whole content as `bytes`.
    const stamps = new Map(); // For each path, the file's stamp when it last equalled what is saved.
    let running = new Set();
    let hasLostEdit = false;
    let isNew = true;

    function list(folder, paths) {
      for (const name of FS.readdir(`${root}/${folder}`)) {
        if (name === '.' || name === '..') continue;
        const path = folder + name;
        if (FS.isDir(FS.lstat(`${root}/${path}`).mode)) list(`${path}/`, paths);
        else paths.push(path);
      }
      return paths;
    }

    function nodeOf(path) {
      return FS.analyzePath(`${root}/${path}`).object;
    }

    function stampOf(node) {
      if (!node) return undefined;
      const status = node.node_ops.getattr(node);
      return `${status.ino} ${status.mtime.getTime()} ${status.size} ${Boolean(node.isMapped)}`;
    }

    // A tape is mostly empty, and changes a little at a time, so only its changed chunks are saved.
    function partsOf(bytes, before) {
      if (bytes.length % CHUNK !== 0) return [[0, bytes]];
      const words = new Int32Array(bytes.buffer);
      const earlier = new Int32Array(before ? before.buffer : words.length);
      const parts = [];
      for (let at = 0; at < words.length; at++) {
        if (words[at] === earlier[at]) continue;
        const start = 4 * at - ((4 * at) % CHUNK);
        const previous = parts[parts.length - 1];
        if (previous && previous.end === start) previous.end += CHUNK;
        else parts.push({ start, end: start + CHUNK });
        at = (start + CHUNK) / 4 - 1;
      }
      return parts.map(({ start, end }) => [start, bytes.slice(start, end)]);
    }

    function findEdit(path, number) {
      const node = nodeOf(path);
      const before = saved.get(path);
      const stamp = stampOf(node);
      const isStamped = stamp === stamps.get(path);
      if (!node) return before ? { change: { path } } : null;
      if (isStamped && !node.isMapped) return null;

      const bytes = FS.readFile(`${root}/${path}`);
      const isPatch = Boolean(before) && before.size === bytes.length;
      const parts = partsOf(bytes, isPatch && before.bytes);
      if (isStamped && parts.length === 0) return null;
      const other = before && before.owner !== page().id ? before.owner : undefined;
      const owner = node.isMapped ? page().id : other;
      const modified = node.isMapped ? Date.now() : node.node_ops.getattr(node).mtime.getTime();
      return {
        change: { path, number, modified, owner, size: bytes.length, isPatch, parts },
        stamp,
      };
    }

    function record(change) {
      if (!change.parts) {
        saved.delete(change.path);
        return;
      }
      const before = change.isPatch && saved.get(change.path);
      const bytes = before ? before.bytes : new Uint8Array(change.size);
      change.parts.forEach(([start, part]) => bytes.set(part, start));
      saved.set(change.path, Object.assign({}, change, { bytes, parts: null }));
    }

    function restore(path, node) {
      const file = saved.get(path);
      const whole = `${root}/${path}`;
      if (file && node && node.isMapped) {
        node.contents.set(file.bytes.subarray(0, node.contents.length)); // An erasure has wiped it.
        return;
      }
      if (node) FS.unlink(whole);
      stamps.delete(path);
      if (!file) return;
      FS.mkdirTree(whole.slice(0, whole.lastIndexOf('/')));
      FS.writeFile(whole, file.bytes);
      FS.utime(whole, file.modified, file.modified);
      const restored = nodeOf(path);
      restored.isLockedElsewhere = () => running.has(file.owner);
      stamps.set(path, stampOf(restored));
    }

    // An edit of this tab's stands, unless a lock file shows that several tabs edit the file. Then
    // theirs stands, and this tab must make its edit again.
    function follow(path) {
      const node = nodeOf(path);
      const isEdited = stampOf(node) !== stamps.get(path) && !(node && node.isMapped);
      if (isEdited && !nodeOf(`${path}.lock`)) return;
      if (isEdited) hasLostEdit = true;
      restore(path, node);
    }

    if (list('', []).length > 0)
      throw new Error('its folder has other files, and all in that folder would be stored');

    return {
      isNew: () => isNew,

      takeLostEdit() {
        const had = hasLostEdit;
        hasLostEdit = false;
        return had;
      },

      // Returns what the entry of this number should save, for noteSaved() once it has.
      findEdits(number) {
        const paths = new Set([...saved.keys(), ...list('', [])]);
        return [...paths].map((path) => findEdit(path, number)).filter(Boolean);
      },

      noteSaved(edits) {
        edits.forEach(({ change, stamp }) => {
          record(change);
          if (stamp) stamps.set(change.path, stamp);
          else stamps.delete(change.path);
          if (change.owner === page().id) isNew = false;
        });
      },

      // Takes in other tabs' entries. An image lists every file, and may repeat what this tab has.
      apply(entries) {
        const changed = new Set();
        entries.forEach(({ id, files }) => {
          const listed = new Set(files.map((change) => change.path));
          const gone = id ? [...saved.keys()].filter((path) => !listed.has(path)) : [];
          for (const change of [...gone.map((path) => ({ path })), ...files]) {
            const before = saved.get(change.path);
            if (before && before.number === change.number) continue;
            record(change);
            changed.add(change.path);
          }
        });
        changed.forEach(follow);
      },

      // Returns changes that make all the saved files.
      image() {
        return [...saved.values()].map((file) =>
          Object.assign({}, file, {
            bytes: null,
            isPatch: false,
            parts: partsOf(file.bytes.slice()),
          }),
        );
      },

      // Learns which files other tabs have locked. A page that was left has not crashed, so its tape
      // of events goes, as it does when a game closes.
      async findOwners() {
        const owned = [...saved.values()].filter((file) => file.owner && file.owner !== page().id);
        if (owned.length === 0) return;
        const survey = await page().survey(new Set(owned.map((file) => file.owner)));
        running = survey.running;
        owned.forEach(({ path, owner }) => {
          if (survey.left.has(owner) && path.endsWith('.tape') && nodeOf(path))
            FS.unlink(`${root}/${path}`);
        });
      },

      empty() {
        list('', []).forEach((path) => FS.unlink(`${root}/${path}`));
      },
    };
  },
});
