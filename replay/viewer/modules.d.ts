// build.mjs supplies these two.

/** The calls of exports.c, as Emscripten builds them. */
declare module 'viewer-module' {
  type Pointer = number;

  export interface Module {
    HEAPU8: Uint8Array<ArrayBuffer>;
    HEAPU32: Uint32Array;
    UTF8ToString(text: Pointer): string;
    _malloc(size: number): Pointer;
    _free(memory: Pointer): void;
    _viewer_error(): Pointer;
    _viewer_open(name: Pointer, file: Pointer, size: number): Pointer;
    _viewer_lanes(): Pointer;
    _viewer_entry(number: number): Pointer;
    _viewer_match(text: Pointer, first: number, end: number): Pointer;
    _viewer_move(number: number): Pointer;
    _viewer_state(): Pointer;
    _viewer_guide(width: number, height: number): Pointer;
    _viewer_reasons(gamertag: Pointer, key: Pointer): Pointer;
    _viewer_audit(): Pointer;
    _viewer_find_position(digits: Pointer): number;
  }

  export default function instantiate(): Promise<Module>;
}

/** The worker's whole script. */
declare module 'worker-source' {
  const source: string;
  export default source;
}
