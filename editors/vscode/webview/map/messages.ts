import type { SourceRange } from '../shared/messages';

// The answer to `dialoguedown/storyMap`, as docs/map.md describes it.

export interface Chance {
  probability: number;
  figure: string;
}

export interface Scene {
  anchor: string;
  title: string;
  range: SourceRange;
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

/** All that a layout depends on. Scenes have one size, so that no word or figure moves them. */
export interface Shape {
  scenes: number;
  routes: [from: number, to: number][];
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

export interface Layout {
  width: number;
  height: number;
  /** Their centres. */
  scenes: Point[];
  routes: RouteLayout[];
}

/** `shape` stays the same for as long as the layout does. */
export type ToPage = { type: 'map'; map: StoryMap; shape: string; layout: Layout } | { type: 'status'; text: string };
