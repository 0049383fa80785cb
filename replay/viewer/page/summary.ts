// What the page says of the whole bundle, and of the event at the playhead.
import type { Entry, Summary } from '../worker/replies.js';
import { type Child, dateAndTime, element, fill, link } from './dom.js';

const ENDINGS = {
  ended: ['', 'Closed normally'],
  running: ['', 'Saved while running'],
  crashed: ['bad', 'Ended without closing'],
  unknown: ['', 'Crashed, or saved while running'],
} as const;

const VERDICTS = {
  identical: ['good', 'Replay is identical'],
  differs: ['bad', 'Replay differs'],
  gap: ['bad', 'Replay stops at a gap'],
  failed: ['bad', 'Replay is not possible'],
} as const;

export function showSummary(root: Element, name: string, summary: Summary): void {
  const facts = [
    `session ${summary.session}`,
    summary.started,
    summary.gameVersion && `game ${summary.gameVersion}`,
    summary.libraryVersion && `playlog ${summary.libraryVersion}`,
  ];
  // The bundles of that version do not say whether their session was still running.
  const isUnknown = summary.ending === 'crashed' && summary.libraryVersion === '0.1.0';
  const badges = [ENDINGS[isUnknown ? 'unknown' : summary.ending], VERDICTS[summary.replay.kind]];
  fill(
    root,
    element('h1', '', name),
    element('span', 'facts', facts.filter(Boolean).join(' · ')),
    ...badges.map(([style, text]) => element('span', `badge ${style}`, text)),
  );
}

/** Says why a replay has stopped. */
export function explainVerdict(
  { replay, viewerVersion }: Summary,
  choose: (number: number) => void,
): Child[] {
  const place = link('this event', () => {
    choose(replay.entry);
  });
  const labelled = (label: string, text: string) =>
    element('p', '', label, element('code', '', text));
  switch (replay.kind) {
    case 'identical':
      return [];
    case 'failed':
      return [element('p', '', 'The replay stops at ', place, `: ${replay.message}.`)];
    case 'gap':
      return [
        element(
          'p',
          '',
          'Events before ',
          place,
          ' were never written, so the replay stops there.',
        ),
      ];
    case 'differs':
      return [
        element(
          'p',
          '',
          `playlog ${viewerVersion} decides `,
          place,
          ' otherwise, so the replay stops there.',
        ),
        labelled('Recorded: ', replay.recorded),
        labelled('Decided: ', replay.decided || 'nothing'),
      ];
  }
}

export function showEntry(root: Element, entry: Entry): void {
  const facts = [
    entry.position ? `position ${entry.position}` : 'only on the tape',
    entry.otherSession
      ? `in session ${entry.otherSession}`
      : `event ${entry.sequence} of the session`,
    `update ${entry.update}`,
    `${dateAndTime(entry.time).join(' ')} UTC`,
  ];
  fill(
    root,
    element(
      'h3',
      '',
      entry.type,
      entry.gamertag !== '' && element('bdi', 'gamertag', entry.gamertag),
      entry.refusal && element('b', 'bad', `refused: ${entry.refusal}`),
      element('small', '', facts.join(' · ')),
    ),
    element('code', '', entry.fields),
  );
}
