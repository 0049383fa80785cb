import type * as enums from './enums.js';
import type { PlaylogError } from './error.js';
import type { Gamer } from './gamer.js';

export type AwardSource = keyof typeof enums.awardSources;
export type GuidePage = keyof typeof enums.guidePages;
export type Icon = keyof typeof enums.icons;
export type Outcome = keyof typeof enums.outcomes;
export type PresenceMode = keyof typeof enums.presenceModes;
export type StatKind = keyof typeof enums.statKinds;
export type ToastPosition = keyof typeof enums.toastPositions;

/** Players are numbered from 0. */
export type Player = 0 | 1 | 2 | 3;

export interface Options {
  /** Names the store, which all pages of one origin share. */
  appName: string;
  /**
   * The URL of the folder that holds `GamerServices/`, or the title's files by their paths, such as
   * `GamerServices/Achievements.json`. Without a title, any key is an achievement.
   */
  title?: string | URL | Readonly<Record<string, string | Uint8Array>>;
  /** For audits and bug reports. */
  gameVersion?: string;
  /** Such as "pt-BR". Default: the browser's. */
  language?: string;
  /** A browser cannot play online, so opening refuses any endpoint. */
  endpoint?: string;
  /** Whether the profiles that ask for it are signed in at the start. Default: true. */
  autoSignIn?: boolean;
  /** If the store is damaged or out of reach, play on in memory. `info.isSaving` is then false. */
  playOnUnsaved?: boolean;
  /** Where `wasm.wasm` is, if a bundler has not kept it beside the package's scripts. */
  wasmUrl?: string | URL;
}

export interface Info {
  /** playlog's. */
  version: string;
  /** The id by which the playlog tool knows this session. */
  session: string;
  hasCatalog: boolean;
  isSaving: boolean;
}

export interface Profile {
  gamertag: string;
  /** The gamertag, if there is none. */
  displayName: string;
}

export interface GamerInfo extends Profile {
  player: Player;
  isSignedIn: boolean;
  /** Such as "Level 3". */
  presenceText: string;
}

export interface Totals {
  gamerScore: number;
  totalAchievements: number;
}

/** Texts are in the client's language where the catalog has it. */
export interface Achievement {
  key: string;
  name: string;
  description: string;
  howToEarn: string;
  /** Its path within the title, or empty. */
  picture: string;
  score: number;
  /** False for a secret that the game should not show yet. */
  displayBeforeEarned: boolean;
  earned: boolean;
  earnedAt: Date | null;
  /** The stat that unlocks it, or empty if only the game does. */
  stat: string;
  threshold: number;
  statValue: number;
  /** From 0 to 1. */
  progress: number;
}

/** A value that goes with a rating. A time is in .NET ticks, of 100 ns since the year 1. */
export type Column =
  | { type: 'int32' | 'single' | 'double'; value: number }
  | { type: 'int64' | 'dateTime' | 'timeSpan'; value: bigint }
  | { type: 'string'; value: string }
  | { type: 'outcome'; value: Outcome }
  | { type: 'stream'; value: Uint8Array };

export interface RatingOptions {
  /** A board is named by its key and this. Default: 0. */
  mode?: number;
  /** They replace the row's, if the board takes the rating. */
  columns?: Readonly<Record<string, Column>>;
}

export interface Rated {
  /** Whether the board took the rating. */
  changed: boolean;
  /** What the board now holds for the gamer. */
  rating: bigint;
}

export interface Query {
  mode?: number;
  /** Counted from 0. */
  start?: number;
  /** Default: 10. */
  pageSize?: number;
  /** Those signed in are ranked among themselves, and a list of gamertags among everyone. */
  scope?: 'everyone' | 'signedIn' | readonly string[];
  /** Centres the page on this gamertag. */
  around?: string;
  /** On a board with seasons: 0 is the current one, 1 the last. */
  seasonsAgo?: number;
}

export interface Entry extends Profile {
  /** Counted from 1. */
  rank: number;
  rating: bigint;
  /** In the board's format, such as "1:23.120". */
  ratingText: string;
  columns: Record<string, Column>;
}

export interface Page {
  title: string;
  /** Rows in the scope. */
  total: number;
  start: number;
  entries: Entry[];
  /** Both are null on a board without seasons. */
  seasonStart: Date | null;
  seasonEnd: Date | null;
}

/** What a listener of each kind is told. */
export interface Notices {
  /** A new listener also hears of those who are signed in already. */
  signedIn: Gamer;
  signedOut: Gamer;
  /** An award is new and durable, whichever tab made it. `gamer` is null unless signed in here. */
  awarded: { gamer: Gamer | null; gamertag: string; key: string; source: AwardSource };
  /** Something could not be read or saved. The game may go on. */
  problem: PlaylogError;
  /** An earlier session ended abruptly. `saveSession` makes a bug report of it. */
  crashed: { session: string };
}

export interface MessageBox {
  title: string;
  text: string;
  buttons: readonly [string, string?, string?];
  /** The button that starts with the focus. */
  focus?: number;
  icon?: Icon;
  player?: Player;
}

export interface Keyboard {
  title?: string;
  description?: string;
  /** What the field starts with. */
  text?: string;
  /** The text is masked, and nothing of it is recorded. */
  isPassword?: boolean;
  /** The text is shown, but nothing of it is recorded. */
  isPrivate?: boolean;
  player?: Player;
}

export interface OverlayOptions {
  /**
   * A canvas of the Guide's own, which the page's CSS lays over the game and sizes. Default: a new
   * one that covers the window.
   */
  canvas?: HTMLCanvasElement;
  /** Whether Home and the pad's Guide button open the Guide. Default: true. */
  guideButton?: boolean;
  /** Default: true. */
  sounds?: boolean;
}
