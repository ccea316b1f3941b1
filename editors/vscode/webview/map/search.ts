import { element } from '../shared/dom';
import { countOf } from './cards';
import type { Scene } from './messages';

const plain = (words: string): string => words.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trim();

/** The box that finds scenes by their titles. */
export class Search {
  readonly field = element('input', { type: 'text', placeholder: 'Find a scene', ariaLabel: 'Find a scene', spellcheck: false });
  readonly count = element('span', { className: 'count', role: 'status' });
  matches: number[] = [];
  private match = 0;

  get current(): number | undefined {
    return this.matches[this.match];
  }

  /** `step` goes on to another match. With none, it is the best. */
  update(scenes: Scene[], step?: number): void {
    const wanted = plain(this.field.value);
    const titles = scenes.map((scene) => plain(scene.title));
    this.matches = [...titles.keys()].filter((scene) => wanted !== '' && titles[scene]?.includes(wanted));
    this.matches.sort((a, b) => Number(titles[b] === wanted) - Number(titles[a] === wanted));
    const found = this.matches.length;
    this.match = found === 0 || step === undefined ? 0 : (this.match + step + found) % found;
    const place = found > 0 ? `${String(this.match + 1)} of ${String(found)}` : 'No match';
    this.count.textContent = wanted ? place : countOf(scenes.length, 'scene');
  }
}
