import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import * as vscode from 'vscode';
import { CodeLensRequest } from 'vscode-languageclient/node';
import type { Layout, Shape, StoryMap, ToPage } from '../../webview/map/messages';
import { ScriptPanel } from '../panel';
import { Panels, scriptToShow } from '../panels';
import type { Server } from '../server';
import { messageOf } from '../text';

const mostScenes = 2000;
const mostRoutes = 10_000;
const unnoticedWait = 600;

class MapPanel {
  readonly panel: ScriptPanel<ToPage>;
  private work = new AbortController();
  private oddsChanges: vscode.Disposable | undefined;
  /** It goes on through edits that keep the shape, so that steady typing cannot starve it. */
  private laying: { shape: string; layout: Promise<Layout>; thread: Worker } | undefined;

  constructor(
    private readonly server: Server,
    private readonly context: vscode.ExtensionContext,
    uri: vscode.Uri,
    closed: () => void,
  ) {
    this.panel = new ScriptPanel(server, context, uri, {
      name: 'map',
      title: 'Map',
      refresh: () => void this.refresh(),
      closed: () => {
        this.work.abort();
        this.oddsChanges?.dispose();
        void this.laying?.thread.terminate();
        closed();
      },
    });
  }

  private async refresh(): Promise<void> {
    this.work.abort();
    const { signal } = (this.work = new AbortController());
    const request = new vscode.CancellationTokenSource();
    const post = (message: ToPage): void => {
      if (!signal.aborted) {
        this.panel.post(message);
      }
    };
    signal.addEventListener('abort', () => {
      request.cancel();
    });
    const slow = setTimeout(post, unnoticedWait, { type: 'status', text: 'Updating…' });
    let isOutdated = (): boolean => false;
    try {
      const document = await this.panel.openScript();
      const { version } = document;
      isOutdated = () => document.version !== version;
      this.followOdds(document, signal);
      const map = await this.panel.ask<StoryMap>('dialoguedown/storyMap', {}, request.token);
      signal.throwIfAborted();
      post({ type: 'map', map, ...(await this.layOut(map)) });
    } catch (error) {
      if (!isOutdated()) {
        post({ type: 'status', text: messageOf(error) });
      }
    } finally {
      clearTimeout(slow);
      request.dispose();
    }
  }

  /** The server outdates its lenses whenever the odds change without an edit, as by a what-if. */
  private followOdds(document: vscode.TextDocument, signal: AbortSignal): void {
    signal.throwIfAborted();
    const lenses = this.server.client?.getFeature(CodeLensRequest.method).getProvider(document);
    this.oddsChanges?.dispose();
    this.oddsChanges = lenses?.onDidChangeCodeLensEmitter.event(this.panel.refreshSoon);
  }

  private async layOut({ scenes, routes }: StoryMap): Promise<{ shape: string; layout: Layout }> {
    if (scenes.length > mostScenes || routes.length > mostRoutes) {
      throw new Error(
        `The map draws up to ${String(mostScenes)} scenes and ${String(mostRoutes)} routes. ` +
          'For a longer script, use "dialogue-lsp odds --format dot".',
      );
    }
    const shape: Shape = { scenes: scenes.length, routes: routes.map(({ from, to }) => [from, to]) };
    const key = JSON.stringify(shape);
    if (this.laying?.shape !== key) {
      void this.laying?.thread.terminate();
      const thread = new Worker(this.context.asAbsolutePath('dist/layout.js'), {
        workerData: shape,
        // Dagre recurses as deep as the story is long.
        resourceLimits: { stackSizeMb: 32 },
      });
      this.laying = { shape: key, thread, layout: once(thread, 'message').then(([layout]) => layout as Layout) };
    }
    return { shape: key, layout: await this.laying.layout };
  }
}

export function storyMap(server: Server, context: vscode.ExtensionContext): vscode.Disposable[] {
  const maps = new Panels<MapPanel>();

  function show(script: unknown): void {
    const uri = scriptToShow(script);
    if (!uri) {
      return;
    }
    const map = maps.of(uri);
    if (map) {
      map.panel.show();
    } else {
      maps.add((closed) => new MapPanel(server, context, uri, closed));
    }
  }

  return [vscode.commands.registerCommand('dialoguedown.showMap', show), vscode.Disposable.from(maps)];
}
