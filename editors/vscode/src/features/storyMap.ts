import * as vscode from 'vscode';
import { LSPErrorCodes } from 'vscode-languageclient';
import type { Thread } from '../../../../wasm/solvers';
import type { FromPage, Layout, Shape, StoryMap, ToPage } from '../../webview/map/messages';
import { chartOf, foldsAround } from '../layout/fold';
import { shapeOf } from '../layout/shape';
import { StoryPanel, type Seat } from '../panel';
import { Panels, storyAtHand } from '../panels';
import { isRefusal, type Server } from '../server';
import { messageOf } from '../text';
import type { LayoutJob } from '../worker/roles';

const mostScenes = 2000;
const mostRoutes = 10_000;
const unnoticedWait = 600;

class MapPanel {
  private readonly panel: StoryPanel<ToPage, FromPage>;
  private shown: StoryMap | undefined;
  private work = new AbortController();
  /** It goes on through edits that keep the shape, so that steady typing cannot starve it. */
  private laying: { shape: string; layout: Promise<Layout>; thread: Thread } | undefined;

  constructor(
    seat: Seat,
    /** The keys of the boxes that the writer has opened. */
    private readonly opened: Set<string>,
  ) {
    this.panel = new StoryPanel(seat, {
      title: 'Map',
      refresh: () => void this.refresh(),
      receive: (message) => {
        this.refold(message);
        void this.refresh();
      },
      keep: () => [...opened],
    });
    const whatIfChanges = seat.story.server.onDidChangeWhatIf(this.panel.refreshSoon);
    seat.view.onDidDispose(() => {
      this.work.abort();
      whatIfChanges.dispose();
      this.laying?.thread.end();
    });
  }

  private refold(message: FromPage): void {
    if (message.type === 'open') {
      this.opened.add(message.key);
    } else if (message.type === 'uncover') {
      for (const key of this.shown ? foldsAround(this.shown, message.scene) : []) {
        this.opened.add(key);
      }
    } else if (message.key === undefined) {
      this.opened.clear();
    } else {
      this.opened.delete(message.key);
    }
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
      if (map.scenes.length > mostScenes || map.routes.length > mostRoutes) {
        throw new Error(
          `The map draws up to ${String(mostScenes)} scenes and ${String(mostRoutes)} routes. ` +
            'For a longer story, use "dialogue-lsp odds --format dot".',
        );
      }
      const chart = chartOf(map, this.opened);
      const laid = await this.layOut(shapeOf(map, chart));
      signal.throwIfAborted();
      this.shown = map;
      post({ type: 'map', map, chart, ...laid });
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

  private async layOut(shape: Shape): Promise<{ shape: string; layout: Layout }> {
    const key = JSON.stringify(shape);
    if (this.laying?.shape !== key) {
      this.laying?.thread.end();
      const thread = this.panel.story.server.platform.startThread();
      const layout = new Promise<Layout>((resolve, reject) => {
        thread.listen((laid) => {
          resolve(laid as Layout);
          thread.end();
        });
        thread.onDeath((reason) => {
          reject(new Error(`The map could not be laid out: ${reason}`));
        });
      });
      thread.post({ role: 'layout', shape } satisfies LayoutJob);
      this.laying = { shape: key, thread, layout };
    }
    return { shape: key, layout: await this.laying.layout };
  }
}

export function storyMap(server: Server, context: vscode.ExtensionContext): vscode.Disposable[] {
  const maps = new Panels(server, context, 'map', (seat, opened: string[]) => new MapPanel(seat, new Set(opened)));

  async function show(script: unknown): Promise<void> {
    const story = await storyAtHand(server, script);
    if (story && !maps.show(story)) {
      maps.add(story, []);
    }
  }

  return [vscode.commands.registerCommand('dialoguedown.showMap', show), maps.serializer];
}
