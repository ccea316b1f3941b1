import type { Shape } from '../../webview/map/messages';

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

/** From the start on. A script that leads to more comes sooner, so a hub's side trips precede the way out of it. */
function scriptsInOrder({ scenes, routes, firstScript }: Shape): number[] {
  const exits = exitsOf(
    new Set(scenes).size,
    routes.map(([from, to]) => [scenes[from] ?? 0, scenes[to] ?? 0]),
  );
  const reach = exits.map((_, script) => reachedFrom(script, exits).size);
  const byReach = (scripts: number[]): number[] => scripts.sort((a, b) => (reach[b] ?? 0) - (reach[a] ?? 0));
  const played = reachedFrom(firstScript, exits);
  return [...byReach([...played]), ...byReach([...exits.keys()].filter((script) => !played.has(script)))];
}

/** Each scene's row. Every script has a run of rows to itself. */
export function rowsOf(shape: Shape): number[] {
  const { scenes, routes } = shape;
  const withinScripts = routes.filter(([from, to]) => scenes[from] === scenes[to]);
  const depths = depthsOf(exitsOf(scenes.length, withinScripts));
  const heights = new Map<number, number>();
  scenes.forEach((script, scene) => heights.set(script, Math.max(heights.get(script) ?? 0, (depths[scene] ?? 0) + 1)));
  const tops = new Map<number, number>();
  let top = 0;
  for (const script of scriptsInOrder(shape)) {
    tops.set(script, top);
    top += heights.get(script) ?? 0;
  }
  return scenes.map((script, scene) => (tops.get(script) ?? 0) + (depths[scene] ?? 0));
}
