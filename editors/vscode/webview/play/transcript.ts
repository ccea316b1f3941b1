import { element } from '../shared/dom';
import { scriptLabelOf } from '../shared/names';
import type { PlayEvent, Share } from './messages';

const voiceCount = 6;
// More shares than this are too many to read in a row.
const mostSharesListed = 8;

/** Speakers take the colours in turn, and keep them for as long as the panel is open. */
const voices = new Map<string, number>();

function voiceOf(speaker: string): number {
  const voice = voices.get(speaker) ?? voices.size % voiceCount;
  voices.set(speaker, voice);
  return voice;
}

function span(className: string, ...children: (Node | string)[]): HTMLElement {
  return element('span', { className }, ...children);
}

function writing(className: string, text: string): HTMLElement {
  return element('span', { className, dir: 'auto' }, text);
}

function draw(odds: Share[], winner: number): (Node | string)[] {
  const won = odds[winner - 1];
  if (!won) {
    return ['nothing could be drawn'];
  }
  const bar = element('span', { className: 'bar', ariaHidden: 'true' });
  // A long list is drawn as what lies before the winner, the winner, and the rest.
  const total = (shares: Share[]): Share => ({
    ...won,
    probability: shares.reduce((sum, share) => sum + share.probability, 0),
  });
  const isShort = odds.length <= mostSharesListed;
  for (const share of isShort ? odds : [total(odds.slice(0, winner - 1)), won, total(odds.slice(winner))]) {
    if (share.probability > 0) {
      bar.appendChild(span(share === won ? 'won' : '')).style.flexGrow = String(share.probability * 100);
    }
  }
  const figures = (isShort ? odds : [won]).map((share) =>
    element(share === won ? 'b' : 'span', {}, share.open ? share.percent : 'closed'),
  );
  return [bar, span('figures', `option ${String(winner)} of ${String(odds.length)}`, ...figures)];
}

/** The margin's label, and what stands beside it. */
function parts({ kind, name = '', text = '', number = 0, odds = [] }: PlayEvent): [string, ...(Node | string)[]] {
  switch (kind) {
    case 'line':
      // The game shows a box with nothing in it, and waits for a click.
      return [name, text || element('span', { className: 'empty', role: 'img', ariaLabel: 'An empty line' })];
    case 'choice':
      return [name || 'you chose', writing('', text || `Option ${String(number)}`)];
    case 'draw':
      return ['draw', ...draw(odds, number)];
    case 'command':
      return ['', writing('code', name), ...(text ? [writing('effect', text)] : [])];
    case 'guess':
      return ['coin toss', writing('code', name), writing('effect', text)];
    case 'setting':
      return ['you set', writing('code', `${name} = ${text}`)];
    case 'back':
      return ['', 'Back to the menu before'];
    case 'ending':
      return ['The end', text];
    case 'warning':
      return ['warning', text];
    case 'stop':
      return ['stopped', text];
    case 'scene':
      return ['', text];
  }
}

/** A chosen option is often played as a line too, and its words need only be read once. */
export function withoutEchoes(events: PlayEvent[]): PlayEvent[] {
  const isEcho = (index: number): boolean => {
    const [before, event] = [events[index - 1], events[index]];
    return before?.kind === 'choice' && event?.kind === 'line' && !!event.text && event.text === before.text;
  };
  return events
    .map((event, index) => (isEcho(index + 1) ? { ...event, name: events[index + 1]?.name } : event))
    .filter((_, index) => !isEcho(index));
}

/** For each event, the name of its script if the run has just come there from another. */
export function scriptMarks(events: PlayEvent[]): (string | undefined)[] {
  let script: string | undefined;
  return events.map(({ uri }) => {
    const isNew = uri !== undefined && script !== undefined && uri !== script;
    script = uri ?? script;
    return isNew ? scriptLabelOf(uri) : undefined;
  });
}

export function transcriptRow(event: PlayEvent, before: PlayEvent | undefined, script?: string): HTMLElement {
  const [label, ...content] = parts(event);
  if (event.fixed) {
    content.push(element('span', { className: 'fixed', title: 'This was not left to chance, so that the run gets there.' }, 'fixed'));
  }
  const row = element(
    'li',
    { className: event.kind },
    ...(script ? [writing('script', script)] : []),
    writing('label', label),
    element('span', { className: 'content', dir: 'auto' }, ...content),
  );
  row.classList.toggle('undone', event.undone === true);
  if (event.name && (event.kind === 'line' || event.kind === 'choice')) {
    row.classList.add('voiced', `voice-${String(voiceOf(event.name))}`);
    row.classList.toggle('continued', event.kind === 'line' && before?.kind === 'line' && before.name === event.name);
  }
  return row;
}
