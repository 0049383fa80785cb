// The functions of imports.h.
/* global mergeInto, LibraryManager, Asyncify, FS, HEAPU8, UTF8ToString, stringToUTF8, playlogMappings */

mergeInto(LibraryManager.library, {
  browser_wall_ms: function () {
    return Date.now();
  },

  browser_steady_ms: function () {
    return performance.now();
  },

  browser_download__deps: ['$FS'],
  browser_download: function (address) {
    const KEEP_MS = 60000;
    const path = UTF8ToString(address);
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([FS.readFile(path)]));
    link.download = path.slice(path.lastIndexOf('/') + 1);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
  },

  // JavaScript has no case folding. Going through both cases, a letter at a time, joins the same
  // letters, but for the dotless i.
  browser_fold: function (text, size, folded, sizeMax) {
    const foldCase = (letter) =>
      letter === '\u0131' ? letter : letter.toLowerCase().toUpperCase().toLowerCase();
    const ignorable = new RegExp('\\p{Default_Ignorable_Code_Point}', 'gu');
    const plain = UTF8ToString(text, size).normalize('NFKD').replace(ignorable, '');
    return stringToUTF8(Array.from(plain, foldCase).join('').normalize('NFKC'), folded, sizeMax);
  },

  browser_pause__deps: ['$Asyncify'],
  browser_pause__async: true,
  browser_pause: function (milliseconds) {
    return Asyncify.handleSleep((wakeUp) => setTimeout(wakeUp, milliseconds));
  },

  // Emscripten's own mmap gives a copy, so a read of the file would miss what has been stored.
  $playlogMappings: {},

  browser_map__deps: ['$FS', '$playlogMappings'],
  browser_map: function (handle, data, size) {
    const node = FS.getStream(handle).node;
    // The view is made each time, as growing the memory replaces its buffer.
    const get = () => HEAPU8.subarray(data, data + size);
    Object.defineProperty(node, 'contents', { get, configurable: true });
    node.usedBytes = size;
    node.isMapped = true;
    playlogMappings[data] = node;
  },

  browser_unmap__deps: ['$playlogMappings'],
  browser_unmap: function (data) {
    const node = playlogMappings[data];
    Object.defineProperty(node, 'contents', { value: node.contents.slice(), writable: true });
    node.isMapped = false;
    delete playlogMappings[data];
  },

  browser_is_mapped__deps: ['$FS'],
  browser_is_mapped: function (handle) {
    const node = FS.getStream(handle).node;
    return Boolean(node.isMapped || (node.isLockedElsewhere && node.isLockedElsewhere()));
  },
});
