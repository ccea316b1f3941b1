import * as vscode from 'vscode';
import { LanguageClient, TransportKind, type Middleware } from 'vscode-languageclient/node';
import { configurations, scriptLanguage, scripts } from './documents';
import { chooseExecutable, tryExecutable } from './executable';
import { copyToLog } from './log';
import { reportStartFailure } from './startFailure';
import { snippetsAt } from './typing/snippets';

/** The server puts it into a lens on each scene. */
export const playCommand = 'dialoguedown.play';

/** In one list, since the editor asks again at the next letter only where it got something at the last. */
const withSnippets: Required<Middleware>['provideCompletionItem'] = async (document, cursor, context, token, next) => {
  const isAsked = context.triggerKind !== vscode.CompletionTriggerKind.TriggerCharacter;
  const snippets = isAsked && document.languageId === scriptLanguage ? snippetsAt(document, cursor) : [];
  const offered = await next(document, cursor, context, token);
  const items = offered instanceof vscode.CompletionList ? offered.items : (offered ?? []);
  return snippets.length > 0 ? new vscode.CompletionList([...items, ...snippets], true) : offered;
};

/** The language server's process. Features keep this, and not its client, which each restart replaces. */
export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel('DialogueDown', { log: true });

  private readonly started = new vscode.EventEmitter<LanguageClient>();
  readonly onDidStart = this.started.event;

  private current: LanguageClient | undefined;
  private lastChange = Promise.resolve();

  constructor(private readonly extensionPath: string) {}

  /** The client to send requests through, while the server runs. */
  get client(): LanguageClient | undefined {
    return this.current?.isRunning() ? this.current : undefined;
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
    this.started.dispose();
    this.log.dispose();
  }

  /** Restarts that overlapped would leave two servers running. */
  private inTurn(change: () => Promise<void>): Promise<void> {
    this.lastChange = this.lastChange.then(change, change);
    return this.lastChange;
  }

  private async startNow(): Promise<void> {
    const executable = chooseExecutable(this.extensionPath);
    try {
      // Left to find out for itself, the client library shows several messages, and none says what to do.
      const version = await tryExecutable(executable);
      this.log.info(`Starting ${executable.command} (${version})`);
      this.current = this.createClient(executable.command);
      await this.current.start();
      this.started.fire(this.current);
    } catch (error) {
      void reportStartFailure(executable, error, this.log);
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

  private createClient(command: string): LanguageClient {
    return new LanguageClient(
      'dialoguedown',
      'DialogueDown',
      { command, transport: TransportKind.stdio },
      {
        documentSelector: [...scripts, ...configurations],
        initializationOptions: { playCommand },
        middleware: { provideCompletionItem: withSnippets },
        outputChannel: this.log,
        stdioOptions: { stdout: copyToLog, stderr: copyToLog },
      },
    );
  }
}
