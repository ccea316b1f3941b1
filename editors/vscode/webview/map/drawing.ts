import { element } from '../shared/dom';
import { scriptLabel } from '../shared/names';
import { countOf, fillBox, fillScene } from './cards';
import { inRuns } from './figures';
import { cardHeight } from './messages';
import type { Band, Chart, Layout, Link, Point, RouteLayout, StoryMap } from './messages';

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

function drawRoute({ line, arrow, label, direct }: RouteLayout, link: number): { curve: SVGGElement; label: HTMLElement } {
  const curve = shape('g', { class: direct ? 'route direct' : 'route' });
  curve.append(shape('path', { class: 'line', d: line }), shape('path', { class: 'arrow', d: arrow }));
  return { curve, label: placed(element('button', { className: 'chance', tabIndex: -1, value: String(link) }), label) };
}

function drawBand({ top, height }: Band, width: number): HTMLElement {
  const band = placed(element('div', { className: 'band' }), { x: 0, y: top });
  Object.assign(band.style, { width: pixels(width), height: pixels(height) });
  return band;
}

/** The elements of one layout. They stay, and keep the focus, while words and figures change. */
export class Drawing {
  map: StoryMap = { scenes: [], routes: [], notes: [] };
  chart: Chart = { cards: [], links: [], groups: [], isUnfolded: false };

  private readonly cards: HTMLButtonElement[];
  private readonly lines: ReturnType<typeof drawRoute>[];
  private readonly bands: HTMLElement;
  private cardsOfScenes: number[] = [];

  constructor(
    sheet: HTMLElement,
    readonly layout: Layout,
  ) {
    this.lines = layout.routes.map(drawRoute);
    this.bands = element('div', {}, ...layout.bands.map((band) => drawBand(band, layout.width)));
    this.cards = layout.cards.map((spot, number) => {
      const card = placed(element('button', { className: 'card', type: 'button', value: String(number) }), spot);
      Object.assign(card.style, { width: pixels(spot.width), height: pixels(cardHeight) });
      return card;
    });
    const curves = shape('svg', { width: layout.width, height: layout.height, 'aria-hidden': true });
    curves.append(...this.lines.map(({ curve }) => curve));
    const labels = element('div', { ariaHidden: 'true' }, ...this.lines.map(({ label }) => label));
    sheet.replaceChildren(this.bands, curves, labels, ...this.cards);
  }

  fill(map: StoryMap, chart: Chart): void {
    this.map = map;
    this.chart = chart;
    this.cardsOfScenes = chart.cards.flatMap(({ count }, card) => Array<number>(count).fill(card));
    this.layout.bands.forEach(({ group }, band) => {
      const title = chart.groups[group]?.title ?? '';
      const name = chart.isUnfolded
        ? element('button', { className: 'script fold', value: String(group), title: `Fold ${title}` })
        : element('span', { className: 'script' });
      this.bands.children[band]?.replaceChildren(Object.assign(name, { dir: 'auto', textContent: title }));
    });
    const exits = chart.cards.map((): string[] => []);
    chart.links.forEach((link, number) => {
      exits[link.from]?.push(`to ${this.titleOf(link.to)} ${this.fillLine(link, number)}`);
    });
    chart.cards.forEach(({ first, count, box }, number) => {
      const [card, scene] = [this.cards[number], map.scenes[first]];
      if (card && scene) {
        card.classList.add(box ? 'box' : 'scene');
        if (box) {
          fillBox(card, this.titleOf(number), map.scenes.slice(first, first + count));
        } else {
          fillScene(card, scene);
        }
        const script = scene.script && !box ? [`in ${scriptLabel(scene.script)}`] : [];
        card.ariaDescription = [...script, ...(exits[number] ?? [])].join(', ');
      }
    });
  }

  /** The scene's own card, or the box that it is in, or -1. */
  cardOf(scene: number): number {
    return this.cardsOfScenes[scene] ?? -1;
  }

  isFolded(scene: number): boolean {
    return this.chart.cards[this.cardOf(scene)]?.box === true;
  }

  placeOf(scene: number): Point | undefined {
    return this.layout.cards[this.cardOf(scene)];
  }

  elementOf(scene: number): HTMLElement | undefined {
    return this.cards[this.cardOf(scene)];
  }

  /** The card, the link or the group that an event is about, or -1. */
  numberAt(target: EventTarget | null, kind: '.card' | '.chance' | '.fold'): number {
    return Number((target instanceof Element ? target.closest<HTMLButtonElement>(kind)?.value : undefined) ?? -1);
  }

  mark(className: string, scenes: number[]): void {
    const marked = new Set(scenes.map((scene) => this.cardOf(scene)));
    this.cards.forEach((card, number) => card.classList.toggle(className, marked.has(number)));
  }

  keepNamesInView(hiddenLeft: number): void {
    this.bands.style.setProperty('--hidden-left', pixels(hiddenLeft));
  }

  /** Lights the routes into and out of one card, or with -1 none. */
  light(card: number): void {
    this.chart.links.forEach(({ from, to }, link) => {
      const isLit = from === card || to === card;
      this.lines[link]?.curve.classList.toggle('lit', isLit);
      this.lines[link]?.label.classList.toggle('lit', isLit);
    });
  }

  private titleOf(card: number): string {
    const { box, group = -1, first = -1 } = this.chart.cards[card] ?? {};
    return (box ? this.chart.groups[group] : this.map.scenes[first])?.title ?? '';
  }

  /** Returns its label. The chances of several routes do not add up, since a run may take more than one. */
  private fillLine(link: Link, number: number): string {
    const routes = link.routes.flatMap((route) => this.map.routes[route] ?? []);
    const only = routes.length === 1 ? routes[0] : undefined;
    const words = only?.taken.figure ?? countOf(routes.length, 'route');
    const line = this.lines[number];
    if (line) {
      const isUnreachable = !routes.some(({ reachable }) => reachable);
      line.label.textContent = words;
      line.label.title = `${this.titleOf(link.from)} → ${this.titleOf(link.to)} · ${only ? `taken in ${inRuns(only.taken)}` : words}`;
      line.curve.style.setProperty('--chance', String(Math.max(...routes.map(({ taken }) => taken.probability))));
      line.curve.classList.toggle('unreachable', isUnreachable);
      line.label.classList.toggle('unreachable', isUnreachable);
      line.label.classList.toggle('back', (this.layout.cards[link.to]?.y ?? 0) < (this.layout.cards[link.from]?.y ?? 0));
    }
    return words;
  }
}
