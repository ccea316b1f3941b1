import { scriptsOf, type Shape, type StoryMap } from '../../webview/map/messages';

/** Room for "↑ ≈33.3%", or for "↑ under 0.004%". */
const labelWidths = { exact: 66, estimated: 104 };

export function shapeOf(map: StoryMap): Shape {
  const scripts = new Map(scriptsOf(map).map(({ uri }, script) => [uri, script]));
  const isEstimated = map.routes.some(({ taken }) => taken.low !== undefined);
  return {
    scenes: map.scenes.map(({ uri }) => scripts.get(uri) ?? 0),
    routes: map.routes.map(({ from, to }) => [from, to]),
    firstScript: scripts.get(map.scenes.find((scene) => scene.start)?.uri ?? '') ?? 0,
    labelWidth: isEstimated ? labelWidths.estimated : labelWidths.exact,
  };
}
