import { element } from '../shared/dom';
import { scriptLabel } from '../shared/names';
import { inRuns, withInterval } from './figures';
import { sceneSize, scriptsOf } from './messages';
import type { Band, Layout, Point, Route, RouteLayout, Scene, StoryMap } from './messages';

const pixels = (length: number): string => `${String(length)}px`;

function shape<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes = {}): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  return made;
}

function placed<Part extends HTMLElement>(part: Part, { x, y }: Point): Part {
  Object.assign(part.style, { left: pixels(x), top: pixels(y) });
  return part;
}

function drawRoute({ line, arrow, label, direct }: RouteLayout): { curve: SVGGElement; label: HTMLElement } {
  const curve = shape('g', { class: direct ? 'route direct' : 'route' });
  curve.append(shape('path', { class: 'line', d: line }), shape('path', { class: 'arrow', d: arrow }));
  return { curve, label: placed(element('span', { className: 'chance' }), label) };
}

function drawBand({ top, height }: Band, width: number): HTMLElement {
  const band = placed(element('div', { className: 'band' }), { x: 0, y: top });
  Object.assign(band.style, { width: pixels(width), height: pixels(height) });
  return band;
}

function fillScene(card: HTMLElement, scene: Scene): void {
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

/** The elements of one layout. They stay, and keep the focus, while words and figures change. */
export class Drawing {
  readonly cards: HTMLButtonElement[];
  private readonly lines: ReturnType<typeof drawRoute>[];
  private readonly bands: HTMLElement;
  private routes: Route[] = [];

  constructor(
    sheet: HTMLElement,
    readonly layout: Layout,
  ) {
    this.lines = layout.routes.map(drawRoute);
    this.bands = element('div', {}, ...layout.bands.map((band) => drawBand(band, layout.width)));
    this.cards = layout.scenes.map((centre, scene) => {
      const card = placed(element('button', { className: 'scene', type: 'button', value: String(scene) }), centre);
      Object.assign(card.style, { width: pixels(sceneSize.width), height: pixels(sceneSize.height) });
      return card;
    });
    const curves = shape('svg', { width: layout.width, height: layout.height, 'aria-hidden': true });
    curves.append(...this.lines.map(({ curve }) => curve));
    const labels = element('div', { ariaHidden: 'true' }, ...this.lines.map(({ label }) => label));
    sheet.replaceChildren(this.bands, curves, labels, ...this.cards);
  }

  fill(map: StoryMap): void {
    const { scenes, routes } = map;
    this.routes = routes;
    scriptsOf(map).forEach(({ script = '' }, band) => {
      const name = element('span', { className: 'script', dir: 'auto' }, scriptLabel(script));
      this.bands.children[band]?.replaceChildren(name);
    });
    const exits = scenes.map((): string[] => []);
    routes.forEach(({ from, to, taken, reachable }, route) => {
      const [source = '', target = ''] = [scenes[from]?.title, scenes[to]?.title];
      exits[from]?.push(`to ${target} ${taken.figure}`);
      const line = this.lines[route];
      if (line) {
        line.label.textContent = taken.figure;
        line.label.title = `${source} → ${target} · taken in ${inRuns(taken)}`;
        line.curve.style.setProperty('--chance', String(taken.probability));
        line.curve.classList.toggle('unreachable', !reachable);
        line.label.classList.toggle('unreachable', !reachable);
        line.label.classList.toggle('back', (this.layout.scenes[to]?.y ?? 0) < (this.layout.scenes[from]?.y ?? 0));
      }
    });
    scenes.forEach((scene, i) => {
      const card = this.cards[i];
      if (card) {
        fillScene(card, scene);
        const script = scene.script ? [`in ${scriptLabel(scene.script)}`] : [];
        card.ariaDescription = [...script, ...(exits[i] ?? [])].join(', ');
      }
    });
  }

  keepNamesInView(scale: number, hiddenLeft: number): void {
    this.bands.style.setProperty('--scale', String(scale));
    this.bands.style.setProperty('--hidden-left', pixels(hiddenLeft));
  }

  /** Lights the routes into and out of one scene, or none. */
  light(scene: number | undefined): void {
    this.routes.forEach(({ from, to }, route) => {
      const isLit = from === scene || to === scene;
      this.lines[route]?.curve.classList.toggle('lit', isLit);
      this.lines[route]?.label.classList.toggle('lit', isLit);
    });
  }
}
