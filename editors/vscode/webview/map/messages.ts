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

// What is drawn of it.

/** A script, some scripts, or a part of a long one. */
export interface Fold {
  key: string;
  title: string;
}

/** A scene, or a box that stands for all the scenes of its group. */
export interface Card {
  group: number;
  first: number;
  count: number;
  box: boolean;
}

/** The routes from one card to another. */
export interface Link {
  from: number;
  to: number;
  routes: number[];
}

export interface Chart {
  /** In the order of their scenes. */
  cards: Card[];
  links: Link[];
  groups: Fold[];
  /** Some box has been opened. */
  isUnfolded: boolean;
}

/** All that a layout depends on. Cards have set sizes, so that no word or figure moves them. */
export interface Shape {
  cards: Pick<Card, 'group' | 'box'>[];
  routes: [from: number, to: number][];
  firstGroup: number;
  labelWidth: number;
}

export const cardHeight = 62;

/** A box is wider, since it is mostly seen from afar. */
export const widthOf = ({ box }: Pick<Card, 'box'>): number => (box ? 280 : 168);

export interface Point {
  x: number;
  y: number;
}

/** A card's centre. */
export interface Spot extends Point {
  width: number;
}

export interface RouteLayout {
  /** SVG paths. */
  line: string;
  arrow: string;
  label: Point;
  /** It goes straight to its end, behind whatever is in the way. */
  direct: boolean;
}

/** A strip across the whole map, which holds the scenes of one group. */
export interface Band {
  group: number;
  top: number;
  height: number;
}

export interface Layout {
  width: number;
  height: number;
  cards: Spot[];
  routes: RouteLayout[];
  /** One for each group that is open, or none if there is only one group. */
  bands: Band[];
}

/** `shape` stays the same for as long as the layout does. */
export type ToPage =
  | { type: 'map'; map: StoryMap; chart: Chart; shape: string; layout: Layout }
  | { type: 'status'; text: string };

/** `uncover` opens the boxes around a scene. With no scene or no key, a message is about every box. */
export type FromPage = { type: 'open'; key: string } | { type: 'uncover'; scene?: number } | { type: 'fold'; key?: string };
