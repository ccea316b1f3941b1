import type { Place } from '../shared/messages';

// The answer to `dialoguedown/storyMap`, as docs/map.md describes it.

export interface Chance {
  probability: number;
  figure: string;
  /** An estimate's 95% interval. */
  low?: number;
  high?: number;
}

export interface Scene extends Place {
  /** Its script's path, in a whole story. */
  script?: string;
  anchor: string;
  title: string;
  reached: Chance;
  ends?: Chance;
  start: boolean;
  reachable: boolean;
}

export interface Route {
  from: number;
  to: number;
  taken: Chance;
  reachable: boolean;
}

export interface StoryMap {
  scenes: Scene[];
  routes: Route[];
  notes: string[];
}

/** Each script's first scene. A script is known by its place in this list. */
export function scriptsOf({ scenes }: StoryMap): Scene[] {
  return scenes.filter(({ uri }, scene) => uri !== scenes[scene - 1]?.uri);
}

/** All that a layout depends on. Scenes have one size, so that no word or figure moves them. */
export interface Shape {
  /** Each scene's script. */
  scenes: number[];
  routes: [from: number, to: number][];
  firstScript: number;
  labelWidth: number;
}

export const sceneSize = { width: 168, height: 62 };

export interface Point {
  x: number;
  y: number;
}

export interface RouteLayout {
  /** SVG paths. */
  line: string;
  arrow: string;
  label: Point;
  /** It goes straight to its end, behind whatever is in the way. */
  direct: boolean;
}

/** A strip across the whole map, which holds the scenes of one script. */
export interface Band {
  top: number;
  height: number;
}

export interface Layout {
  width: number;
  height: number;
  /** Their centres. */
  scenes: Point[];
  routes: RouteLayout[];
  /** One for each script, or none if there is only one. */
  bands: Band[];
}

/** `shape` stays the same for as long as the layout does. */
export type ToPage = { type: 'map'; map: StoryMap; shape: string; layout: Layout } | { type: 'status'; text: string };
