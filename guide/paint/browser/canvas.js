// An Emscripten library with the functions of canvas.h. It needs no document, so it works in a worker.
// Emscripten copies these functions as text, and knows neither methods, `?.` nor `??`.
/* global mergeInto, LibraryManager, HEAP32, HEAPU8, HEAPU32, UTF8ToString, playlogCanvas */

const canvasLibrary = {
  $playlogCanvas: {
    pens: [null],
    fontsAdded: 0,
    pictures: {},
    picturesDecoded: 0,

    text: function (units, count) {
      const bytes = HEAPU8.slice(units, units + 2 * count);
      return new TextDecoder('utf-16le', { ignoreBOM: true }).decode(bytes);
    },

    context: function (width, height) {
      return new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    },

    // Reads a struct bitmap.
    bitmap: function (address) {
      const members = HEAPU32.subarray(address / 4);
      return { pixels: members[0], width: members[1], height: members[2], stride: members[3] };
    },

    store: function (data, { pixels, width, height, stride }) {
      for (let y = 0; y < height; y++) {
        HEAPU8.set(data.subarray(4 * y * width, 4 * (y + 1) * width), pixels + 4 * y * stride);
      }
    },

    applyStyle: function ({ context, families, language, size, isBold, isRightToLeft }) {
      context.lang = language;
      context.font = `${isBold ? 600 : 400} ${size}px ${[...families, 'sans-serif'].join()}`;
      context.direction = isRightToLeft ? 'rtl' : 'ltr';
      context.textAlign = 'left';
      context.textRendering = 'geometricPrecision';
    },

    // A line may start after a space or a dash, and between words of the scripts that have no spaces.
    canBreak: function (before, word) {
      if (/^[ \p{Pe}\p{Pf}\p{Po}]/u.test(word) && !before.endsWith(' ')) return false;
      if (/[\p{Ps}\p{Pi}\u00a0\u202f]$/u.test(before) || word.startsWith(' ')) return false;
      const unspaced =
        /[\p{scx=Hani}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
      return /[ \u200b\p{Pd}]$/u.test(before) || unspaced.test(before + word);
    },

    decode: async function (name, file) {
      const SIDE_KEPT = 512;
      const whole = await createImageBitmap(new Blob([file]));
      const scale = Math.min(1, SIDE_KEPT / Math.max(whole.width, whole.height));
      playlogCanvas.pictures[name] = await createImageBitmap(whole, {
        resizeWidth: Math.ceil(whole.width * scale),
        resizeHeight: Math.ceil(whole.height * scale),
        resizeQuality: 'high',
      });
      whole.close();
      playlogCanvas.picturesDecoded++;
    },
  },

  playlog_pen_open: function (language, size) {
    if (!globalThis.OffscreenCanvas || !Intl.Segmenter) return 0;
    const pen = {
      context: playlogCanvas.context(1, 1),
      families: ['Inter', 'system-ui'],
      faces: [],
      language: UTF8ToString(language, size) || 'en',
      words: new Intl.Segmenter('en', { granularity: 'word' }),
      characters: new Intl.Segmenter('en', { granularity: 'grapheme' }),
    };
    return playlogCanvas.pens.push(pen) - 1;
  },

  playlog_pen_close: function (number) {
    if (!number) return;
    for (const face of playlogCanvas.pens[number].faces)
      (globalThis.document || globalThis).fonts.delete(face);
    playlogCanvas.pens[number] = null;
  },

  playlog_pen_add_font: function (number, file, size) {
    const pen = playlogCanvas.pens[number];
    const face = new FontFace(
      `playlog${playlogCanvas.fontsAdded++}`,
      HEAPU8.slice(file, file + size),
    );
    face.loaded.catch(() => {});
    if (face.status === 'error') return false;
    (globalThis.document || globalThis).fonts.add(face);
    pen.faces.push(face);
    pen.families.push(face.family);
    return true;
  },

  playlog_pen_choose: function (number, size, isBold, isRightToLeft) {
    playlogCanvas.applyStyle(
      Object.assign(playlogCanvas.pens[number], { size, isBold, isRightToLeft }),
    );
  },

  playlog_pen_analyse: function (number, units, count, advances, breaks) {
    const pen = playlogCanvas.pens[number];
    HEAPU8.fill(0, breaks, breaks + count);
    let before = '';
    for (const word of pen.words.segment(playlogCanvas.text(units, count))) {
      HEAPU8[breaks + word.index] = playlogCanvas.canBreak(before, word.segment);
      before = word.segment;
      // Letters are measured with those before them in their word, as they may kern or join.
      let left = 0;
      for (const letter of pen.characters.segment(word.segment)) {
        const start = word.segment.slice(0, letter.index + letter.segment.length);
        const right = Math.round(64 * pen.context.measureText(start).width);
        HEAP32[advances / 4 + word.index + letter.index] = right - left;
        left = right;
      }
    }
  },

  playlog_pen_measure: function (number, units, count, extent) {
    const text = playlogCanvas.text(units, count);
    const metrics = playlogCanvas.pens[number].context.measureText(text);
    const reach = (pixels) => Math.max(Math.ceil(pixels), 0) + 1;
    const members = [
      Math.round(64 * metrics.width),
      reach(metrics.actualBoundingBoxAscent),
      reach(metrics.actualBoundingBoxDescent),
      /[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3]/u.test(text),
    ];
    HEAP32.set(members, extent / 4);
  },

  playlog_pen_draw: function (number, units, count, x, y, drawsEmoji, address) {
    const pen = playlogCanvas.pens[number];
    const context = pen.context;
    const bitmap = playlogCanvas.bitmap(address);
    if (context.canvas.width < bitmap.width || context.canvas.height < bitmap.height) {
      context.canvas.width = Math.max(context.canvas.width, bitmap.width);
      context.canvas.height = Math.max(context.canvas.height, bitmap.height);
      playlogCanvas.applyStyle(pen);
    }
    const drawIn = (color) => {
      context.clearRect(0, 0, bitmap.width, bitmap.height);
      context.fillStyle = color;
      context.fillText(playlogCanvas.text(units, count), x, y);
      return context.getImageData(0, 0, bitmap.width, bitmap.height).data;
    };

    // An emoji is what looks the same in any ink.
    const white = drawIn('white');
    const black = drawIn('black');
    for (let i = 0; i < white.length; i += 4) {
      const isEmoji = white[i + 3] > 0 && white[i] - black[i] < 128;
      if (isEmoji !== Boolean(drawsEmoji)) white[i + 3] = 0;
      if (!isEmoji) white.fill(255, i, i + 3);
    }
    playlogCanvas.store(white, bitmap);
  },

  playlog_text_direction: function (address, size, skipsIsolated) {
    let text = UTF8ToString(address, size);
    if (skipsIsolated) text = text.replace(/[\u2066-\u2068][^\u2069]*/gu, '');
    const letter = /[\p{L}\u200e\u200f]/u.exec(text);
    if (!letter) return 0;
    const fromTheRight =
      /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
    return fromTheRight.test(letter[0]) ? 2 : 1;
  },

  playlog_picture_draw: function (nameAddress, file, size, address) {
    const name = UTF8ToString(nameAddress);
    const picture = playlogCanvas.pictures[name];
    if (picture === undefined) {
      playlogCanvas.pictures[name] = null;
      // The Guide shows a cup for a picture that cannot be decoded, and `playlog check` says why.
      playlogCanvas.decode(name, HEAPU8.slice(file, file + size)).catch(() => {});
    }
    if (!picture) return false;

    const square = playlogCanvas.bitmap(address);
    const side = square.width;
    const scale = side / Math.max(picture.width, picture.height);
    const width = picture.width * scale;
    const height = picture.height * scale;
    const context = playlogCanvas.context(side, side);
    context.imageSmoothingQuality = 'high';
    context.drawImage(picture, (side - width) / 2, (side - height) / 2, width, height);
    playlogCanvas.store(context.getImageData(0, 0, side, side).data, square);
    return true;
  },

  playlog_pictures_decoded: function () {
    return playlogCanvas.picturesDecoded;
  },
};

for (const name of Object.keys(canvasLibrary).filter((key) => key.startsWith('playlog_'))) {
  canvasLibrary[`${name}__deps`] = ['$playlogCanvas'];
}
mergeInto(LibraryManager.library, canvasLibrary);
