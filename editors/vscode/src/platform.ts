import type * as vscode from 'vscode';
import type { BaseLanguageClient, LanguageClientOptions } from 'vscode-languageclient';
import type { Thread } from '../../../wasm/solvers';

export const serverPathSetting = 'dialoguedown.serverPath';
export const clientNames = ['dialoguedown', 'DialogueDown'] as const;

/** One way to run the server. */
export interface Launcher {
  readonly name: string;
  /** What to do if it cannot start. */
  readonly remedy: string;
  /** Throws the reason, in a writer's words, if it cannot run. */
  createClient(options: LanguageClientOptions, log: vscode.LogOutputChannel): Promise<BaseLanguageClient>;
}

/** All that differs between a desktop and a browser. */
export interface Platform {
  /** Runs dist/worker.js, whose first message tells it what to be. */
  startThread(): Thread;
  /** Nothing where the WebAssembly server is to be used. */
  nativeLauncher(): Launcher | undefined;
}
