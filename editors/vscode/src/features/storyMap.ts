import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import * as vscode from 'vscode';
import { LSPErrorCodes } from 'vscode-languageclient/node';
import type { Layout, StoryMap, ToPage } from '../../webview/map/messages';
import { shapeOf } from '../layout/shape';
import { StoryPanel } from '../panel';
import { Panels, storyToShow } from '../panels';
import { isRefusal, type Server } from '../server';
import type { FollowedStory } from '../story';
import { messageOf } from '../text';

const mostScenes = 2000;
const mostRoutes = 10_000;
const unnoticedWait = 600;

class MapPanel {
  readonly panel: StoryPanel<ToPage>;
  private work = new AbortController();
  /** It goes on through edits that keep the shape, so that steady typing cannot starve it. */
  private laying: { shape: string; layout: Promise<Layout>; thread: Worker } | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    story: FollowedStory,
    closed: () => void,
  ) {
    this.panel = new StoryPanel(context, story, {
      name: 'map',
      title: 'Map',
      refresh: () => void this.refresh(),
      closed: () => {
        this.work.abort();
        whatIfChanges.dispose();
        void this.laying?.thread.terminate();
        closed();
      },
    });
    const whatIfChanges = story.server.onDidChangeWhatIf(this.panel.refreshSoon);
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
    try {
      const map = await this.panel.story.ask<StoryMap>('dialoguedown/storyMap', {}, request.token);
      signal.throwIfAborted();
      post({ type: 'map', map, ...(await this.layOut(map)) });
    } catch (error) {
      if (isRefusal(error, LSPErrorCodes.ContentModified)) {
        this.panel.refreshSoon();
      } else {
        post({ type: 'status', text: messageOf(error) });
      }
    } finally {
      clearTimeout(slow);
      request.dispose();
    }
  }

  private async layOut(map: StoryMap): Promise<{ shape: string; layout: Layout }> {
    if (map.scenes.length > mostScenes || map.routes.length > mostRoutes) {
      throw new Error(
        `The map draws up to ${String(mostScenes)} scenes and ${String(mostRoutes)} routes. ` +
          'For a longer story, use "dialogue-lsp odds --format dot".',
      );
    }
    const shape = shapeOf(map);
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

  async function show(script: unknown): Promise<void> {
    const story = await storyToShow(server, script);
    if (!story) {
      return;
    }
    const map = maps.of(story);
    if (map) {
      map.panel.show();
    } else {
      maps.add((closed) => new MapPanel(context, story, closed));
    }
  }

  return [vscode.commands.registerCommand('dialoguedown.showMap', show), vscode.Disposable.from(maps)];
}
