import { randomUUID } from 'node:crypto';
import * as path from 'node:path';
import * as vscode from 'vscode';
import type { CommonMessage, SourceRange } from '../webview/shared/messages';
import { configurationGlob, configurations } from './documents';
import type { Server } from './server';

const typingPause = 250;

export interface PanelOptions<FromPage> {
  /** The page is built from webview/NAME/main.ts, and the style sheet that it imports. */
  name: string;
  title: string;
  /** Called when the page has loaded, and whenever the script, its settings or the server may have changed. */
  refresh: () => void;
  /** Gets every message but `ready` and `reveal`. */
  receive?: (message: FromPage) => void;
  closed: () => void;
}

/** Where a file is after it, or a folder around it, has been renamed. */
function afterRename(file: vscode.Uri, { files }: vscode.FileRenameEvent): vscode.Uri | undefined {
  const move = files.find(({ oldUri }) => `${file.toString()}/`.startsWith(`${oldUri.toString()}/`));
  return move?.newUri.with({ path: move.newUri.path + file.path.slice(move.oldUri.path.length) });
}

/** A page beside a script, which follows that script through edits and renames. */
export class ScriptPanel<ToPage, FromPage extends { type: string } = never> implements vscode.Disposable {
  private readonly panel: vscode.WebviewPanel;
  private pause: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    private readonly server: Server,
    context: vscode.ExtensionContext,
    private script: vscode.Uri,
    private readonly options: PanelOptions<FromPage>,
  ) {
    const folder = vscode.Uri.joinPath(context.extensionUri, 'dist', 'webview');
    this.panel = vscode.window.createWebviewPanel(
      `dialoguedown.${options.name}`,
      this.title,
      vscode.ViewColumn.Beside,
      { enableScripts: true, localResourceRoots: [folder], retainContextWhenHidden: true },
    );
    this.panel.iconPath = vscode.Uri.joinPath(context.extensionUri, 'icons', 'script.svg');

    const watcher = vscode.workspace.createFileSystemWatcher(configurationGlob);
    const listeners = vscode.Disposable.from(
      watcher,
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete, server.onDidStart].map((event) =>
        event(this.refreshSoon),
      ),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        const matters = this.follows(document.uri) || vscode.languages.match(configurations, document) > 0;
        if (matters && contentChanges.length > 0) {
          this.refreshSoon();
        }
      }),
      vscode.workspace.onDidRenameFiles((rename) => {
        this.followRename(rename);
      }),
      this.panel.webview.onDidReceiveMessage((message: CommonMessage | FromPage) => {
        this.receive(message);
      }),
    );
    this.panel.onDidDispose(() => {
      this.isClosed = true;
      clearTimeout(this.pause);
      listeners.dispose();
      options.closed();
    });
    this.panel.webview.html = this.page(folder);
  }

  /** Calls `refresh` once things have been quiet for a moment. */
  readonly refreshSoon = (): void => {
    clearTimeout(this.pause);
    this.pause = setTimeout(this.options.refresh, typingPause);
  };

  follows(script: vscode.Uri): boolean {
    return script.toString() === this.script.toString();
  }

  /** The panel outlives the script's tab, and the server answers only for open scripts. */
  openScript(): Thenable<vscode.TextDocument> {
    return vscode.workspace.openTextDocument(this.script);
  }

  show(): void {
    this.panel.reveal();
  }

  post(message: ToPage): void {
    if (!this.isClosed) {
      void this.panel.webview.postMessage(message);
    }
  }

  /** Sends a request about the script, whose `textDocument` it fills in. */
  async ask<Answer>(method: string, params: object = {}, token?: vscode.CancellationToken): Promise<Answer> {
    const { uri } = await this.openScript();
    const client = this.server.client;
    if (!client) {
      throw new Error('The DialogueDown server is not running.');
    }
    const request = { textDocument: { uri: uri.toString() }, ...params };
    return token ? client.sendRequest<Answer>(method, request, token) : client.sendRequest<Answer>(method, request);
  }

  dispose(): void {
    this.panel.dispose();
  }

  private get title(): string {
    return `${this.options.title}: ${path.posix.basename(this.script.path, '.dialogue.md')}`;
  }

  private followRename(rename: vscode.FileRenameEvent): void {
    const renamed = afterRename(this.script, rename);
    if (renamed) {
      this.script = renamed;
      this.panel.title = this.title;
      this.refreshSoon();
    }
  }

  private receive(message: CommonMessage | FromPage): void {
    if (message.type === 'ready') {
      this.options.refresh();
    } else if (message.type === 'reveal') {
      void this.reveal((message as { range: SourceRange }).range);
    } else {
      this.options.receive?.(message as FromPage);
    }
  }

  private async reveal({ start }: SourceRange): Promise<void> {
    const shown = vscode.window.visibleTextEditors.find((editor) => this.follows(editor.document.uri));
    const elsewhere = this.panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    await vscode.window.showTextDocument(this.script, {
      viewColumn: shown?.viewColumn ?? elsewhere,
      selection: new vscode.Range(start.line, start.character, start.line, start.character),
    });
  }

  /** Nothing of the writer's is in it: words arrive in messages. */
  private page(folder: vscode.Uri): string {
    const { webview } = this.panel;
    const file = (ending: string): string =>
      webview.asWebviewUri(vscode.Uri.joinPath(folder, this.options.name + ending)).toString();
    const nonce = randomUUID();
    return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" nonce="${nonce}" href="${file('.css')}">
</head>
<body><script nonce="${nonce}" src="${file('.js')}"></script></body>
</html>`;
  }
}
