import * as vscode from 'vscode';
import type { Cause, Continuation, FromPage, Move, Run, ToPage } from '../../webview/play/messages';
import { ScriptPanel } from '../panel';
import { Panels, scriptToShow } from '../panels';
import { playCommand, type Server } from '../server';
import { messageOf } from '../text';

// Only the end of a longer transcript is sent and drawn, until the writer asks for more.
const eventsAtFirst = 1000;

/** What is missing comes from the script's what-if. */
type Start = Partial<Pick<Continuation, 'from' | 'set'>>;

/** The server keeps nothing of a run: its replay code is all there is to remember. */
class PlayPanel {
  readonly panel: ScriptPanel<ToPage, FromPage>;

  private shown: Run | undefined;
  /** What an edit plays again. It outlasts an edit that it does not fit, so that undoing that brings the run back. */
  private whole: { code: string } | Start;
  private last = eventsAtFirst;
  private turn = Promise.resolve();

  constructor(
    server: Server,
    context: vscode.ExtensionContext,
    uri: vscode.Uri,
    start: Start,
    private readonly playElsewhere: (uri: vscode.Uri, start: Start) => void,
    closed: () => void,
  ) {
    this.whole = start;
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

  startOver(start: Start): void {
    this.panel.show();
    this.inTurn(() => this.play(start, 'start'));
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
    } else if (message.type === 'continue') {
      if (this.shown?.continuation) {
        await this.continueIn(this.shown.continuation);
      }
    } else if (this.shown) {
      await vscode.env.clipboard.writeText(this.shown.code);
    }
  }

  /** The next script opens over this one, so that its panel opens over this panel, which keeps its run. */
  private async continueIn({ uri, from, set }: Continuation): Promise<void> {
    const next = vscode.Uri.parse(uri);
    const shown = vscode.window.visibleTextEditors.find(({ document }) => this.panel.follows(document.uri));
    await vscode.window.showTextDocument(next, { viewColumn: shown?.viewColumn ?? vscode.ViewColumn.One });
    this.playElsewhere(next, { from, set });
  }

  private move(move: Move): Promise<void> {
    const startsOver = 'reroll' in move || 'seed' in move || 'code' in move;
    return this.play({ code: this.shown?.code, ...move }, startsOver ? 'start' : 'move');
  }

  private replay(cause: Cause): Promise<void> {
    return this.play(this.whole, cause);
  }

  private async play(params: { code?: string } & Start, cause: Cause): Promise<void> {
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
  function onCommand(script: unknown, anchor: unknown): void {
    const uri = scriptToShow(typeof script === 'string' ? vscode.Uri.parse(script) : script);
    if (uri) {
      playFrom(uri, { from: typeof anchor === 'string' ? anchor : undefined });
    }
  }

  function playFrom(uri: vscode.Uri, start: Start): void {
    const player = players.of(uri);
    if (player) {
      player.startOver(start);
    } else {
      players.add((closed) => new PlayPanel(server, context, uri, start, playFrom, closed));
    }
  }

  return [vscode.commands.registerCommand(playCommand, onCommand), vscode.Disposable.from(players)];
}
