import * as vscode from 'vscode';
import type { CommonMessage, Envelope, Reveal } from '../webview/shared/messages';
import { onDidRename } from './renames';
import { afterPause } from './pause';
import { reveal } from './reveal';
import type { FollowedStory, KeptStory } from './story';

/** A tab that is new, or that the editor has brought back. */
export interface Seat {
  /** Its page is built from webview/NAME/main.ts, and the style sheet that it imports. */
  readonly name: string;
  readonly view: vscode.WebviewPanel;
  readonly story: FollowedStory;
  readonly context: vscode.ExtensionContext;
}

/** What the editor keeps of a panel through a reload. */
export interface KeptPanel<Own> {
  readonly story: KeptStory;
  readonly own: Own;
}

export interface PanelOptions<FromPage> {
  title: string;
  /** Called when the page has loaded, and whenever the story or the server may have changed. */
  refresh: (isPageBlank: boolean) => void;
  /** Gets every message but `ready` and `reveal`. */
  receive: (message: FromPage) => void;
  /** What this kind of panel needs in order to come back, beside its story. */
  keep: () => unknown;
}

/** A page beside the scripts, which follows one story through edits and renames. */
export class StoryPanel<ToPage, FromPage extends { type: string }> {
  /** Calls `refresh` once things have been quiet for a moment. */
  readonly refreshSoon: () => void;
  readonly story: FollowedStory;

  private readonly view: vscode.WebviewPanel;
  private isClosed = false;

  constructor(
    { name, view, story, context }: Seat,
    private readonly options: PanelOptions<FromPage>,
  ) {
    this.story = story;
    this.view = view;
    const folder = vscode.Uri.joinPath(context.extensionUri, 'dist', 'webview');
    view.title = this.title;
    view.iconPath = vscode.Uri.joinPath(context.extensionUri, 'icons', 'script.svg');
    view.webview.options = { enableScripts: true, localResourceRoots: [folder] };

    const refresh = afterPause(() => {
      options.refresh(false);
    });
    this.refreshSoon = refresh.soon;
    const listeners = vscode.Disposable.from(
      refresh,
      // Only the server knows which files matter to a story, and its answer is cheap if none of those changed.
      story.server.onDidChangeFiles(refresh.soon),
      story.server.onDidStart(refresh.soon),
      onDidRename((move) => {
        story.followRename(move);
        refresh.soon();
      }),
      view.webview.onDidReceiveMessage((message: CommonMessage | FromPage) => {
        this.receive(message);
      }),
    );
    view.onDidDispose(() => {
      this.isClosed = true;
      listeners.dispose();
    });
    view.webview.html = this.page(folder, name);
  }

  post(message: ToPage): void {
    if (!this.isClosed) {
      const kept: KeptPanel<unknown> = { story: this.story.kept, own: this.options.keep() };
      this.view.title = this.title;
      void this.view.webview.postMessage({ message, kept } satisfies Envelope<ToPage>);
    }
  }

  private get title(): string {
    return `${this.options.title}: ${this.story.title}`;
  }

  private receive(message: CommonMessage | FromPage): void {
    if (message.type === 'ready') {
      this.options.refresh(true);
    } else if (message.type === 'reveal') {
      void reveal(message as Reveal);
    } else {
      this.options.receive(message as FromPage);
    }
  }

  /** Nothing of the writer's is in it: words arrive in messages. */
  private page(folder: vscode.Uri, name: string): string {
    const { webview } = this.view;
    const file = (ending: string): string =>
      webview.asWebviewUri(vscode.Uri.joinPath(folder, name + ending)).toString();
    const nonce = crypto.randomUUID();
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
