import * as vscode from 'vscode';
import type { Cause, FromPage, Move, Run, ToPage } from '../../webview/play/messages';
import { ScriptPanel } from '../panel';
import { Panels, scriptToShow } from '../panels';
import { playCommand, type Server } from '../server';
import { messageOf } from '../text';

// Only the end of a longer transcript is sent and drawn, until the writer asks for more.
const eventsAtFirst = 1000;

/** The server keeps nothing of a run: its replay code is all there is to remember. */
class PlayPanel {
  readonly panel: ScriptPanel<ToPage, FromPage>;

  private shown: Run | undefined;
  /** What an edit plays again. It outlasts an edit that it does not fit, so that undoing that brings the run back. */
  private whole: { code: string } | { from: string | undefined };
  private last = eventsAtFirst;
  private turn = Promise.resolve();

  constructor(
    server: Server,
    context: vscode.ExtensionContext,
    uri: vscode.Uri,
    from: string | undefined,
    closed: () => void,
  ) {
    this.whole = { from };
    this.panel = new ScriptPanel(server, context, uri, {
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

  startOver(from: string | undefined): void {
    this.panel.show();
    this.inTurn(() => this.play({ from }, 'start'));
  }

  /** Each move needs the code that the one before it gave. */
  private inTurn(work: () => Promise<void>): void {
    this.turn = this.turn.then(work).catch((error: unknown) => {
      this.panel.post({ type: 'refusal', message: messageOf(error) });
    });
  }

  private async receive(message: FromPage): Promise<void> {
    if (message.type === 'move') {
      await this.move(message.move);
    } else if (message.type === 'earlier') {
      this.last *= 4;
      await this.replay('earlier');
    } else if (this.shown) {
      await vscode.env.clipboard.writeText(this.shown.code);
    }
  }

  private move(move: Move): Promise<void> {
    const startsOver = 'reroll' in move || 'seed' in move || 'code' in move;
    return this.play({ code: this.shown?.code, ...move }, startsOver ? 'start' : 'move');
  }

  private replay(cause: Cause): Promise<void> {
    return this.play(this.whole, cause);
  }

  private async play(params: { code?: string; from?: string }, cause: Cause): Promise<void> {
    if (cause === 'start') {
      this.last = eventsAtFirst;
    }
    const run = await this.panel.ask<Run>('dialoguedown/play', { ...params, last: this.last });
    this.shown = run;
    this.whole = { code: run.misfit && params.code ? params.code : run.code };
    this.panel.post({ type: 'run', run, cause });
  }
}

export function play(server: Server, context: vscode.ExtensionContext): vscode.Disposable[] {
  const players = new Panels<PlayPanel>();

  /** A lens gives a URI as text and an anchor; a title bar gives a URI and something of its own. */
  function start(script: unknown, anchor: unknown): void {
    const uri = scriptToShow(typeof script === 'string' ? vscode.Uri.parse(script) : script);
    if (!uri) {
      return;
    }
    const from = typeof anchor === 'string' ? anchor : undefined;
    const player = players.of(uri);
    if (player) {
      player.startOver(from);
    } else {
      players.add((closed) => new PlayPanel(server, context, uri, from, closed));
    }
  }

  return [vscode.commands.registerCommand(playCommand, start), vscode.Disposable.from(players)];
}
