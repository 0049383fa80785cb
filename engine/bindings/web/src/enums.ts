// The enumerations of the C headers, as far as a browser can use them. A test compares the two.

/** playlog_award_source */
export const awardSources = {
  game: 0,
  rule: 1,
  import: 2,
  operator: 3,
} as const;

/** playlog_column_type */
export const columnTypes = {
  int32: 0,
  int64: 1,
  single: 2,
  double: 3,
  string: 4,
  dateTime: 5,
  timeSpan: 6,
  outcome: 7,
  stream: 8,
} as const;

/** playlog_device */
export const devices = {
  keyboard: 0,
  mouse: 1,
  pad: 2,
  touch: 3,
} as const;

/** playlog_guide_page */
export const guidePages = {
  home: 0,
  achievements: 1,
  leaderboards: 2,
  gameContent: 3,
  settings: 4,
} as const;

/** playlog_guide_switch */
export const guideSwitches = {
  noGuideButton: 1,
  noSounds: 2,
  reducedMotion: 4,
  noReportPrompt: 8,
} as const;

/** playlog_icon */
export const icons = {
  none: 0,
  error: 1,
  warning: 2,
  alert: 3,
} as const;

/** playlog_input_kind */
export const inputKinds = {
  press: 0,
  release: 1,
  text: 2,
  move: 3,
  scroll: 4,
  composition: 5,
} as const;

/** playlog_key */
export const keys = {
  keyOther: 0,
  keyUp: 1,
  keyDown: 2,
  keyLeft: 3,
  keyRight: 4,
  keyEnter: 5,
  keyEscape: 6,
  keySpace: 7,
  keyTab: 8,
  keyBackspace: 9,
  keyDelete: 10,
  keyHome: 11,
  keyEnd: 12,
  keyPageUp: 13,
  keyPageDown: 14,
  keyV: 15,
  padUp: 20,
  padDown: 21,
  padLeft: 22,
  padRight: 23,
  padA: 24,
  padB: 25,
  padX: 26,
  padY: 27,
  padLeftShoulder: 28,
  padRightShoulder: 29,
  padLeftTrigger: 30,
  padRightTrigger: 31,
  padStart: 32,
  padBack: 33,
  padGuide: 34,
  padLeftStick: 35,
  pointerPrimary: 40,
  pointerSecondary: 41,
} as const;

/** playlog_notice_kind */
export const noticeKinds = {
  signedIn: 0,
  signedOut: 1,
  awarded: 2,
  problem: 3,
  crashed: 18,
} as const;

/** playlog_open_flag */
export const openFlags = {
  noAutoSignIn: 1,
  recordedTitle: 2,
  playOnUnsaved: 8,
} as const;

/** playlog_outcome */
export const outcomes = {
  none: 0,
  win: 1,
  loss: 2,
  tie: 3,
} as const;

/** playlog_presence_mode */
export const presenceModes = {
  none: 0,
  singlePlayer: 1,
  multiplayer: 2,
  localCoOp: 3,
  localVersus: 4,
  onlineCoOp: 5,
  onlineVersus: 6,
  versusComputer: 7,
  stage: 8,
  level: 9,
  coOpStage: 10,
  coOpLevel: 11,
  arcadeMode: 12,
  campaignMode: 13,
  challengeMode: 14,
  explorationMode: 15,
  practiceMode: 16,
  puzzleMode: 17,
  scenarioMode: 18,
  storyMode: 19,
  survivalMode: 20,
  tutorialMode: 21,
  difficultyEasy: 22,
  difficultyMedium: 23,
  difficultyHard: 24,
  difficultyExtreme: 25,
  score: 26,
  versusScore: 27,
  winning: 28,
  losing: 29,
  scoreIsTied: 30,
  outnumbered: 31,
  onARoll: 32,
  inCombat: 33,
  battlingBoss: 34,
  timeAttack: 35,
  tryingForRecord: 36,
  freePlay: 37,
  wastingTime: 38,
  stuckOnAHardBit: 39,
  nearlyFinished: 40,
  lookingForGames: 41,
  waitingForPlayers: 42,
  waitingInLobby: 43,
  settingUpMatch: 44,
  playingWithFriends: 45,
  atMenu: 46,
  startingGame: 47,
  paused: 48,
  gameOver: 49,
  wonTheGame: 50,
  configuringSettings: 51,
  customizingPlayer: 52,
  editingLevel: 53,
  inGameStore: 54,
  watchingCutscene: 55,
  watchingCredits: 56,
  playingMinigame: 57,
  foundSecret: 58,
  cornflowerBlue: 59,
} as const;

/** playlog_scope */
export const scopes = {
  everyone: 0,
  signedIn: 1,
  list: 2,
} as const;

/** playlog_stat_kind */
export const statKinds = {
  sum: 0,
  max: 1,
  min: 2,
  latest: 3,
  average: 4,
} as const;

/** playlog_toast_position */
export const toastPositions = {
  topLeft: 0,
  topCenter: 1,
  topRight: 2,
  centerLeft: 3,
  center: 4,
  centerRight: 5,
  bottomLeft: 6,
  bottomCenter: 7,
  bottomRight: 8,
} as const;

/** The names of playlog_result. */
export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'OUT_OF_RANGE'
  | 'INVALID_OPERATION'
  | 'NOT_FOUND'
  | 'LIMIT_EXCEEDED'
  | 'QUEUE_FULL'
  | 'NO_MEMORY'
  | 'INVALID_GAMERTAG'
  | 'SIGNED_OUT'
  | 'ALREADY_SIGNED_IN'
  | 'PLAYER_TAKEN'
  | 'UNKNOWN_ACHIEVEMENT'
  | 'OVERFLOW'
  | 'NO_PRIVILEGE'
  | 'NOT_AVAILABLE'
  | 'NOT_SUPPORTED'
  | 'GUIDE_VISIBLE'
  | 'STORAGE'
  | 'DAMAGED'
  | 'NEWER_FORMAT'
  | 'INVALID_TITLE'
  | 'MALFORMED_MESSAGE'
  | 'CONFIGURATION_NOT_FOUND'
  | 'INVALID_CONFIGURATION'
  | 'SECURE_TRANSPORT_REQUIRED'
  | 'SERVICE_TRANSPORT_UNAVAILABLE'
  | 'BROWSER_SERVICE_TRANSPORT_UNAVAILABLE';
