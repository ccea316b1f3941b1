// The core's player. This is the other half of server/page/player.cpp.
import { Engine } from '../wasm/engine';

export interface Stretch {
  readonly text: string;
  /** Bits for emphasis, bold and strikethrough. */
  readonly styles: number;
}

export interface Entry {
  readonly kind: string;
  readonly name: string;
  readonly words: readonly Stretch[];
}

export interface Option {
  readonly number: number;
  readonly words: readonly Stretch[];
  /** Why it is closed. */
  readonly reason?: string;
}

export interface Run {
  readonly code: string;
  readonly entries: readonly Entry[];
  readonly options: readonly Option[];
  readonly canGoBack: boolean;
  readonly state: readonly { readonly name: string; readonly value: string }[];
  readonly trouble?: string;
}

/** An empty one starts a new run. */
export interface Move {
  readonly code?: string;
  readonly choose?: number;
  readonly back?: true;
}

export type Player = (move: Move) => Run;

/** What scripts/build-page has packed into an element. */
export function unpacked(element: HTMLElement): Response {
  const bytes = Uint8Array.from(atob(element.textContent), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')));
}

export async function startPlayer(module: HTMLElement, story: HTMLElement): Promise<Player> {
  let answer = '';
  const engine = new Engine(await WebAssembly.compile(await unpacked(module).arrayBuffer()), {
    send: (json) => (answer = new TextDecoder().decode(json)),
  });
  const give = (json: string): void => {
    engine.takeInput(new TextEncoder().encode(json));
  };
  give(story.textContent);
  return (move) => {
    give(JSON.stringify(move));
    return JSON.parse(answer) as Run;
  };
}
