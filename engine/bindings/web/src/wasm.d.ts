// The module that Emscripten builds. Its calls are those of the C headers, and of native/calls.h.

export type Pointer = number;
export type Result = number;
type Bool = number;
type Client = Pointer;

export interface Module {
  HEAPU8: Uint8Array<ArrayBuffer>;
  HEAP16: Int16Array;
  HEAP32: Int32Array;
  HEAPU32: Uint32Array;
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    unlink(path: string): void;
  };
  UTF8ToString(text: Pointer): string;
  ccall(
    name: string,
    returns: 'number',
    types: 'number'[],
    values: number[],
    options: { async: true },
  ): Promise<Result>;
  /** Returns a promise if the call has had to wait. */
  ccall(
    name: string,
    returns: null,
    types: 'number'[],
    values: number[],
  ): Promise<void> | undefined;
  onPlaylogChange?: (() => void) | undefined;

  _malloc(size: number): Pointer;
  _free(memory: Pointer): void;

  _js_client(): Client;
  _js_error(): Pointer;
  _js_reply(): Pointer;
  _js_get_info(): Result;
  _js_get_gamer(gamer: number): Result;
  _js_get_profile(gamer: number): Result;
  _js_get_achievements(gamer: number): Result;
  _js_read_board(
    board: Pointer,
    mode: number,
    start: number,
    pageSize: number,
    scope: number,
    around: Pointer,
    gamertags: Pointer,
    gamertagCount: number,
    seasonsAgo: number,
  ): Result;
  _js_take_messages(): Pointer;
  _js_completion_callback(): Pointer;
  _js_listener(): Pointer;
  _js_new_columns(count: number): Pointer;
  _js_set_column(
    columns: Pointer,
    index: number,
    name: Pointer,
    type: number,
    integer: bigint,
    real: number,
    data: Pointer,
    size: number,
  ): void;
  _js_begin_rate(
    gamer: number,
    board: Pointer,
    mode: number,
    rating: bigint,
    columns: Pointer,
    count: number,
    user: number,
  ): Result;
  _js_begin_message_box(
    player: number,
    title: Pointer,
    text: Pointer,
    first: Pointer,
    second: Pointer,
    third: Pointer,
    focus: number,
    icon: number,
    user: number,
  ): Result;
  _js_begin_keyboard(
    player: number,
    title: Pointer,
    description: Pointer,
    text: Pointer,
    isPassword: boolean,
    isPrivate: boolean,
    user: number,
  ): Result;
  _js_guide_input(
    kind: number,
    device: number,
    key: number,
    player: number,
    control: number,
    x: number,
    y: number,
    text: Pointer,
  ): Bool;
  _js_guide_next_release(): number;

  // These may block, so they are called through `ccall`.
  _js_open(
    appName: Pointer,
    titleDirectory: Pointer,
    gameVersion: Pointer,
    language: Pointer,
    endpoint: Pointer,
    flags: number,
  ): never;
  _playlog_update(client: Client): never;
  _playlog_close(client: Client): never;
  _playlog_delete_profile(client: Client, gamertag: Pointer): never;
  _playlog_reset_progress(client: Client, gamer: number): never;
  _playlog_save_session(client: Client, session: Pointer, path: Pointer): never;

  _playlog_result_name(result: Result): Pointer;
  _playlog_subscribe(client: Client, listener: Pointer, user: number): Result;
  _playlog_unsubscribe(client: Client, listener: Pointer, user: number): void;
  _playlog_begin_flush(client: Client, done: Pointer, user: number, operation: 0): Result;
  _playlog_mark(client: Client, name: Pointer): Result;
  _playlog_begin_save_bundle(
    client: Client,
    path: Pointer,
    historyOf: number,
    start: 0,
    done: Pointer,
    user: number,
    operation: 0,
  ): Result;

  _playlog_sign_in(client: Client, player: number, gamertag: Pointer, gamer: Pointer): Result;
  _playlog_sign_in_by_name(client: Client, player: number, name: Pointer, gamer: Pointer): Result;
  _playlog_sign_out(client: Client, gamer: number): Result;
  _playlog_player_gamer(client: Client, player: number): number;
  _playlog_profile_name(client: Client, index: number): Pointer;
  _playlog_profile_display_name(client: Client, index: number): Pointer;
  _playlog_rename_profile(client: Client, gamertag: Pointer, name: Pointer): Result;
  _playlog_set_presence(client: Client, gamer: number, mode: number, value: number): Result;

  _playlog_begin_award(
    client: Client,
    gamer: number,
    key: Pointer,
    done: Pointer,
    user: number,
    operation: 0,
  ): Result;
  _playlog_report_stat(
    client: Client,
    gamer: number,
    name: Pointer,
    kind: number,
    value: bigint,
  ): Result;
  _playlog_report_real_stat(
    client: Client,
    gamer: number,
    name: Pointer,
    kind: number,
    value: number,
  ): Result;
  _playlog_report_average(
    client: Client,
    gamer: number,
    name: Pointer,
    value: number,
    weight: number,
  ): Result;
  _playlog_get_stat(client: Client, gamer: number, name: Pointer, value: Pointer): Result;
  _playlog_get_real_stat(client: Client, gamer: number, name: Pointer, value: Pointer): Result;

  _playlog_guide_is_visible(client: Client): Bool;
  _playlog_show_sign_in(client: Client, panes: number, onlineOnly: false): Result;
  _playlog_show_page(client: Client, player: number, page: number): Result;
  _playlog_guide_close(client: Client): Result;
  _playlog_guide_set_toast_position(client: Client, position: number): Result;
  _playlog_guide_set_switches(client: Client, switches: number): Result;
  _playlog_guide_wants_text(client: Client): Bool;
  _playlog_guide_caret(client: Client, caret: Pointer): Bool;
  _playlog_guide_draw_image(client: Client, width: number, height: number, image: Pointer): Result;
  _playlog_guide_next_sound(client: Client, sound: Pointer): Bool;
}

export interface Settings {
  locateFile?: () => string;
}

export default function instantiate(settings: Settings): Promise<Module>;
