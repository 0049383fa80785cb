// One client of the C library: the memory of its calls, its updates, and its callbacks.
import type { ErrorCode } from './enums.js';
import { PlaylogError } from './error.js';
import type { Module, Pointer, Result } from './wasm.js';

/** The calls that wait for IndexedDB. Nothing else may enter the module meanwhile. */
type BlockingCall =
  | 'js_open'
  | 'playlog_close'
  | 'playlog_delete_profile'
  | 'playlog_reset_progress'
  | 'playlog_save_session';

export interface Completion {
  code?: ErrorCode;
  message?: string;
  changed: boolean;
  rating: string;
  answer: { cancelled: boolean; button: number; text: string };
}

export interface RawNotice {
  gamer: number;
  gamertag: string;
  key: string;
  source: number;
  code: ErrorCode;
  message: string;
}

type Message = { user: number } & (Completion | { kind: number; notice: RawNotice });

/** Stats are saved, and seasons end, by timers that only an update looks at. */
const IDLE_UPDATE_MS = 250;

const encoder = new TextEncoder();

export class Native {
  client: Pointer = 0;
  /** Sixteen bytes for what a call gives back through a pointer. */
  readonly out: Pointer;
  readonly done: Pointer;
  readonly closing = new AbortController();

  #arguments: Pointer[] = [];
  #lastUser = 0;
  readonly #completions = new Map<number, (completion: Completion) => void>();
  readonly #listeners = new Map<number, (kind: number, notice: RawNotice) => void>();
  #blocked: Promise<unknown> | undefined;
  #isUpdateDue = false;
  #isGuideVisible = false;

  constructor(readonly c: Module) {
    this.out = c._malloc(16);
    this.done = c._js_completion_callback();
  }

  /** Whether a call may be made now. */
  get isReady(): boolean {
    return this.client !== 0 && !this.#blocked;
  }

  /** While the client is busy, this is as it last was. */
  get isGuideVisible(): boolean {
    if (this.isReady) this.#isGuideVisible = Boolean(this.c._playlog_guide_is_visible(this.client));
    return this.client !== 0 && this.#isGuideVisible;
  }

  /** Takes memory that lasts until the end of the call for which it is an argument. */
  own(memory: Pointer): Pointer {
    if (!memory) throw new PlaylogError('NO_MEMORY', 'out of memory');
    this.#arguments.push(memory);
    return memory;
  }

  /** Copies bytes for the current call, with a NUL after them. */
  bytes(bytes: Uint8Array): Pointer {
    const memory = this.own(this.c._malloc(bytes.length + 1));
    this.c.HEAPU8.set(bytes, memory);
    this.c.HEAPU8[memory + bytes.length] = 0;
    return memory;
  }

  /** Copies a text for the current call. C would cut it at a NUL, and UTF-8 has no half pairs. */
  text(text: string | undefined): Pointer {
    if (text === undefined) return 0;
    if (typeof text !== 'string' || /[\0\p{Surrogate}]/u.test(text)) {
      throw new PlaylogError('INVALID_ARGUMENT', 'a text must be a well-formed string with no NUL');
    }
    return this.bytes(encoder.encode(text));
  }

  /** Returns the 32 bits of a struct's member at this index. */
  word(struct: Pointer, index = 0): number {
    return this.c.HEAPU32[struct / 4 + index] ?? 0;
  }

  #freeArguments(): void {
    for (const memory of this.#arguments.splice(0)) this.c._free(memory);
  }

