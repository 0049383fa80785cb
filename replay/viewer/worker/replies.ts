// The JSON of describe.c.

export interface Summary {
  session: string;
  started: string;
  ending: 'ended' | 'running' | 'crashed';
  viewerVersion: string;
  gameVersion?: string;
  libraryVersion?: string;
  replay: {
    kind: 'identical' | 'differs' | 'gap' | 'failed';
    /** Where it stopped, unless it is identical. */
    entry: number;
    message: string;
    recorded: string;
    decided: string;
  };
}

export interface Entry {
  number: number;
  /** An event that never reached the log has none. */
  position?: string;
  sequence: string;
  update: string;
  /** Milliseconds since 1970. */
  time: number;
  otherSession?: string;
  type: string;
  gamertag: string;
  fields: string;
  refusal?: string;
}

export interface Achievement {
  key: string;
  name: string;
  progress: number;
  earned?: string;
}

export interface GamerState {
  gamertag: string;
  achievements: Achievement[];
  stats: { name: string; kind: string; value: string }[];
}

export interface Board {
  title: string;
  mode: number;
  total: number;
  rows: { rank: number; gamertag: string; rating: string }[];
}

export interface State {
  position: string;
  /** The bundle has no state this early, so this is its first. */
  isLater: boolean;
  hash: string;
  /** There are none where the replay has not run. */
  players?: { player: number; gamertag: string; presence: string }[];
  gamers: GamerState[];
  gamerCount: number;
  boards: Board[];
  boardCount: number;
}

export interface Reason {
  message: string;
  position?: string;
}
