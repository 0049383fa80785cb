// The state at the playhead: who is signed in, what they have, and the boards.
import type { Achievement, Board, GamerState, State } from '../worker/replies.js';
import { type Child, counted, element, fill, link } from './dom.js';

const SHORT_LIST = 5;
const FOLDED_LIST_MAX = 20;

/** The gamers whose lists stay unfolded while the playhead moves. */
const unfolded = new Set<string>();

export type Explain = (gamertag: string, key: string) => Promise<Node[]>;

function row(className: string, ...cells: Child[]): HTMLElement {
  return element('tr', className, ...cells.map((cell) => element('td', '', cell)));
}

function note(text: string): HTMLElement {
  return element('p', 'note', text);
}

function achievementRows(gamertag: string, it: Achievement, explain: Explain): HTMLElement[] {
  const reasons = element('td', 'reasons');
  reasons.colSpan = 4;
  const why = link('Why?', () => {
    if (reasons.hasChildNodes()) fill(reasons);
    else void explain(gamertag, it.key).then((nodes) => fill(reasons, ...nodes));
  });
  why.ariaLabel = `Why? ${it.key}`;
  const status =
    it.earned ?? (it.progress > 0 ? `${Math.floor(100 * it.progress)}%` : 'not earned');
  const name = element('bdi', '', it.name === it.key ? '' : it.name);
  return [
    row(it.earned ? 'earned' : 'unearned', element('code', '', it.key), name, status, why),
    element('tr', '', reasons),
  ];
}

/** A longer list shows only what has been earned or begun, until it is unfolded. */
function achievementTable({ gamertag, achievements }: GamerState, explain: Explain): Child[] {
  const table = element('table', 'achievements');
  const toggle = link('', () => {
    if (!unfolded.delete(gamertag)) unfolded.add(gamertag);
    show();
  });
  const isShort = achievements.length <= SHORT_LIST;
  const show = () => {
    const showsAll = isShort || unfolded.has(gamertag);
    const begun = achievements.filter((it) => showsAll || it.progress > 0);
    const shown = showsAll ? begun : begun.slice(0, FOLDED_LIST_MAX);
    fill(table, ...shown.flatMap((it) => achievementRows(gamertag, it, explain)));
    fill(
      toggle,
      showsAll ? 'Show fewer' : `Show all ${counted(achievements.length, 'achievement')}`,
    );
  };
  show();
  return [table, !isShort && toggle];
}

function gamerSection(gamer: GamerState, state: State, explain: Explain): HTMLElement {
  const seat = state.players?.find(({ gamertag }) => gamertag === gamer.gamertag);
  const earned = gamer.achievements.filter((it) => it.earned).length;
  const facts = [
    seat ? `player ${seat.player + 1}` : state.players && 'not signed in',
    seat?.presence,
    `${counted(earned, 'achievement')} earned`,
  ];
  return element(
    'section',
    'gamer',
    element(
      'h3',
      '',
      element('bdi', '', gamer.gamertag),
      element('small', '', facts.filter(Boolean).join(' · ')),
    ),
    element(
      'table',
      'stats',
      ...gamer.stats.map(({ name, kind, value }) =>
        row('', element('code', '', name), kind, value),
      ),
    ),
    ...achievementTable(gamer, explain),
  );
}

function boardSection({ title, mode, total, rows }: Board, state: State): HTMLElement {
  const takesPart = (name: string) => state.gamers.some(({ gamertag }) => gamertag === name);
  return element(
    'section',
    'board',
    element(
      'h3',
      '',
      element('bdi', '', title),
      element('small', '', mode !== 0 && `mode ${mode} · `, counted(total, 'row')),
    ),
    element(
      'table',
      '',
      ...rows.map((it) =>
        row(
          takesPart(it.gamertag) ? 'own' : '',
          String(it.rank),
          element('bdi', '', it.gamertag),
          it.rating,
        ),
      ),
    ),
  );
}

export function showState(root: Element, state: State, explain: Explain): void {
  const otherGamers = state.gamerCount - state.gamers.length;
  const otherBoards = state.boardCount - state.boards.length;
  fill(
    root,
    state.isLater && note('This event is older than any state in the bundle. This is the first.'),
    ...state.gamers.map((gamer) => gamerSection(gamer, state, explain)),
    otherGamers > 0 && note(`The playlog tool shows ${counted(otherGamers, 'more gamer')}.`),
    ...state.boards.map((board) => boardSection(board, state)),
    otherBoards > 0 && note(`The playlog tool shows ${counted(otherBoards, 'more board')}.`),
    element(
      'p',
      'note',
      `State hash at position ${state.position}: `,
      element('code', 'hash', state.hash),
    ),
  );
}
