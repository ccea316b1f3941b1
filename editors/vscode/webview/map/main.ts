import { element } from '../shared/dom';
import { isDoubleClickOn, keepTabInside } from '../shared/focus';
import { connect } from '../shared/host';
import { Drawing } from './drawing';
import './map.css';
import type { FromPage, Point, ToPage } from './messages';
import { RouteList } from './routeList';
import { Search } from './search';
import { Viewport } from './viewport';

const sheet = element('div', { className: 'sheet' });
const frame = element('main', { tabIndex: 0, ariaLabel: 'Story map. Arrow keys pan, and Tab visits the scenes.' }, sheet);
const status = element('p', { className: 'status', role: 'status' }, 'Working out the odds…');
const notes = element('footer');
const search = new Search();
const routes = new RouteList(follow);
const viewport = new Viewport(frame, sheet, (hiddenLeft) => {
  drawing.keepNamesInView(hiddenLeft);
});

let drawing = new Drawing(sheet, { width: 0, height: 0, cards: [], routes: [], bands: [] });
let shape = '';
/** The scene whose routes are listed, or -1. */
let chosen = -1;
/** What to do once the boxes have been opened or folded. */
let afterFolding: (() => void) | undefined;

const send = connect<ToPage, FromPage>((message) => {
  if (message.type === 'map') {
    show(message);
  } else {
    status.textContent = message.text;
  }
});

function openView(): void {
  viewport.isMoved = false;
  const start = drawing.placeOf(drawing.map.scenes.findIndex((scene) => scene.start));
  // Boxes are there to be seen all at once.
  if (drawing.chart.cards.every(({ box }) => box)) {
    viewport.fit();
  } else {
    viewport.open(start ?? { x: 0, y: 0 });
  }
}

function fitView(): void {
  viewport.isMoved = true;
  viewport.fit();
}

const identities = ({ map }: Drawing): string[] => map.scenes.map(({ uri, anchor }) => `${uri}#${anchor}`);

/** Where the view's centre goes so that the nearest scene which is still there stays put. */
function centreAfter(old: Drawing, successors: number[]): Point {
  const { centre } = viewport;
  let nearest = { distance: Infinity, centre: { x: drawing.layout.width / 2, y: drawing.layout.height / 2 } };
  successors.forEach((successor, scene) => {
    const [before, after] = [old.placeOf(scene), drawing.placeOf(successor)];
    if (before && after) {
      const [x, y] = [centre.x - before.x, centre.y - before.y];
      if (Math.hypot(x, y) < nearest.distance) {
        nearest = { distance: Math.hypot(x, y), centre: { x: after.x + x, y: after.y + y } };
      }
    }
  });
  return nearest.centre;
}

function show(news: Extract<ToPage, { type: 'map' }>): void {
  const { map, chart, layout } = news;
  notes.replaceChildren(...map.notes.map((note) => element('p', {}, note)));
  status.textContent = map.scenes.length === 0 ? 'No scenes yet. A heading starts one.' : '';
  const [old, before] = [drawing, identities(drawing)];
  const hadFocus = document.hasFocus() && sheet.contains(document.activeElement);
  if (news.shape !== shape) {
    shape = news.shape;
    drawing = new Drawing(sheet, layout);
  }
  drawing.fill(map, chart);
  if (drawing !== old) {
    const numbers = new Map(identities(drawing).map((identity, scene) => [identity, scene]));
    const successors = before.map((identity) => numbers.get(identity) ?? -1);
    const centre = centreAfter(old, successors);
    chosen = successors[chosen] ?? -1;
    viewport.resize(layout);
    viewport.centreOn(centre);
    if (hadFocus) {
      frame.focus();
    }
  }
  if (!viewport.isMoved) {
    openView();
  }
  openAll.hidden = !chart.cards.some(({ box }) => box);
  search.update(map.scenes, 0);
  choose(chosen);
  if (drawing !== old) {
    afterFolding?.();
    afterFolding = undefined;
  }
}

function mark(): void {
  drawing.mark('found', search.matches);
  drawing.mark('current', [search.current ?? chosen]);
  drawing.light(drawing.cardOf(search.current ?? chosen));
}

function choose(scene: number): void {
  chosen = scene;
  routes.show(drawing.map, scene);
  mark();
}

function showSource(scene: number, toEdit: boolean): void {
  const { uri, range } = drawing.map.scenes[scene] ?? {};
  if (uri && range) {
    send({ type: 'reveal', place: { uri, range }, toEdit });
  }
}

function visit(scene: number | undefined): void {
  const place = drawing.placeOf(scene ?? -1);
  if (place) {
    viewport.visit(place);
  }
}

