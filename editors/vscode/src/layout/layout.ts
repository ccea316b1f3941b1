import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type RankerFunction } from '@dagrejs/dagre';
import { sceneSize, type Band, type Layout, type Point, type Shape } from '../../webview/map/messages';
import { directRoute, labelHeight, loopRoute, steeredRoutes, type Way } from './curves';
import { narrow, type Piece } from './narrow';
import { rowsOf } from './rows';

/** Dagre's work grows with the rows that routes pass, so beyond this sum only short routes are steered. */
const mostRowsPassed = 3000;
const shortRoute = 8;
const mostScenesRankedBest = 150;
const gaps = { scene: 28, route: 12 };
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
  const spans: [top: number, bottom: number][] = [];
  shape.scenes.forEach((script, scene) => {
    const y = places[scene]?.y ?? 0;
    const [top, bottom] = spans[script] ?? [y, y];
    spans[script] = [Math.min(top, y), Math.max(bottom, y)];
  });
  return spans.map(([top, bottom]) => ({
    top: top - sceneSize.height / 2 - bandMargin.above,
    height: bottom - top + sceneSize.height + bandMargin.above + bandMargin.below,
  }));
}

function piecesOf(scenes: Point[], ways: Way[], labelWidth: number): Piece[] {
  const looped = new Set(ways.filter(({ from, to }) => from === to).map(({ from }) => from));
  const side = (sceneSize.width + gaps.scene) / 2;
  return [
    ...scenes.map((place) => ({ place, left: side, right: side + (looped.has(place) ? labelWidth : 0) })),
    ...ways.flatMap(({ from, to, through, label }) =>
      (from === to ? [] : through).map((place) => {
        const half = (gaps.route + (place === label ? labelWidth : 0)) / 2;
        return { place, left: half, right: half };
      }),
    ),
  ];
}

export function layOut(shape: Shape): Layout {
  if (shape.scenes.length === 0) {
    return { width: 0, height: 0, scenes: [], routes: [], bands: [] };
  }
  const { labelWidth } = shape;
  const rows = rowsOf(shape);
  const hasBands = new Set(shape.scenes).size > 1;
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  const freeRanker = shape.scenes.length <= mostScenesRankedBest ? 'network-simplex' : 'tight-tree';
  graph.setGraph({
    ...(hasBands ? { ranker: rankerFor(rows), marginy: 40 } : { ranker: freeRanker, marginy: 28 }),
    marginx: 24,
    nodesep: gaps.scene,
    edgesep: gaps.route,
    ranksep: 68,
  });
  const nodes = shape.scenes.map((): NodeLabel => ({ ...sceneSize }));
  nodes.forEach((node, scene) => graph.setNode(String(scene), node));
  const steered = routesToSteer(shape, rows);
  // Where the rows are given, dagre needs every edge to point down.
  const isTurned = ([from, to]: [number, number]): boolean => hasBands && (rows[from] ?? 0) > (rows[to] ?? 0);
  const edges = shape.routes.map((route, name) => {
    const edge: EdgeLabel = { width: labelWidth, height: labelHeight, labelpos: 'c' };
    if (steered.has(route)) {
      const [from, to] = isTurned(route) ? [route[1], route[0]] : route;
      graph.setEdge(String(from), String(to), edge, String(name));
    }
    return edge;
  });
  layout(graph);

  const placeOf = ({ x = 0, y = 0 }: Partial<Point> = {}): Point => ({ x, y });
  const scenes = nodes.map(placeOf);
  const ways = shape.routes.map(([from, to], route) => {
    const label = placeOf(edges[route]);
    const through = edges[route]?.points?.slice(1, -1).map((point) => (point.y === label.y ? label : point)) ?? [];
    return {
      from: scenes[from] ?? placeOf(),
      to: scenes[to] ?? placeOf(),
      through: isTurned([from, to]) ? through.reverse() : through,
      label,
    };
  });
  const steeredWays = ways.filter((way) => way.from !== way.to && way.through.length > 0);
  const { width: fullWidth = 0, height = 0 } = graph.graph();
  const width = hasBands ? narrow(piecesOf(scenes, ways, labelWidth), fullWidth, bandMargin.beside) : fullWidth;
  const drawn = steeredRoutes(steeredWays, new Set(scenes.map((scene) => scene.y)), labelWidth);
  const stubs = new Map<Point, number>();
  const routes = ways.map((way) => {
    const route = way.from === way.to ? loopRoute(way.from, labelWidth) : drawn.get(way);
    const earlier = stubs.get(way.from) ?? 0;
    stubs.set(way.from, route ? earlier : earlier + 1);
    return route ?? directRoute(way, earlier, labelWidth);
  });
  return { width, height, scenes, routes, bands: hasBands ? bandsOf(shape, scenes) : [] };
}
