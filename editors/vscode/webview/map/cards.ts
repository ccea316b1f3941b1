import { element } from '../shared/dom';
import { inRuns, withInterval } from './figures';
import type { Scene } from './messages';

export function countOf(count: number, noun: string): string {
  return `${String(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function fillScene(card: HTMLElement, scene: Scene): void {
  const reached = scene.reachable ? scene.reached.figure : 'unreachable';
  const ends = scene.ends ? `ends here ${withInterval(scene.ends)}` : '';
  const odds = element('span', { className: 'odds' }, element('span', { className: 'reached' }, reached));
  // Where every run that comes also ends, the figure is not said twice.
  const ownEnd = scene.reachable && scene.ends?.figure !== reached ? scene.ends : undefined;
  if (scene.ends) {
    odds.append(element('span', { className: 'mark end' }, ownEnd ? `End ${ownEnd.figure}` : 'End'));
  }
  const title = element('span', { className: 'title', dir: 'auto' }, scene.title);
  const head = element('span', { className: 'head' }, title);
  if (scene.start) {
    (scene.ends ? head : odds).append(element('span', { className: 'mark start' }, 'Start'));
  }
  card.replaceChildren(head, odds);
  const arrival = scene.reachable ? `reached in ${inRuns(scene.reached)}` : reached;
  card.title = [scene.title, scene.start && 'start', arrival, ends].filter(Boolean).join(' · ');
  card.ariaLabel = card.title;
  card.style.setProperty('--chance', String(scene.reached.probability));
  card.classList.toggle('crowded', ownEnd !== undefined && (ownEnd.low ?? scene.reached.low) !== undefined);
  card.classList.toggle('first', scene.start);
  card.classList.toggle('ending', scene.ends !== undefined);
  card.classList.toggle('unreachable', !scene.reachable);
}

/** A box has no figure: the chance of reaching any of its scenes does not follow from theirs. */
export function fillBox(card: HTMLElement, title: string, scenes: Scene[]): void {
  const starts = scenes.some(({ start }) => start);
  const ends = scenes.some((scene) => scene.ends);
  const size = countOf(scenes.length, 'scene');
  const odds = element('span', { className: 'odds' }, element('span', { className: 'reached' }, size));
  if (starts) {
    odds.append(element('span', { className: 'mark start' }, 'Start'));
  }
  if (ends) {
    odds.append(element('span', { className: 'mark end' }, 'End'));
  }
  card.replaceChildren(element('span', { className: 'title', dir: 'auto' }, title), odds);
  card.title = card.ariaLabel = `Open ${title} · ${size}`;
  card.classList.toggle('first', starts);
  card.classList.toggle('ending', ends);
  card.classList.toggle('unreachable', !scenes.some(({ reachable }) => reachable));
}
