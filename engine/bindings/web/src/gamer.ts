import { int32, int64, numberOf } from './arguments.js';
import { passColumns } from './columns.js';
import { presenceModes, statKinds } from './enums.js';
import type { Native } from './native.js';
import type {
  Achievement,
  GamerInfo,
  PresenceMode,
  Rated,
  RatingOptions,
  StatKind,
  Totals,
} from './types.js';

type RawAchievement = Omit<Achievement, 'earnedAt'> & { earnedAt: number | null };

/** One sign-in. After it has ended, calls fail with SIGNED_OUT, and only `info` still answers. */
export class Gamer {
  readonly #native: Native;

  /** @internal */
  constructor(
    native: Native,
    /** Never reused within a session. */
    readonly id: number,
  ) {
    this.#native = native;
  }

  get info(): GamerInfo {
    return this.#native.read((c) => c._js_get_gamer(this.id)) as GamerInfo;
  }

  /** Awards and ratings in flight still complete. */
  signOut(): void {
    this.#native.call((c, client) => c._playlog_sign_out(client, this.id));
    this.#native.updateSoon();
  }

  /** May be called every frame. The stage, level and score modes show the value too. */
  setPresence(mode: PresenceMode, value = 0): void {
    const number = numberOf('the mode', presenceModes, mode);
    this.#native.call((c, client) =>
      c._playlog_set_presence(client, this.id, number, int32('the value', value)),
    );
  }

  /** Resolves once the award is durable, with whether it is new. A repeat costs next to nothing. */
  async award(key: string): Promise<boolean> {
    const native = this.#native;
    const { changed } = await native.begin((c, client, user) =>
      c._playlog_begin_award(client, this.id, native.text(key), native.done, user, 0),
    );
    return changed;
  }

  /** With a catalog: all of its achievements, in its order. Without: those earned, oldest first. */
  getAchievements(): Achievement[] {
    const list = this.#native.read((c) => c._js_get_achievements(this.id)) as RawAchievement[];
    return list.map((it) => ({
      ...it,
      earnedAt: it.earnedAt === null ? null : new Date(it.earnedAt),
    }));
  }

  getTotals(): Totals {
    return this.#native.read((c) => c._js_get_profile(this.id)) as Totals;
  }

  /**
   * May be called every frame: reports add up in memory, and are saved every three seconds, at a
   * threshold, and when the page is hidden. A fraction is rounded to nine decimals.
   */
  reportStat(name: string, kind: StatKind, value: number | bigint): void {
    const native = this.#native;
    const number = numberOf('the kind', statKinds, kind);
    native.call((c, client) =>
      typeof value === 'number' && !Number.isSafeInteger(value)
        ? c._playlog_report_real_stat(client, this.id, native.text(name), number, value)
        : c._playlog_report_stat(
            client,
            this.id,
            native.text(name),
            number,
            int64('the value', value),
          ),
    );
  }

  /** Reports to a stat that is the sum of all values divided by the sum of all weights. */
  reportAverage(name: string, value: number, weight: number): void {
    const native = this.#native;
    native.call((c, client) =>
      c._playlog_report_average(client, this.id, native.text(name), value, weight),
    );
  }

  /** The stat with all reports so far, saved or not. It is 0 if there has been none. */
  getStat(name: string): number {
    const native = this.#native;
    native.call((c, client) =>
      c._playlog_get_real_stat(client, this.id, native.text(name), native.out),
    );
    return new DataView(native.c.HEAPU8.buffer).getFloat64(native.out, true);
  }

  /** The same, exact to 64 bits. A fraction is rounded down. */
  getBigStat(name: string): bigint {
    const native = this.#native;
    native.call((c, client) => c._playlog_get_stat(client, this.id, native.text(name), native.out));
    return new DataView(native.c.HEAPU8.buffer).getBigInt64(native.out, true);
  }

  /** Submits a whole number to a board, and resolves once it is durable. */
  async rate(board: string, rating: number | bigint, options: RatingOptions = {}): Promise<Rated> {
    const native = this.#native;
    const mode = int32('the mode', options.mode ?? 0);
    const value = int64('the rating', rating);
    const columns = Object.entries(options.columns ?? {});
    const completion = await native.begin((c, _, user) =>
      c._js_begin_rate(
        this.id,
        native.text(board),
        mode,
        value,
        passColumns(native, columns),
        columns.length,
        user,
      ),
    );
    return { changed: completion.changed, rating: BigInt(completion.rating) };
  }

  /** For testing: takes away the gamer's awards, stats and ratings. The client is busy meanwhile. */
  resetProgress(): Promise<void> {
    return this.#native.block('playlog_reset_progress', () => [this.#native.client, this.id]);
  }
}
