import type { Chart, Shape, StoryMap } from '../../webview/map/messages';

/** Room for "↑ ≈33.3%", for "↑ 12 routes", or for "↑ under 0.004%". */
const labelWidths = { exact: 66, bundled: 80, estimated: 104 };

export function shapeOf(map: StoryMap, { cards, links }: Chart): Shape {
  const isEstimated = map.routes.some(({ taken }) => taken.low !== undefined);
  const isBundled = links.some(({ routes }) => routes.length > 1);
  const start = map.scenes.findIndex((scene) => scene.start);
  return {
    cards: cards.map(({ group, box }) => ({ group, box })),
    routes: links.map(({ from, to }) => [from, to]),
    firstGroup: cards.find(({ first, count }) => start < first + count)?.group ?? 0,
    labelWidth: isEstimated ? labelWidths.estimated : isBundled ? labelWidths.bundled : labelWidths.exact,
  };
}
