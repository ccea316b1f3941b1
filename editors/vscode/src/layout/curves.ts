import { cardHeight, type Point, type RouteLayout, type Spot } from '../../webview/map/messages';

/** A route as dagre leaves it: between two scenes' centres. */
export interface Way {
  from: Spot;
  to: Spot;
  through: Point[];
  label: Point;
}

export const labelHeight = 18;

const halfHeight = cardHeight / 2;
const arrowLength = 8;

const at = (x: number, y: number): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** `dx` and `dy` are the way it points, of length 1. */
function arrowAt({ x, y }: Point, dx: number, dy: number): string {
  const [baseX, baseY] = [x - dx * arrowLength, y - dy * arrowLength];
  return `M${at(x, y)}L${at(baseX + dy * 5, baseY + dx * 5)}L${at(baseX - dy * 5, baseY - dx * 5)}Z`;
}

/** Upright at every point. */
function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, i) => {
      const last = points[i - 1];
      if (!last) {
        return `M${at(x, y)}`;
      }
      const middle = (last.y + y) / 2;
      return last.x === x ? `V${y.toFixed(1)}` : `C${at(last.x, middle)} ${at(x, middle)} ${at(x, y)}`;
    })
    .join('');
}

/** A point on one piece of such a curve, where `part` runs from 0 to 1. */
function alongSweep(from: Point, to: Point, part: number): Point {
  const rest = 1 - part;
  return {
    x: from.x + (to.x - from.x) * (3 * rest * part ** 2 + part ** 3),
    y: from.y + (to.y - from.y) * (1.5 * rest * part + part ** 3),
  };
}

const labelsTouch = (a: Point, b: Point, labelWidth: number): boolean =>
  Math.abs(a.x - b.x) < labelWidth && Math.abs(a.y - b.y) < labelHeight + 2;

/** The routes that meet one side of a scene spread along it, in the order in which they come. */
export function steeredRoutes(ways: Way[], rows: Set<number>, labelWidth: number): Map<Way, RouteLayout> {
  const sides = new Map<string, { scene: Spot; ports: Point[] }>();
  function portOf(scene: Spot, toward: Point): Point {
    const port = { x: toward.x, y: scene.y + Math.sign(toward.y - scene.y) * halfHeight };
    const side = sides.get(at(scene.x, port.y)) ?? { scene, ports: [] };
    sides.set(at(scene.x, port.y), side);
    side.ports.push(port);
    return port;
  }
  const ends = ways.map((way) => {
    const { from, to, through } = way;
    const beside = through.filter(({ y }) => rows.has(y));
    return { way, beside, exit: portOf(from, beside[0] ?? to), entry: portOf(to, beside.at(-1) ?? from) };
  });
  for (const { scene, ports } of sides.values()) {
    const gap = Math.min(44, (scene.width - 20) / ports.length);
    ports.sort((a, b) => a.x - b.x).forEach((port, i) => (port.x = scene.x + (i - (ports.length - 1) / 2) * gap));
  }

  const labelsAt = new Map<number, Point[]>();
  for (const { label } of ways) {
    labelsAt.set(label.y, [...(labelsAt.get(label.y) ?? []), label]);
  }

  return new Map(
    ends.map(({ way, beside, exit, entry }) => {
      const { label } = way;
      const down = Math.sign(entry.y - exit.y);
      // Beside a row of scenes a route runs straight, and so cuts no corner. Between two rows it makes one sweep.
      const straights = beside.flatMap(({ x, y }) => [-down, down].map((side) => ({ x, y: y + side * halfHeight })));
      const points = [exit, ...straights, { x: entry.x, y: entry.y - down * arrowLength }];
      const next = points.findIndex(({ y }) => (y - label.y) * down > 0);
      const [before = exit, after = entry] = points.slice(next - 1);
      const neighbours = labelsAt.get(label.y)?.filter((other) => other !== label) ?? [];
      const onSweep = [0.5, 0.3, 0.7, 0.2, 0.8]
        .map((part) => alongSweep(before, after, part))
        .find((place) => !neighbours.some((other) => labelsTouch(place, other, labelWidth)));
      if (onSweep) {
        Object.assign(label, onSweep);
      } else if (!rows.has(label.y)) {
        // The room that was left for the label is still free.
        points.splice(next, 0, label);
      }
      return [way, { line: curveThrough(points), arrow: arrowAt(entry, 0, down), label, direct: false }];
    }),
  );
}

export function loopRoute({ x, y, width }: Spot, labelWidth: number): RouteLayout {
  const side = x + width / 2;
  return {
    line: `M${at(side, y - 18)}C${at(side + 56, y - 26)} ${at(side + 56, y + 20)} ${at(side + arrowLength, y + 18)}`,
    arrow: arrowAt({ x: side, y: y + 18 }, -1, 0),
    label: { x: side + 10 + labelWidth / 2, y: y - 2 },
    direct: false,
  };
}

/** `earlier` counts its scene's direct routes before it, whose labels it must clear. */
export function directRoute({ from, to }: Way, earlier: number, labelWidth: number): RouteLayout {
  const down = Math.sign(to.y - from.y);
  const exit = { x: from.x - from.width / 2, y: from.y + down * 14 };
  const entry = { x: to.x - to.width / 2, y: to.y };
  const bend = Math.min(exit.x, entry.x) - 240;
  return {
    line: `M${at(exit.x, exit.y)}h-40C${at(bend, exit.y)} ${at(bend, entry.y)} ${at(entry.x - arrowLength, entry.y)}`,
    arrow: arrowAt(entry, 1, 0),
    label: { x: exit.x - (earlier + 0.5) * labelWidth, y: exit.y },
    direct: true,
  };
}
