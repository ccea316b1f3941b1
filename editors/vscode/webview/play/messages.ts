// The answer to `dialoguedown/play`, as docs/protocol.md describes it, and what the page and the extension exchange.
import type { Place } from '../shared/messages';

export interface Share {
  open: boolean;
  probability: number;
  percent: string;
}

export interface PlayEvent extends Partial<Place> {
  kind: 'scene' | 'line' | 'command' | 'draw' | 'guess' | 'choice' | 'back' | 'setting' | 'warning' | 'ending' | 'stop';
  name?: string;
  text?: string;
  number?: number;
  odds?: Share[];
  undone?: boolean;
  fixed?: boolean;
}

export interface PlayOption extends Place {
  number: number;
  label: string;
  open: boolean;
  reason?: string;
}

export interface StateEntry {
  name: string;
  type?: string;
  value?: string;
  choices: string[];
}

/** The way to name a start, when a jump to another script was passed over for want of one. */
export interface Offer {
  title: string;
  /** A `WorkspaceEdit`, which only the extension reads. */
  edit: object;
}

export interface Run {
  seed: string;
  code: string;
  from?: string;
  set: Record<string, string>;
  omitted: number;
  transcript: PlayEvent[];
  options: PlayOption[];
  canGoBack: boolean;
  state: StateEntry[];
  misfit?: string;
  offer?: Offer;
}

export type Move =
  | { choose: number }
  | { back: true }
  | { change: { key: string; value: string } }
  | { reroll: true }
  | { seed: string }
  | { code: string };

/** With `return`, the page is new and the run is not. */
export type Cause = 'start' | 'move' | 'edit' | 'earlier' | 'return';

/** How many requests were refused so far. A move gives the count that the writer had seen when they made it. */
interface Counted {
  refusals: number;
}

export type ToPage = Counted & ({ type: 'run'; run: Run; cause: Cause } | { type: 'refusal'; message: string });

export type FromPage = (Counted & { type: 'move'; move: Move }) | { type: 'earlier' } | { type: 'copy' } | { type: 'accept' };
