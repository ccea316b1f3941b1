import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { CommonMessage, Place } from '../webview/shared/messages';
import { afterPause } from './pause';
import { reveal } from './reveal';
import type { FollowedStory } from './story';

export interface PanelOptions<FromPage> {
  /** The page is built from webview/NAME/main.ts, and the style sheet that it imports. */
  name: string;
  title: string;
  /** Called when the page has loaded, and whenever the story or the server may have changed. */
  refresh: () => void;
  /** Gets every message but `ready` and `reveal`. */
  receive?: (message: FromPage) => void;
  closed: () => void;
}

/** A page beside the scripts, which follows one story through edits and renames. */
export class StoryPanel<ToPage, FromPage extends { type: string } = never> implements vscode.Disposable {
  /** Calls `refresh` once things have been quiet for a moment. */
  readonly refreshSoon: () => void;

  private readonly panel: vscode.WebviewPanel;
  private isClosed = false;

  constructor(
    context: vscode.ExtensionContext,
    readonly story: FollowedStory,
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

    const refresh = afterPause(options.refresh);
    this.refreshSoon = refresh.soon;
    const listeners = vscode.Disposable.from(
      refresh,
      // Only the server knows which files matter to a story, and its answer is cheap if none of those changed.
      story.server.onDidChangeFiles(refresh.soon),
      story.server.onDidStart(refresh.soon),
      vscode.workspace.onDidRenameFiles((rename) => {
        story.followRename(rename);
        refresh.soon();
      }),
      this.panel.webview.onDidReceiveMessage((message: CommonMessage | FromPage) => {
        this.receive(message);
      }),
    );
    this.panel.onDidDispose(() => {
      this.isClosed = true;
      listeners.dispose();
      options.closed();
    });
    this.panel.webview.html = this.page(folder);
  }

  show(): void {
    this.panel.reveal();
  }

  post(message: ToPage): void {
    if (!this.isClosed) {
      this.panel.title = this.title;
      void this.panel.webview.postMessage(message);
    }
  }

  dispose(): void {
    this.panel.dispose();
  }

  private get title(): string {
    return `${this.options.title}: ${this.story.title}`;
  }

  private receive(message: CommonMessage | FromPage): void {
    if (message.type === 'ready') {
      this.options.refresh();
    } else if (message.type === 'reveal') {
      void reveal((message as { place: Place }).place);
    } else {
      this.options.receive?.(message as FromPage);
    }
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
