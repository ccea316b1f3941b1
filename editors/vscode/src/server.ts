import * as vscode from 'vscode';
import { ResponseError, State } from 'vscode-languageclient';
import type { BaseLanguageClient, LanguageClientOptions, WorkspaceEdit } from 'vscode-languageclient';
import { builtInLauncher } from './builtIn/client';
import { configurations, scripts } from './documents';
import { Moves } from './moves';
import type { Platform } from './platform';
import { reportStartFailure } from './startFailure';
import { completion } from './typing/completion';
import type { WhatIfState } from './whatIf/messages';

/** The server puts these into lenses on each scene. */
export const playCommand = 'dialoguedown.play';
export const playToCommand = 'dialoguedown.playToHere';

const fileChanges = ['textDocument/didChange', 'workspace/didChangeWatchedFiles'];

/** Whether the server refused a request with this error code. */
export function isRefusal(error: unknown, code: number): boolean {
  return error instanceof ResponseError && error.code === code;
}

/** The language server, in a process or a worker. Each restart replaces its client, so features never hold that. */
export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel('DialogueDown', { log: true });

  private readonly started = new vscode.EventEmitter<void>();
  /** After a crash too. The new server knows the open documents, and nothing else of the one before. */
  readonly onDidStart = this.started.event;

  private readonly filesChanged = new vscode.EventEmitter<void>();
  /** Once the server has been told, since the editor's own events come before it hears of a change on disk. */
  readonly onDidChangeFiles = this.filesChanged.event;

  private readonly whatIfChanged = new vscode.EventEmitter<WhatIfState>();
  readonly onDidChangeWhatIf = this.whatIfChanged.event;

  private readonly moves = new Moves();
  private current: BaseLanguageClient | undefined;
  private lastChange = Promise.resolve();

  constructor(
    private readonly extension: vscode.Uri,
    readonly platform: Platform,
  ) {}

  /** Sends a request about a script, whose `textDocument` it fills in. */
  async ask<Answer>(method: string, script: vscode.Uri, params = {}, token?: vscode.CancellationToken): Promise<Answer> {
    // A server that is still starting is worth the wait.
    await this.lastChange;
    const request = { textDocument: { uri: script.toString() }, ...params };
    const { client } = this;
    return token ? client.sendRequest<Answer>(method, request, token) : client.sendRequest<Answer>(method, request);
  }

  editFrom(edit: WorkspaceEdit): Promise<vscode.WorkspaceEdit> {
    return this.client.protocol2CodeConverter.asWorkspaceEdit(edit);
  }

  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.stopNow();
      await this.startNow();
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.stopNow());
  }

  dispose(): void {
    vscode.Disposable.from(this.started, this.filesChanged, this.whatIfChanged, this.moves, this.log).dispose();
  }

  private get client(): BaseLanguageClient {
    if (!this.current?.isRunning()) {
      throw new Error('The DialogueDown server is not running.');
    }
    return this.current;
  }

  /** Restarts that overlapped would leave two servers running. */
  private inTurn(change: () => Promise<void>): Promise<void> {
    this.lastChange = this.lastChange.then(change, change);
    return this.lastChange;
  }

  private async startNow(): Promise<void> {
    const launcher = this.platform.nativeLauncher() ?? builtInLauncher(this.extension, this.platform);
    try {
      this.log.info(`Starting ${launcher.name}`);
      this.current = await launcher.createClient(this.clientOptions(), this.log);
      this.follow(this.current);
      await this.current.start();
    } catch (error) {
      void reportStartFailure(launcher, error, this.log);
    }
  }

  private async stopNow(): Promise<void> {
    const client = this.current;
    this.current = undefined;
    // A server that hangs is the usual reason for a restart, so its failure to stop must not prevent one.
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(`The server did not stop cleanly: ${String(error)}`);
    });
  }

  private clientOptions(): LanguageClientOptions {
    return {
      documentSelector: [...scripts(), ...configurations()],
      initializationOptions: { playCommand, playToCommand },
      middleware: {
        provideCompletionItem: completion,
        workspace: { willRenameFiles: this.moves.willRenameFiles },
        sendNotification: async (type, next, params) => {
          await next(type, params);
          if (fileChanges.includes(typeof type === 'string' ? type : type.method)) {
            this.filesChanged.fire();
          }
        },
      },
      outputChannel: this.log,
    };
  }

  private follow(client: BaseLanguageClient): void {
    client.onNotification('dialoguedown/whatIfChanged', (state: WhatIfState) => {
      this.whatIfChanged.fire(state);
    });
    const announceStart = (): void => {
      this.started.fire();
    };
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) {
        // It sends the open documents only later in its start, whose failure is reported where that began.
        client.start().then(announceStart, () => undefined);
      }
    });
  }
}
