import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import { sceneSize, type Layout, type Point, type Shape } from '../../webview/map/messages';
import { directRoute, labelSize, loopRoute, steeredRoutes } from './curves';

/** Dagre's work grows with the rows that routes pass, so beyond this sum only short routes are steered. */
const mostRowsPassed = 3000;
const shortRoute = 8;
const mostScenesRankedBest = 150;

/** Each scene's row, near enough: its longest way from a first scene, leaving out the routes that lead back. */
function rowsOf({ scenes, routes }: Shape): number[] {
  const exits = Array.from({ length: scenes }, (): number[] => []);
  for (const [from, to] of routes) {
    exits[from]?.push(to);
  }
  const seen = new Set<number>();
  const finished: number[] = [];
  function visit(scene: number): void {
    if (!seen.has(scene)) {
      seen.add(scene);
      exits[scene]?.forEach(visit);
      finished.push(scene);
    }
  }
  [...exits.keys()].forEach(visit);

  const rows = exits.map(() => 0);
  for (const scene of finished.reverse()) {
    seen.delete(scene);
    for (const next of exits[scene]?.filter((exit) => seen.has(exit)) ?? []) {
      rows[next] = Math.max(rows[next] ?? 0, (rows[scene] ?? 0) + 1);
    }
  }
  return rows;
}

function routesToSteer(shape: Shape): Set<Shape['routes'][number]> {
  const rows = rowsOf(shape);
  const passed = ([from, to]: [number, number]): number =>
    Math.max(0, Math.abs((rows[from] ?? 0) - (rows[to] ?? 0)) - 1);
  if (shape.routes.reduce((sum, route) => sum + passed(route), 0) <= mostRowsPassed) {
    return new Set(shape.routes);
  }
  let sum = 0;
  const short = shape.routes.filter((route) => passed(route) <= shortRoute).sort((a, b) => passed(a) - passed(b));
  return new Set(short.filter((route) => (sum += passed(route)) <= mostRowsPassed));
}

export function layOut(shape: Shape): Layout {
  if (shape.scenes === 0) {
    return { width: 0, height: 0, scenes: [], routes: [] };
  }
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  const ranker = shape.scenes <= mostScenesRankedBest ? 'network-simplex' : 'tight-tree';
  graph.setGraph({ ranker, nodesep: 28, edgesep: 12, ranksep: 68, marginx: 24, marginy: 28 });
  const nodes = Array.from({ length: shape.scenes }, (): NodeLabel => ({ ...sceneSize }));
  nodes.forEach((node, scene) => graph.setNode(String(scene), node));
  const steered = routesToSteer(shape);
  const edges = shape.routes.map((route) => {
    const edge: EdgeLabel = { ...labelSize, labelpos: 'c' };
    if (steered.has(route)) {
      graph.setEdge(String(route[0]), String(route[1]), edge);
    }
    return edge;
  });
  layout(graph);

  const placeOf = ({ x = 0, y = 0 }: Partial<Point> = {}): Point => ({ x, y });
  const scenes = nodes.map(placeOf);
  const ways = shape.routes.map(([from, to], route) => ({
    from: scenes[from] ?? placeOf(),
    to: scenes[to] ?? placeOf(),
    through: edges[route]?.points?.slice(1, -1) ?? [],
    label: placeOf(edges[route]),
  }));
  const drawn = steeredRoutes(
    ways.filter((way) => way.from !== way.to && way.through.length > 0),
    new Set(scenes.map((scene) => scene.y)),
  );
  const { width = 0, height = 0 } = graph.graph();
  const stubs = new Map<Point, number>();
  const routes = ways.map((way) => {
    const route = way.from === way.to ? loopRoute(way.from) : drawn.get(way);
    const earlier = stubs.get(way.from) ?? 0;
    stubs.set(way.from, route ? earlier : earlier + 1);
    return route ?? directRoute(way, earlier);
  });
  return { width, height, scenes, routes };
}
