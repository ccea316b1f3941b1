// Between the extension and the worker that holds the WebAssembly server.

import type { Message } from 'vscode-languageclient';
import type { LogLevel } from '../../../../wasm/engine';
import type { FolderEntry } from '../../../../wasm/files';

export interface ServerStart {
  readonly role: 'server';
  readonly module: WebAssembly.Module;
  /** Of the URIs that have files behind them. */
  readonly schemes: readonly string[];
}

export interface Wish {
  readonly uri: string;
  readonly isFolder: boolean;
}

/** A folder's entries, a file's bytes, or the reason why there are none. */
export type Fetched = readonly FolderEntry[] | Uint8Array | string;

export type ToServer =
  | { readonly type: 'message'; readonly message: Message }
  | { readonly type: 'fetched'; readonly answers: readonly Fetched[] }
  | { readonly type: 'news'; readonly lane: number; readonly serial: number; readonly news: Uint8Array | string };

export type FromServer =
  | { readonly type: 'message'; readonly json: string }
  | { readonly type: 'log'; readonly level: LogLevel; readonly line: string }
  | { readonly type: 'fetch'; readonly wishes: readonly Wish[] }
  /** With no job, the lane stops. Its news names the serial, since some may be on its way already. */
  | { readonly type: 'job'; readonly lane: number; readonly serial: number; readonly job?: Uint8Array }
  /** With no reason, it was asked to. */
  | { readonly type: 'end'; readonly reason?: string };
