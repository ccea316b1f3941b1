import * as vscode from 'vscode';
import { activeScript, askForScript } from './documents';
import type { KeptPanel, Seat } from './panel';
import type { Server } from './server';
import { FollowedStory } from './story';
import { showError } from './text';

/** The open panels of every kind. */
const seats = new Set<Seat>();
const focusMoved = new vscode.EventEmitter<void>();

/** A panel has gained or lost the focus. */
export const onDidChangeActivePanel = focusMoved.event;

function activeSeat(): Seat | undefined {
  return [...seats].find(({ view }) => view.active);
}

/** A script of the active panel's story, or else the one in the active editor. */
export function scriptAtHand(): vscode.Uri | undefined {
  return activeSeat()?.story.script ?? activeScript()?.uri;
}

/** The story of the script that a command was given, as by a title bar, or else the one that the writer is in. */
export async function storyAtHand(server: Server, given?: unknown): Promise<FollowedStory | undefined> {
  const seat = activeSeat();
  if (seat && !(given instanceof vscode.Uri)) {
    return FollowedStory.from(server, seat.story.kept);
  }
  const script = given instanceof vscode.Uri ? given : activeScript()?.uri;
  if (!script) {
    askForScript();
    return undefined;
  }
  try {
    return await FollowedStory.of(server, script);
  } catch (error) {
    showError(error);
    return undefined;
  }
}

/** The open panels of one kind. They have no key, since a story's name can change under its panel. */
export class Panels<Kind, Own> {
  private readonly open = new Map<Seat, Kind>();
  /** Once it is disposed of, the tabs stay, for the editor to bring back. */
  readonly serializer: vscode.Disposable;

  constructor(
    server: Server,
    private readonly context: vscode.ExtensionContext,
    private readonly name: string,
    private readonly create: (seat: Seat, own: Own) => Kind,
  ) {
    this.serializer = vscode.window.registerWebviewPanelSerializer(this.viewType, {
      deserializeWebviewPanel: (view, kept: KeptPanel<Own> | undefined) => {
        const story = kept && FollowedStory.from(server, kept.story);
        // A hidden tab comes back only when it is shown, and by then its story may have another.
        if (story && !this.show(story)) {
          this.seat(view, story, kept.own);
        } else {
          view.dispose();
        }
        return Promise.resolve();
      },
    });
  }

  /** Brings the story's panel to the front, if it has one. */
  show(story: FollowedStory): Kind | undefined {
    const [seat, panel] = [...this.open].find(([each]) => each.story.isSameAs(story)) ?? [];
    seat?.view.reveal();
    return panel;
  }

  add(story: FollowedStory, own: Own): void {
    const column = activeSeat()?.view.viewColumn ?? vscode.ViewColumn.Beside;
    const options = { enableScripts: true, retainContextWhenHidden: true };
    this.seat(vscode.window.createWebviewPanel(this.viewType, story.title, column, options), story, own);
  }

  private get viewType(): string {
    return `dialoguedown.${this.name}`;
  }

  private seat(view: vscode.WebviewPanel, story: FollowedStory, own: Own): void {
    const seat = { name: this.name, view, story, context: this.context };
    seats.add(seat);
    this.open.set(seat, this.create(seat, own));
    view.onDidChangeViewState(() => {
      focusMoved.fire();
    });
    view.onDidDispose(() => {
      seats.delete(seat);
      this.open.delete(seat);
      focusMoved.fire();
    });
    focusMoved.fire();
  }
}
