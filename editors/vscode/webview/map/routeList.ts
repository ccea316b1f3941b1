import { element } from '../shared/dom';
import { scriptLabel } from '../shared/names';
import { inRuns } from './figures';
import type { Route, StoryMap } from './messages';

/** The routes of the chosen scene, as buttons that lead to their far ends. */
export class RouteList {
  readonly root = element('nav', { ariaLabel: 'Routes' });

  constructor(private readonly follow: (scene: number) => void) {}

  show(map: StoryMap, scene: number): void {
    const hadFocus = document.hasFocus() && this.root.contains(document.activeElement);
    const buttons = (near: 'from' | 'to', far: 'from' | 'to'): HTMLElement[] =>
      map.routes.filter((route) => route[near] === scene).map((route) => this.button(map, route, route[far]));
    const row = (label: string, parts: HTMLElement[]): HTMLElement =>
      element('div', { role: 'group', ariaLabel: label, hidden: parts.length === 0 }, element('span', {}, label), ...parts);
    const hint = 'Click a scene to see its source and its routes. Double-click to edit it.';
    this.root.replaceChildren(
      ...(map.scenes[scene] ? [row('To', buttons('from', 'to')), row('From', buttons('to', 'from'))] : [element('p', {}, hint)]),
    );
    if (hadFocus) {
      this.focus();
    }
  }

  focus(): void {
    this.root.querySelector('button')?.focus();
  }

  private button({ scenes }: StoryMap, { taken }: Route, far: number): HTMLElement {
    const { title = '', script } = scenes[far] ?? {};
    const onclick = (): void => {
      this.follow(far);
    };
    const tip = [title, script && `in ${scriptLabel(script)}`, `taken in ${inRuns(taken)}`].filter(Boolean).join(' · ');
    return element('button', { title: tip, onclick }, element('bdi', {}, title), ' ', element('small', {}, taken.figure));
  }
}