  #failure(result: Result, message = this.c.UTF8ToString(this.c._js_error())): PlaylogError {
    const code = this.c.UTF8ToString(this.c._playlog_result_name(result)) as ErrorCode;
    return new PlaylogError(code, message);
  }

  /** Makes a call that cannot fail. */
  ask<Value>(call: (c: Module, client: Pointer) => Value): Value {
    if (!this.isReady) {
      const cause = this.client ? 'is busy; await its last call first' : 'is closed';
      throw new PlaylogError('INVALID_OPERATION', `the client ${cause}`);
    }
    try {
      return call(this.c, this.client);
    } finally {
      this.#freeArguments();
    }
  }

  call(call: (c: Module, client: Pointer) => Result): void {
    const result = this.ask(call);
    if (result !== 0) throw this.#failure(result);
  }

  /** Makes a call that leaves JSON for js_reply. */
  read(call: (c: Module, client: Pointer) => Result): unknown {
    this.call(call);
    const reply = this.c._js_reply();
    if (!reply) throw new PlaylogError('NO_MEMORY', 'out of memory');
    return JSON.parse(this.c.UTF8ToString(reply));
  }

  /** Begins an operation, whose callback has this `user`. */
  async begin(call: (c: Module, client: Pointer, user: number) => Result): Promise<Completion> {
    while (this.#blocked) await this.#blocked;
    const user = ++this.#lastUser;
    this.call((c, client) => call(c, client, user));
    this.updateSoon();
    const completion = await new Promise<Completion>((settle) => {
      this.#completions.set(user, settle);
    });
    if (completion.code) throw new PlaylogError(completion.code, completion.message ?? '');
    return completion;
  }

  /** Makes a blocking call, once those before it have ended. */
  async block(name: BlockingCall, getArguments: () => number[]): Promise<void> {
    while (this.#blocked) await this.#blocked;
    const isClosing = name === 'playlog_close';
    if (name !== 'js_open') this.ask(() => undefined);
    try {
      const values = getArguments();
      const types = values.map(() => 'number' as const);
      const ended = this.c.ccall(name, 'number', types, values, { async: true });
      this.#blocked = ended.catch(() => undefined);
      const result = await ended;
      if (name === 'js_open') this.client = this.c._js_client();
      if (isClosing) this.client = 0;
      if (result === 0) return;
      throw this.#failure(result, isClosing ? 'not all of the session could be saved' : undefined);
    } finally {
      this.#blocked = undefined;
      this.#freeArguments();
      this.#deliver();
      this.updateSoon();
    }
  }

  /** Adds a listener, which the library first tells of what it has missed. Returns its removal. */
  subscribe(listener: (kind: number, notice: RawNotice) => void): () => void {
    const user = ++this.#lastUser;
    this.call((c, client) => c._playlog_subscribe(client, c._js_listener(), user));
    this.#listeners.set(user, listener);
    this.updateSoon();
    return () => {
      this.#listeners.delete(user);
      if (this.isReady) this.c._playlog_unsubscribe(this.client, this.c._js_listener(), user);
    };
  }

  /** Keeps the client updated until it closes. */
  start(): void {
    const timer = setInterval(() => {
      this.update();
    }, IDLE_UPDATE_MS);
    this.c.onPlaylogChange = () => {
      this.updateSoon();
    };
    this.closing.signal.addEventListener('abort', () => {
      clearInterval(timer);
    });
  }

  /** All the calls that a task makes thus share one commit. */
  updateSoon(): void {
    if (this.#isUpdateDue) return;
    this.#isUpdateDue = true;
    queueMicrotask(() => {
      this.#isUpdateDue = false;
      this.update();
    });
  }

  update(): void {
    if (!this.isReady) return;
    // An update blocks if the player deletes a profile in the Guide.
    const ended = this.c.ccall('playlog_update', null, ['number'], [this.client]);
    if (ended instanceof Promise) {
      this.#blocked = ended.then(() => {
        this.#blocked = undefined;
        this.updateSoon();
      });
    } else {
      this.#deliver();
    }
  }

  #deliver(): void {
    const lines = this.c._js_take_messages();
    if (!lines) throw new PlaylogError('NO_MEMORY', 'out of memory');
    if (this.c.HEAPU8[lines] === 0) return;
    for (const line of this.c.UTF8ToString(lines).split('\n')) {
      const message = JSON.parse(line) as Message;
      if ('notice' in message) {
        // In a microtask of its own, a listener that throws is reported, and stops no other.
        queueMicrotask(() => this.#listeners.get(message.user)?.(message.kind, message.notice));
      } else {
        this.#completions.get(message.user)?.(message);
        this.#completions.delete(message.user);
      }
    }
  }
}
