import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { Cause, FromPage, Move, Run, ToPage } from '../../webview/play/messages';
import { StoryPanel } from '../panel';
import { Panels, storyToShow } from '../panels';
import { playCommand, type Server } from '../server';
import { applyAndSaveSettings } from '../settingsEdit';
import type { FollowedStory } from '../story';
import { messageOf } from '../text';

// Only the end of a longer transcript is sent and drawn, until the writer asks for more.
const eventsAtFirst = 1000;

/** A run so far, or a new one. What a new one does not say comes from the story's what-if. */
type Origin = { code: string } | { from: string | undefined };

/** The server keeps nothing of a run: its replay code is all there is to remember. */
class PlayPanel {
  readonly panel: StoryPanel<ToPage, FromPage>;

  private shown: Run | undefined;
  private isRefused = false;
  private last = eventsAtFirst;
  private turn = Promise.resolve();

  constructor(
    context: vscode.ExtensionContext,
    story: FollowedStory,
    /** What an edit plays again. It outlasts an edit that it does not fit, so that undoing that brings the run back. */
    private whole: Origin,
    closed: () => void,
  ) {
    this.panel = new StoryPanel(context, story, {
      name: 'play',
      title: 'Play',
      refresh: () => {
        this.inTurn(() => this.replay('code' in this.whole ? 'edit' : 'start'));
      },
      receive: (message) => {
        this.inTurn(() => this.receive(message));
      },
      closed,
    });
  }

  startOver(story: FollowedStory, start: Origin): void {
    this.panel.show();
    this.inTurn(() => {
      this.panel.story.holdAs(story);
      this.whole = start;
      return this.replay('start');
    });
  }

  /** Each move needs the code that the one before it gave. */
  private inTurn(work: () => Promise<void>): void {
    this.turn = this.turn.then(work).catch((error: unknown) => {
      this.isRefused = true;
      this.panel.post({ type: 'refusal', message: messageOf(error) });
    });
  }

  private async receive(message: FromPage): Promise<void> {
    if (message.type === 'move') {
      await this.move(message.move);
    } else if (message.type === 'earlier') {
      this.last *= 4;
      await this.replay('earlier');
    } else if (message.type === 'accept') {
      await this.acceptOffer();
    } else if (this.shown) {
      await vscode.env.clipboard.writeText(this.shown.code);
    }
  }

  private async acceptOffer(): Promise<void> {
    // The offer on the page may be older than the last edit of the settings.
    const { offer } = await this.ask(this.whole);
    if (offer) {
      await applyAndSaveSettings(await this.panel.story.server.editFrom(offer.edit));
    }
    await this.replay('move');
  }

  private move(move: Move): Promise<void> {
    const startsOver = 'reroll' in move || 'seed' in move || 'code' in move;
    return this.play({ code: this.shown?.code, ...move }, startsOver ? 'start' : 'move');
  }

  private replay(cause: Cause): Promise<void> {
    return this.play(this.whole, cause);
  }

  private ask(params: object): Promise<Run> {
    return this.panel.story.ask<Run>('dialoguedown/play', { ...params, last: this.last });
  }

  private async play(params: { code?: string; from?: string }, cause: Cause): Promise<void> {
    if (cause === 'start') {
      this.last = eventsAtFirst;
    }
    const run = await this.ask(params);
    // A save, or an edit of another story, must not disturb the page.
    const isNews = cause !== 'edit' || this.isRefused || !isDeepStrictEqual(run, this.shown);
    this.shown = run;
    this.isRefused = false;
    this.whole = { code: run.misfit && params.code ? params.code : run.code };
    if (isNews) {
      this.panel.post({ type: 'run', run, cause });
    }
  }
}

export function play(server: Server, context: vscode.ExtensionContext): vscode.Disposable[] {
  const players = new Panels<PlayPanel>();

  /** A lens gives a URI as text and an anchor; a title bar gives a URI and something of its own. */
  async function onCommand(script: unknown, anchor: unknown): Promise<void> {
    const story = await storyToShow(server, typeof script === 'string' ? vscode.Uri.parse(script) : script);
    if (!story) {
      return;
    }
    const start = { from: typeof anchor === 'string' ? anchor : undefined };
    const player = players.of(story);
    if (player) {
      player.startOver(story, start);
    } else {
      players.add((closed) => new PlayPanel(context, story, start, closed));
    }
  }

  return [vscode.commands.registerCommand(playCommand, onCommand), vscode.Disposable.from(players)];
}
