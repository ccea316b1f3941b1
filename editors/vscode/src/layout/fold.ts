import type { Card, Chart, Fold, Link, Scene, StoryMap } from '../../webview/map/messages';
import { scriptLabel } from '../../webview/shared/names';

/** More scenes than this, or more boxes, cannot be read in one view. */
const mostScenes = 30;
const mostBoxes = 20;
/** What is too much for one view is cut into at most this many parts. */
const mostParts = 12;

/** Some scenes that follow each other. Its key outlasts edits, so that what was opened stays open. */
interface Stretch extends Fold {
  readonly first: number;
  readonly scenes: Scene[];
}

function evenParts<Item>(items: Item[], leastSize: number): Item[][] {
  const size = Math.ceil(items.length / Math.min(mostParts, Math.ceil(items.length / leastSize)));
  return Array.from({ length: Math.ceil(items.length / size) }, (_, part) => items.slice(part * size, (part + 1) * size));
}

function scriptsIn({ first, scenes }: Stretch): Stretch[] {
  const scripts: Stretch[] = [];
  scenes.forEach((scene, i) => {
    if (scene.uri !== scenes[i - 1]?.uri) {
      scripts.push({ key: scene.uri, title: scriptLabel(scene.script ?? ''), first: first + i, scenes: [] });
    }
    scripts.at(-1)?.scenes.push(scene);
  });
  return scripts;
}

/** The boxes that a stretch opens into, or none if it opens into its scenes. */
function partsOf(whole: Stretch): Stretch[] {
  const scripts = scriptsIn(whole);
  if (scripts.length > 1 && scripts.length <= mostBoxes) {
    return scripts;
  }
  if (scripts.length <= 1 && whole.scenes.length <= mostScenes) {
    return [];
  }
  const pieces =
    scripts.length > 1
      ? scripts
      : whole.scenes.map((scene, i) => ({ title: scene.title, first: whole.first + i, scenes: [scene] }));
  return evenParts(pieces, mostBoxes / 2).map((part, number) => ({
    key: `${whole.key}#${String(number)}`,
    title: part.length > 1 ? `${part[0]?.title ?? ''} … ${part.at(-1)?.title ?? ''}` : (part[0]?.title ?? ''),
    first: part[0]?.first ?? 0,
    scenes: part.flatMap(({ scenes }) => scenes),
  }));
}

const storyIn = ({ scenes }: StoryMap): Stretch => ({ key: '', title: '', first: 0, scenes });

/** The keys of the boxes that hold a scene, or with none, of every box. */
export function foldsAround(map: StoryMap, scene?: number): string[] {
  const holds = ({ first, scenes }: Stretch): boolean => scene === undefined || (first <= scene && scene < first + scenes.length);
  const within = (whole: Stretch): string[] => partsOf(whole).filter(holds).flatMap((part) => [part.key, ...within(part)]);
  return within(storyIn(map));
}

function linksOf({ routes }: StoryMap, cards: Card[]): Link[] {
  const cardOf = cards.flatMap(({ count }, card) => Array<number>(count).fill(card));
  const links = new Map<number, Link>();
  routes.forEach((route, number) => {
    const [from = 0, to = 0] = [cardOf[route.from], cardOf[route.to]];
    if (from !== to || !cards[from]?.box) {
      const link = links.get(from * cards.length + to) ?? { from, to, routes: [] };
      links.set(from * cards.length + to, link);
      link.routes.push(number);
    }
  });
  return [...links.values()];
}

/** A short story is drawn whole. In a long one, all but what is `opened` is folded into boxes. */
export function chartOf(map: StoryMap, opened: ReadonlySet<string>): Chart {
  const folds = map.scenes.length > mostScenes;
  const cards: Card[] = [];
  const groups: Chart['groups'] = [];
  function add(stretch: Stretch, isOpen: boolean): void {
    const { key, title, first, scenes } = stretch;
    const parts = isOpen && folds ? partsOf(stretch) : [];
    for (const part of parts) {
      add(part, opened.has(part.key));
    }
    if (parts.length === 0) {
      const group = groups.push({ key, title }) - 1;
      const box = { group, first, count: scenes.length, box: true };
      cards.push(...(isOpen ? scenes.map((_, i) => ({ group, first: first + i, count: 1, box: false })) : [box]));
    }
  }
  for (const stretch of folds ? [storyIn(map)] : scriptsIn(storyIn(map))) {
    add(stretch, true);
  }
  return { cards, links: linksOf(map, cards), groups, isUnfolded: folds && partsOf(storyIn(map)).some(({ key }) => opened.has(key)) };
}
