import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type RankerFunction } from '@dagrejs/dagre';
import { cardHeight, widthOf } from '../../webview/map/messages';
import type { Band, Layout, Point, Shape, Spot } from '../../webview/map/messages';
import { directRoute, labelHeight, loopRoute, steeredRoutes, type Way } from './curves';
import { narrow, type Piece } from './narrow';
import { rowsOf } from './rows';

/** Dagre's work grows with the rows that routes pass, so beyond this sum only short routes are steered. */
const mostRowsPassed = 3000;
const shortRoute = 8;
const mostScenesRankedBest = 150;
const gaps = { scene: 28, route: 12, rows: 68, rowsOfBoxes: 36 };
/** Above its scenes, a band has room for the script's name. */
const bandMargin = { above: 30, below: 14, beside: 8 };

function routesToSteer(shape: Shape, rows: number[]): Set<Shape['routes'][number]> {
  const passed = ([from, to]: [number, number]): number =>
    Math.max(0, Math.abs((rows[from] ?? 0) - (rows[to] ?? 0)) - 1);
  if (shape.routes.reduce((sum, route) => sum + passed(route), 0) <= mostRowsPassed) {
    return new Set(shape.routes);
  }
  let sum = 0;
  const short = shape.routes.filter((route) => passed(route) <= shortRoute).sort((a, b) => passed(a) - passed(b));
  return new Set(short.filter((route) => (sum += passed(route)) <= mostRowsPassed));
}

/** Dagre takes a function as its ranker, though its types name only the built-in ones. */
function rankerFor(rows: number[]): GraphLabel['ranker'] {
  const ranker: RankerFunction = (graph) => {
    for (const node of graph.nodes()) {
      // Labels stand on the odd ranks. The node that dagre adds above the rest has no row.
      graph.node(node).rank = 2 * (rows[Number(node)] ?? -1);
    }
  };
  return ranker as unknown as GraphLabel['ranker'];
}

function bandsOf(shape: Shape, places: Point[]): Band[] {
  const spans = new Map<number, [top: number, bottom: number]>();
  shape.cards.forEach(({ group, box }, card) => {
    const y = places[card]?.y ?? 0;
    const [top, bottom] = spans.get(group) ?? [y, y];
    if (!box) {
      spans.set(group, [Math.min(top, y), Math.max(bottom, y)]);
    }
  });
  return [...spans].map(([group, [top, bottom]]) => ({
    group,
    top: top - cardHeight / 2 - bandMargin.above,
    height: bottom - top + cardHeight + bandMargin.above + bandMargin.below,
  }));
}

/** Each in the emptiest gap between rows that its route passes. Dagre's place for it, halfway, can widen a row of scenes. */
function placeLabels(ways: Way[], rows: Set<number>): void {
  const counts = new Map<number, number>();
  const countAt = ({ y }: Point): number => counts.get(y) ?? 0;
  for (const way of [...ways].sort((a, b) => a.through.length - b.through.length)) {
    const [emptiest = way.label] = way.through.filter(({ y }) => !rows.has(y)).sort((a, b) => countAt(a) - countAt(b));
    counts.set(emptiest.y, countAt(emptiest) + 1);
    way.label = emptiest;
  }
}

function piecesOf(scenes: Spot[], ways: Way[], labelWidth: number): Piece[] {
  const looped = new Set(ways.filter(({ from, to }) => from === to).map(({ from }) => from));
  return [
    ...scenes.map((place) => {
      const side = (place.width + gaps.scene) / 2;
      return { place, left: side, right: side + (looped.has(place) ? labelWidth : 0) };
    }),
    ...ways.flatMap(({ from, to, through, label }) =>
      (from === to ? [] : through).map((place) => {
        const half = (gaps.route + (place === label ? labelWidth : 0)) / 2;
        return { place, left: half, right: half };
      }),
    ),
  ];
}

export function layOut(shape: Shape): Layout {
  if (shape.cards.length === 0) {
    return { width: 0, height: 0, cards: [], routes: [], bands: [] };
  }
  const { labelWidth } = shape;
  const { rows, isWrapped } = rowsOf(shape);
  const hasGroups = shape.cards.some(({ group }) => group > 0);
  const keepsRows = hasGroups || isWrapped;
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  const freeRanker = shape.cards.length <= mostScenesRankedBest ? 'network-simplex' : 'tight-tree';
  graph.setGraph({
    ranker: keepsRows ? rankerFor(rows) : freeRanker,
    marginy: hasGroups ? 40 : 28,
    marginx: 24,
    nodesep: gaps.scene,
    edgesep: gaps.route,
    ranksep: shape.cards.every(({ box }) => box) ? gaps.rowsOfBoxes : gaps.rows,
  });
  const nodes = shape.cards.map((card): NodeLabel => ({ width: widthOf(card), height: cardHeight }));
  nodes.forEach((node, scene) => graph.setNode(String(scene), node));
  const steered = routesToSteer(shape, rows);
  // Where the rows are given, dagre needs every edge to point down.
  const isTurned = ([from, to]: [number, number]): boolean => keepsRows && (rows[from] ?? 0) > (rows[to] ?? 0);
  const edges = shape.routes.map((route, name) => {
    const edge: EdgeLabel = { width: labelWidth, height: labelHeight, labelpos: 'c' };
    if (steered.has(route)) {
      const [from, to] = isTurned(route) ? [route[1], route[0]] : route;
      graph.setEdge(String(from), String(to), edge, String(name));
    }
    return edge;
  });
  layout(graph);

  const spotOf = ({ x = 0, y = 0, width = 0 }: Partial<Spot> = {}): Spot => ({ x, y, width });
  const scenes = nodes.map(spotOf);
  const ways = shape.routes.map(([from, to], route) => {
    const through = edges[route]?.points?.slice(1, -1) ?? [];
    return {
      from: scenes[from] ?? spotOf(),
      to: scenes[to] ?? spotOf(),
      through: isTurned([from, to]) ? through.reverse() : through,
      label: { x: 0, y: 0 },
    };
  });
  const steeredWays = ways.filter((way) => way.from !== way.to && way.through.length > 0);
  const { width: fullWidth = 0, height = 0 } = graph.graph();
  const rowsAt = new Set(scenes.map((scene) => scene.y));
  placeLabels(steeredWays, rowsAt);
  const width = narrow(piecesOf(scenes, ways, labelWidth), fullWidth, bandMargin.beside);
  const drawn = steeredRoutes(steeredWays, rowsAt, labelWidth);
  const stubs = new Map<Point, number>();
  const routes = ways.map((way) => {
    const route = way.from === way.to ? loopRoute(way.from, labelWidth) : drawn.get(way);
    const earlier = stubs.get(way.from) ?? 0;
    stubs.set(way.from, route ? earlier : earlier + 1);
    return route ?? directRoute(way, earlier, labelWidth);
  });
  return { width, height, cards: scenes, routes, bands: hasGroups ? bandsOf(shape, scenes) : [] };
}
