import { int32, numberOf, uint32, wordOf } from './arguments.js';
import { type RawColumn, takeColumns } from './columns.js';
import { awardSources, noticeKinds, openFlags, scopes } from './enums.js';
import { PlaylogError } from './error.js';
import { Gamer } from './gamer.js';
import { Guide } from './guide/guide.js';
import { Native, type RawNotice } from './native.js';
import { loadTitle, TITLE_DIRECTORY, writeTitle } from './title.js';
import type { Entry, Info, Notices, Options, Page, Player, Profile, Query } from './types.js';
import instantiate from './wasm.js';

type RawEntry = Omit<Entry, 'rating' | 'columns'> & { rating: string; columns: RawColumn[] };
type RawPage = Pick<Page, 'title' | 'total' | 'start'> & {
  entries: RawEntry[];
  seasonStart: number | null;
  seasonEnd: number | null;
};

const ANY_PLAYER = -1;

/** Opens the store in IndexedDB, creating it if need be, and starts a session. */
export async function open(options: Options): Promise<Client> {
  const { wasmUrl } = options;
  const [module, title] = await Promise.all([
    instantiate(wasmUrl === undefined ? {} : { locateFile: () => String(wasmUrl) }),
    loadTitle(options.title),
  ]);
  writeTitle(module, title);

  const native = new Native(module);
  const language = options.language ?? navigator.language;
  const texts = [options.appName, TITLE_DIRECTORY, options.gameVersion, language, options.endpoint];
  const flags =
    (options.autoSignIn === false ? openFlags.noAutoSignIn : 0) |
    (options.playOnUnsaved ? openFlags.playOnUnsaved : 0);
  await native.block('js_open', () => [...texts.map((text) => native.text(text)), flags]);
  return new Client(native);
}

/** One session on a store. It updates itself. Each failure is a PlaylogError. */
export class Client {
  readonly guide: Guide;
  readonly #native: Native;
  readonly #gamers = new Map<number, Gamer>();
  #bundles = 0;
  #closed: Promise<void> | undefined;

  /** @internal */
  constructor(native: Native) {
    this.#native = native;
    this.guide = new Guide(native);
    native.start();
    // A hidden page may be discarded with no further word. Listeners hear of a failure to save.
    const saveIfHidden = () => {
      if (document.hidden) this.flush().catch(() => undefined);
    };
    document.addEventListener('visibilitychange', saveIfHidden, { signal: native.closing.signal });
  }

  get info(): Info {
    return this.#native.read((c) => c._js_get_info()) as Info;
  }

