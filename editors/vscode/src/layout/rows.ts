import { widthOf, type Shape } from '../../webview/map/messages';

/** About what a row takes, and what a panel beside a script has. */
const rowHeight = 130;
const panel = { width: 520, height: 640 };
/** A map that fits at this scale can be read as it is. */
const easyScale = 0.55;
const mostInWrappedRow = 12;

type Link = [from: number, to: number];

function exitsOf(count: number, links: Link[]): number[][] {
  const exits = Array.from({ length: count }, (): number[] => []);
  for (const [from, to] of links) {
    exits[from]?.push(to);
  }
  return exits;
}

/** Each node's longest way from a first node, leaving out the links that lead back. */
function depthsOf(exits: number[][]): number[] {
  const seen = new Set<number>();
  const finished: number[] = [];
  function visit(node: number): void {
    if (!seen.has(node)) {
      seen.add(node);
      exits[node]?.forEach(visit);
      finished.push(node);
    }
  }
  [...exits.keys()].forEach(visit);

  const depths = exits.map(() => 0);
  for (const node of finished.reverse()) {
    seen.delete(node);
    for (const next of exits[node]?.filter((exit) => seen.has(exit)) ?? []) {
      depths[next] = Math.max(depths[next] ?? 0, (depths[node] ?? 0) + 1);
    }
  }
  return depths;
}

/** Nearest first. */
function reachedFrom(node: number, exits: number[][]): Set<number> {
  const reached = new Set([node]);
  for (const each of reached) {
    exits[each]?.forEach((next) => reached.add(next));
  }
  return reached;
}

/** From the start on. A group that leads to more comes sooner, so a hub's side trips precede the way out of it. */
function groupsInOrder({ cards, routes, firstGroup }: Shape): number[] {
  const exits = exitsOf(
    new Set(cards.map(({ group }) => group)).size,
    routes.map(([from, to]) => [cards[from]?.group ?? 0, cards[to]?.group ?? 0]),
  );
  const reach = exits.map((_, group) => reachedFrom(group, exits).size);
  const byReach = (groups: number[]): number[] => groups.sort((a, b) => (reach[b] ?? 0) - (reach[a] ?? 0));
  const played = reachedFrom(firstGroup, exits);
  return [...byReach([...played]), ...byReach([...exits.keys()].filter((group) => !played.has(group)))];
}

/** The cards that could stand side by side, from the top. An open group has a run of levels to itself, and boxes share. */
function levelsOf(shape: Shape): number[][] {
  const { cards, routes } = shape;
  const boxes = new Set(cards.filter(({ box }) => box).map(({ group }) => group));
  const runs: number[] = [];
  let run = 0;
  groupsInOrder(shape).forEach((group, i, order) => {
    runs[group] = boxes.has(group) && boxes.has(order[i - 1] ?? -1) ? run : ++run;
  });
  const runOf = (card: number): number => runs[cards[card]?.group ?? 0] ?? 0;
  const depths = depthsOf(exitsOf(cards.length, routes.filter(([from, to]) => runOf(from) === runOf(to))));
  const levels: number[][][] = [];
  depths.forEach((depth, card) => ((levels[runOf(card)] ??= [])[depth] ??= []).push(card));
  return levels.flat();
}

/** Each card's row. A level such as a hub's side trips takes several, if the whole map can then be shown larger. */
export function rowsOf(shape: Shape): { rows: number[]; isWrapped: boolean } {
  const levels = levelsOf(shape);
  const wrapped = (most: number): number[][] =>
    levels.flatMap((level) => {
      const size = Math.ceil(level.length / Math.ceil(level.length / most));
      return Array.from({ length: Math.ceil(level.length / size) }, (_, row) => level.slice(row * size, (row + 1) * size));
    });
  const widthOfRow = (row: number[]): number => row.reduce((sum, card) => sum + widthOf(shape.cards[card] ?? { box: false }) + 28, 0);
  const scaleOf = (rows: number[][]): number =>
    Math.min(panel.width / Math.max(...rows.map(widthOfRow)), panel.height / (rows.length * rowHeight));

  let best = levels;
  // Routes must find their way past the added rows, which a small gain does not pay for.
  let scaleToBeat = scaleOf(levels) < easyScale ? scaleOf(levels) * 1.2 : Infinity;
  for (let most = mostInWrappedRow; most > 1; most--) {
    const tried = wrapped(most);
    if (scaleOf(tried) > scaleToBeat) {
      [best, scaleToBeat] = [tried, scaleOf(tried)];
    }
  }
  const rows: number[] = [];
  best.forEach((cards, row) => {
    for (const card of cards) {
      rows[card] = row;
    }
  });
  return { rows, isWrapped: best !== levels };
}