function refold(message: FromPage, then: () => void): void {
  afterFolding = then;
  send(message);
}

/** Opens the boxes around a scene, if any, and brings it to the middle. */
function goTo(scene: number, then?: () => void): void {
  const arrive = (): void => {
    visit(scene);
    choose(scene);
    then?.();
  };
  if (drawing.isFolded(scene)) {
    refold({ type: 'uncover', scene }, arrive);
  } else {
    arrive();
  }
}

function follow(scene: number): void {
  goTo(scene);
  showSource(scene, false);
}

function openBox(group: number, first: number): void {
  refold({ type: 'open', key: drawing.chart.groups[group]?.key ?? '' }, () => {
    viewport.isMoved = true;
    viewport.open(drawing.placeOf(first) ?? viewport.centre);
    drawing.elementOf(first)?.focus({ preventScroll: true });
  });
}

function tool(label: string, title: string, act: () => void): HTMLButtonElement {
  return element('button', { type: 'button', title, ariaLabel: title, onclick: act }, label);
}

const zoomOut = tool('−', 'Zoom out (-)', () => {
  viewport.zoom(1 / 1.4);
});
const zoomIn = tool('+', 'Zoom in (+)', () => {
  viewport.zoom(1.4);
});
const fit = tool('Fit', 'Fit the whole story (0)', () => {
  fitView();
  if (drawing.chart.isUnfolded) {
    refold({ type: 'fold' }, fitView);
  }
});
const home = tool('Start', 'Back to the start (Home)', openView);
const openAll = tool('Open all', 'Open every box', () => {
  refold({ type: 'uncover' }, openView);
});
openAll.hidden = true;
const shortcuts: Partial<Record<string, HTMLElement>> = { '-': zoomOut, '+': zoomIn, '=': zoomIn, '0': fit, Home: home };

document.addEventListener('keydown', (event) => {
  const isChord = event.ctrlKey || event.metaKey;
  if (isChord ? event.key === 'f' : event.key === '/' && event.target !== search.field) {
    event.preventDefault();
    search.field.focus();
    search.field.select();
  } else if (!isChord && !event.altKey && event.target !== search.field) {
    if (event.key.toLowerCase() === 'r') {
      routes.focus();
    }
    shortcuts[event.key]?.click();
  }
});

function find(step?: number): void {
  search.update(drawing.map.scenes, step);
  mark();
  visit(search.current);
}

search.field.addEventListener('input', () => {
  find();
});
search.field.addEventListener('keydown', ({ isComposing, key, shiftKey }) => {
  const { current = -1 } = search;
  if (key === 'Enter' && !isComposing) {
    if (drawing.isFolded(current)) {
      goTo(current);
    } else {
      find(shiftKey ? -1 : 1);
    }
  } else if (key === 'Escape' && !isComposing) {
    search.field.value = '';
    find();
    frame.focus();
    goTo(current, () => drawing.elementOf(current)?.focus());
  }
});
sheet.addEventListener('click', (click) => {
  const card = drawing.chart.cards[drawing.numberAt(click.target, '.card')];
  const link = drawing.chart.links[drawing.numberAt(click.target, '.chance')];
  const band = drawing.chart.groups[drawing.numberAt(click.target, '.fold')];
  if (click.detail > 1) {
    const part = card && !card.box && drawing.elementOf(card.first);
    if (part && isDoubleClickOn(part, click)) {
      showSource(card.first, true);
    }
  } else if (card?.box) {
    openBox(card.group, card.first);
  } else if (card) {
    choose(card.first);
    showSource(card.first, false);
  } else if (link) {
    const { from = -1, to = -1 } = drawing.map.routes[link.routes[0] ?? -1] ?? {};
    follow(to === chosen ? from : to);
  } else if (band) {
    send({ type: 'fold', key: band.key });
  }
});
sheet.addEventListener('focusin', ({ target }) => {
  const card = drawing.numberAt(target, '.card');
  drawing.light(card);
  // A scene that the mouse is pressing must not move away from under it.
  if (target instanceof Element && target.matches(':focus-visible') && !viewport.shows(target)) {
    visit(drawing.chart.cards[card]?.first);
  }
});
frame.addEventListener('pointerover', ({ target }) => {
  const card = drawing.numberAt(target, '.card');
  drawing.light(card < 0 ? drawing.cardOf(search.current ?? chosen) : card);
});
new ResizeObserver(() => {
  if (!viewport.isMoved) {
    openView();
  }
}).observe(frame);

const header = element('header', {}, search.field, search.count, zoomOut, zoomIn, fit, home, openAll);
document.body.append(header, status, frame, routes.root, notes);
keepTabInside();
frame.focus();