  #gamer(id: number): Gamer {
    const gamer = this.#gamers.get(id) ?? new Gamer(this.#native, id);
    this.#gamers.set(id, gamer);
    return gamer;
  }

  #signIn(
    call: '_playlog_sign_in' | '_playlog_sign_in_by_name',
    name: string,
    player?: Player,
  ): Gamer {
    const native = this.#native;
    const place = int32('the player', player ?? ANY_PLAYER);
    native.call((c, client) => c[call](client, place, native.text(name), native.out));
    native.updateSoon();
    return this.#gamer(native.word(native.out));
  }

  /**
   * Signs a local profile in, as the first free player, creating it if it is new. A gamertag is 1
   * to 15 ASCII letters, digits and single inner spaces, with a letter first.
   */
  signIn(gamertag: string, player?: Player): Gamer {
    return this.#signIn('_playlog_sign_in', gamertag, player);
  }

  /** Does the same for the profile with this display name, in any script. */
  signInByName(name: string, player?: Player): Gamer {
    return this.#signIn('_playlog_sign_in_by_name', name, player);
  }

  /** Returns who is signed in as this player. */
  getPlayer(player: Player): Gamer | null {
    const id = this.#native.ask((c, client) =>
      c._playlog_player_gamer(client, int32('the player', player)),
    );
    return id ? this.#gamer(id) : null;
  }

  getProfiles(): Profile[] {
    return this.#native.ask((c, client) => {
      const profiles: Profile[] = [];
      for (let name; (name = c._playlog_profile_name(client, profiles.length));) {
        const gamertag = c.UTF8ToString(name);
        const displayName = c.UTF8ToString(
          c._playlog_profile_display_name(client, profiles.length),
        );
        profiles.push({ gamertag, displayName });
      }
      return profiles;
    });
  }

  /** Gives a profile another display name. An empty one takes it away. */
  renameProfile(gamertag: string, name: string): void {
    const native = this.#native;
    native.call((c, client) =>
      c._playlog_rename_profile(client, native.text(gamertag), native.text(name)),
    );
  }

  /** Erases a profile and its progress for good. The client is busy meanwhile. */
  deleteProfile(gamertag: string): Promise<void> {
    const native = this.#native;
    return native.block('playlog_delete_profile', () => [native.client, native.text(gamertag)]);
  }

  /** Reads a page of a board, with all ratings that have resolved. */
  readBoard(board: string, query: Query = {}): Page {
    const native = this.#native;
    const { scope = 'everyone' } = query;
    const gamertags = typeof scope === 'string' ? [] : scope;
    const page = native.read((c) => {
      const list = Uint32Array.from(gamertags, (gamertag) => native.text(gamertag));
      return c._js_read_board(
        native.text(board),
        int32('the mode', query.mode ?? 0),
        uint32('start', query.start ?? 0),
        uint32('pageSize', query.pageSize ?? 0),
        typeof scope === 'string' ? numberOf('the scope', scopes, scope) : scopes.list,
        native.text(query.around),
        native.bytes(new Uint8Array(list.buffer)),
        list.length,
        uint32('seasonsAgo', query.seasonsAgo ?? 0),
      );
    }) as RawPage;
    return {
      ...page,
      entries: page.entries.map((it) => ({
        ...it,
        rating: BigInt(it.rating),
        columns: takeColumns(it.columns),
      })),
      seasonStart: page.seasonStart === null ? null : new Date(page.seasonStart),
      seasonEnd: page.seasonEnd === null ? null : new Date(page.seasonEnd),
    };
  }

  /** Adds a listener for one kind of notice. Returns a function that removes it. */
  on<Kind extends keyof Notices>(
    kind: Kind,
    listener: (notice: Notices[Kind]) => void,
  ): () => void {
    const readers: { [It in keyof Notices]: (notice: RawNotice) => Notices[It] } = {
      signedIn: ({ gamer }) => this.#gamer(gamer),
      signedOut: ({ gamer }) => this.#gamer(gamer),
      awarded: ({ gamer, gamertag, key, source }) => ({
        gamer: gamer ? this.#gamer(gamer) : null,
        gamertag,
        key,
        source: wordOf(awardSources, source),
      }),
      problem: ({ code, message }) => new PlaylogError(code, message),
      crashed: ({ key }) => ({ session: key }),
    };
    const wanted = numberOf('the kind', noticeKinds, kind);
    return this.#native.subscribe((number, notice) => {
      if (number === wanted) listener(readers[kind](notice));
    });
  }

  /** Resolves once all that the session has done so far is durable, stats included. */
  async flush(): Promise<void> {
    const native = this.#native;
    await native.begin((c, client, user) => c._playlog_begin_flush(client, native.done, user, 0));
  }

  /** Leaves a named mark in the log, such as "entered the caves", for whoever reads the session. */
  mark(name: string): void {
    const native = this.#native;
    native.call((c, client) => c._playlog_mark(client, native.text(name)));
  }

  async #takeBundle(save: (path: string) => Promise<unknown>): Promise<Blob> {
    const { FS } = this.#native.c;
    const path = `/tmp/${++this.#bundles}.playlog`;
    await save(path);
    const bytes = FS.readFile(path);
    FS.unlink(path);
    return new Blob([bytes]);
  }

  /** Makes a bug report of the session so far, with one gamer's whole history if that is wanted. */
  saveBundle(historyOf?: Gamer): Promise<Blob> {
    const native = this.#native;
    return this.#takeBundle((path) =>
      native.begin((c, client, user) =>
        c._playlog_begin_save_bundle(
          client,
          native.text(path),
          historyOf?.id ?? 0,
          0,
          native.done,
          user,
          0,
        ),
      ),
    );
  }

  /** Makes a bug report of any session of the store. The client is busy meanwhile. */
  saveSession(session: string): Promise<Blob> {
    const native = this.#native;
    return this.#takeBundle((path) =>
      native.block('playlog_save_session', () => [
        native.client,
        native.text(session),
        native.text(path),
      ]),
    );
  }

  /** Saves all that is pending, settles every promise, and takes the Guide off the page. */
  close(): Promise<void> {
    const native = this.#native;
    native.closing.abort();
    this.#closed ??= native.block('playlog_close', () => [native.client]);
    return this.#closed;
  }
}
