import { element } from '../shared/dom';
import { connect } from '../shared/host';
import { Drawing } from './drawing';
import './map.css';
import type { Layout, Point, Scene, StoryMap, ToPage } from './messages';
import { Viewport } from './viewport';

const sheet = element('div', { className: 'sheet' });
const frame = element('main', { tabIndex: 0, ariaLabel: 'Story map. Arrow keys pan, and Tab visits the scenes.' }, sheet);
const search = element('input', { type: 'text', placeholder: 'Find a scene', ariaLabel: 'Find a scene', spellcheck: false });
const count = element('span', { className: 'count', role: 'status' });
const status = element('p', { className: 'status', role: 'status' }, 'Working out the odds…');
const notes = element('footer');
const viewport = new Viewport(frame, sheet, (scale, hiddenLeft) => {
  drawing.keepNamesInView(scale, hiddenLeft);
});

let scenes: Scene[] = [];
let drawing = new Drawing(sheet, { width: 0, height: 0, scenes: [], routes: [], bands: [] });
let shape = '';
let matches: number[] = [];
let match = 0;

const send = connect<ToPage>((message) => {
  if (message.type === 'map') {
    show(message.map, message.shape === shape ? undefined : message.layout);
    shape = message.shape;
  } else {
    status.textContent = message.text;
  }
});

function sceneAt(target: EventTarget | null): number | undefined {
  const card = target instanceof Element ? target.closest<HTMLButtonElement>('.scene') : null;
  return card ? Number(card.value) : undefined;
}

function openView(): void {
  viewport.isMoved = false;
  viewport.open(drawing.layout.scenes[scenes.findIndex((scene) => scene.start)] ?? { x: 0, y: 0 });
}

const identity = ({ uri, anchor }: Scene): string => `${uri}#${anchor}`;

/** Where the view's centre goes so that the nearest scene which is still there stays put. */
function centreIn(map: StoryMap, layout: Layout): Point {
  const places = new Map(map.scenes.map((scene, i) => [identity(scene), layout.scenes[i]]));
  const { centre } = viewport;
  let nearest = { distance: Infinity, centre: { x: layout.width / 2, y: layout.height / 2 } };
  scenes.forEach((scene, i) => {
    const [before, after] = [drawing.layout.scenes[i], places.get(identity(scene))];
    if (before && after) {
      const [x, y] = [centre.x - before.x, centre.y - before.y];
      if (Math.hypot(x, y) < nearest.distance) {
        nearest = { distance: Math.hypot(x, y), centre: { x: after.x + x, y: after.y + y } };
      }
    }
  });
  return nearest.centre;
}

function show(map: StoryMap, layout: Layout | undefined): void {
  notes.replaceChildren(...map.notes.map((note) => element('p', {}, note)));
  status.textContent = map.scenes.length === 0 ? 'No scenes yet. A heading starts one.' : '';
  if (layout) {
    const centre = centreIn(map, layout);
    const hadFocus = document.hasFocus() && sheet.contains(document.activeElement);
    drawing = new Drawing(sheet, layout);
    viewport.resize(layout);
    viewport.centreOn(centre);
    if (hadFocus) {
      frame.focus();
    }
  }
  scenes = map.scenes;
  drawing.fill(map);
  if (!viewport.isMoved) {
    openView();
  }
  markMatches();
}

const folded = (words: string): string => words.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trim();

function markMatches(): void {
  const wanted = folded(search.value);
  const titles = scenes.map((scene) => folded(scene.title));
  matches = [...titles.keys()].filter((scene) => wanted !== '' && titles[scene]?.includes(wanted));
  matches.sort((a, b) => Number(titles[b] === wanted) - Number(titles[a] === wanted));
  match = matches.length === 0 ? 0 : (match + matches.length) % matches.length;
  const found = new Set(matches);
  drawing.cards.forEach((card, scene) => {
    card.classList.toggle('found', found.has(scene));
    card.classList.toggle('current', scene === matches[match]);
  });
  const all = `${String(scenes.length)} ${scenes.length === 1 ? 'scene' : 'scenes'}`;
  count.textContent = !wanted ? all : found.size > 0 ? `${String(match + 1)} of ${String(found.size)}` : 'No match';
}

function visit(scene: number | undefined): void {
  const place = drawing.layout.scenes[scene ?? -1];
  if (place) {
    viewport.visit(place);
  }
  drawing.light(scene);
}

function goToMatch(wanted: number): void {
  match = wanted;
  markMatches();
  visit(matches[match]);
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
  viewport.isMoved = true;
  viewport.fit();
});
const home = tool('Start', 'Back to the start (Home)', openView);
const shortcuts: Partial<Record<string, HTMLElement>> = { '-': zoomOut, '+': zoomIn, '=': zoomIn, '0': fit, Home: home };

document.addEventListener('keydown', (event) => {
  const isChord = event.ctrlKey || event.metaKey;
  if (isChord ? event.key === 'f' : event.key === '/' && event.target !== search) {
    event.preventDefault();
    search.focus();
    search.select();
  } else if (!isChord && !event.altKey && event.target !== search) {
    shortcuts[event.key]?.click();
  }
});
search.addEventListener('input', () => {
  goToMatch(0);
});
search.addEventListener('keydown', (event) => {
  if (event.isComposing) {
    return;
  }
  if (event.key === 'Enter') {
    goToMatch(match + (event.shiftKey ? -1 : 1));
  } else if (event.key === 'Escape') {
    (drawing.cards[matches[match] ?? -1] ?? frame).focus();
    search.value = '';
    markMatches();
  }
});
sheet.addEventListener('click', ({ target }) => {
  const scene = scenes[sceneAt(target) ?? -1];
  if (scene) {
    send({ type: 'reveal', place: { uri: scene.uri, range: scene.range } });
  }
});
sheet.addEventListener('focusin', ({ target }) => {
  drawing.light(sceneAt(target));
  // A scene that the mouse is pressing must not move away from under it.
  if (target instanceof Element && target.matches(':focus-visible') && !viewport.shows(target)) {
    visit(sceneAt(target));
  }
});
frame.addEventListener('pointerover', ({ target }) => {
  drawing.light(sceneAt(target) ?? matches[match]);
});
new ResizeObserver(() => {
  if (!viewport.isMoved) {
    openView();
  }
}).observe(frame);

document.body.append(element('header', {}, search, count, zoomOut, zoomIn, fit, home), status, frame, notes);
frame.focus();
