import * as vscode from 'vscode';
import type { Cause, FromPage, Move, Run, ToPage } from '../../webview/play/messages';
import { StoryPanel, type Seat } from '../panel';
import { Panels, storyAtHand } from '../panels';
import { playCommand, playToCommand, type Server } from '../server';
import { applyAndSaveSettings } from '../settingsEdit';
import type { FollowedStory } from '../story';
import { messageOf } from '../text';

// Only the end of a longer transcript is sent and drawn, until the writer asks for more.
const eventsAtFirst = 1000;

/** A run so far, or a new one. What a new one does not say comes from the story's what-if. */
type Origin = { code: string } | { from: string | undefined } | { to: { uri: string; line: number } };

/** The server keeps nothing of a run: its replay codes are all there is to remember. */
interface Memory {
  /** The run as the writer's last move left it. No edit changes it, so undoing any number brings that run back. */
  readonly made: Origin;
  /** The run as it last fitted, which goes on fitting through edits that add up to too much for `made`. */
  readonly followed?: string;
}

/** A pasted code of which nothing fits, such as another story's, is not worth the run that it would replace. */
function fitsNowhere({ misfit, omitted, transcript }: Run): boolean {
  return misfit !== undefined && omitted === 0 && !transcript.some(({ kind }) => kind === 'choice' || kind === 'setting');
}

class PlayPanel {
  private readonly panel: StoryPanel<ToPage, FromPage>;

  private shown: Run | undefined;
  private isRefused = false;
  private refusals = 0;
  private last = eventsAtFirst;
  private turn = Promise.resolve();

  constructor(
    seat: Seat,
    private memory: Memory,
  ) {
    this.panel = new StoryPanel(seat, {
      title: 'Play',
      refresh: (isPageBlank) => {
        this.inTurn(() => this.replay(isPageBlank || !this.shown ? 'return' : 'edit'));
      },
      receive: (message) => {
        this.inTurn(() => this.receive(message));
      },
      keep: () => this.memory,
    });
  }

  startOver(story: FollowedStory, start: Origin): void {
    this.inTurn(() => {
      this.panel.story.holdAs(story);
      this.memory = { made: start };
      return this.begin(start);
    });
  }

  /** Each move needs the code that the one before it gave. */
  private inTurn(work: () => Promise<void>): void {
    this.turn = this.turn.then(work).catch((error: unknown) => {
      this.isRefused = true;
      this.panel.post({ type: 'refusal', message: messageOf(error), refusals: ++this.refusals });
    });
  }

  private async receive(message: FromPage): Promise<void> {
    if (message.type === 'move') {
      // A click that ended a field was meant to follow its value, and would also wipe out why that was refused.
      if (message.refusals === this.refusals) {
        await this.move(message.move);
      }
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
    const { offer } = await this.recall();
    if (offer) {
      await applyAndSaveSettings(await this.panel.story.server.editFrom(offer.edit));
    }
    await this.replay('move');
  }

  private async move(move: Move): Promise<void> {
    const params = { code: this.shown?.code, ...move };
    if ('reroll' in move || 'seed' in move || 'code' in move) {
      await this.begin(params, 'code' in move);
    } else {
      this.adopt(await this.ask(params), params.code, 'move');
    }
  }

  private async begin(params: { code?: string; from?: string; to?: object }, isPasted = false): Promise<void> {
    const run = await this.ask(params, eventsAtFirst);
    if (isPasted && fitsNowhere(run)) {
      throw new Error(run.misfit);
    }
    this.last = eventsAtFirst;
    this.adopt(run, params.code, 'start');
  }

  private adopt(run: Run, given: string | undefined, cause: Cause): void {
    this.memory = { made: { code: run.misfit && given ? given : run.code } };
    this.show(run, cause);
  }

  private async replay(cause: Cause): Promise<void> {
    const { made } = this.memory;
    if (!('code' in made)) {
      await this.begin(made);
      return;
    }
    const run = await this.recall();
    if (!run.misfit) {
      this.memory = { made, followed: run.code };
    }
    // A save, or an edit of another story, must not disturb the page.
    if (cause !== 'edit' || this.isRefused || JSON.stringify(run) !== JSON.stringify(this.shown)) {
      this.show(run, cause);
    }
  }

  /** The run in the story as it now stands. */
  private async recall(): Promise<Run> {
    const { made, followed } = this.memory;
    if (followed === undefined) {
      return this.ask(made);
    }
    const run = await this.ask(made).catch(() => undefined);
    return run && !run.misfit ? run : this.ask({ code: followed });
  }

  private ask(params: object, last = this.last): Promise<Run> {
    return this.panel.story.ask<Run>('dialoguedown/play', { ...params, last });
  }

  private show(run: Run, cause: Cause): void {
    this.shown = run;
    this.isRefused = false;
    this.panel.post({ type: 'run', run, cause, refusals: this.refusals });
  }
}

export function play(server: Server, context: vscode.ExtensionContext): vscode.Disposable[] {
  const players = new Panels(server, context, 'play', (seat, memory: Memory) => new PlayPanel(seat, memory));

  /** A lens gives a URI as text; a title bar or a menu gives a URI and something of its own. */
  async function begin(script: unknown, start: Origin): Promise<void> {
    const story = await storyAtHand(server, typeof script === 'string' ? vscode.Uri.parse(script) : script);
    if (!story) {
      return;
    }
    const player = players.show(story);
    if (player) {
      player.startOver(story, start);
    } else {
      players.add(story, { made: start });
    }
  }

  const playFrom = (script: unknown, anchor: unknown): Promise<void> =>
    begin(script, { from: typeof anchor === 'string' ? anchor : undefined });

  async function playTo(script: unknown, line: unknown): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (typeof script === 'string' && typeof line === 'string') {
      await begin(script, { to: { uri: script, line: Number(line) } });
    } else if (editor) {
      const { uri } = editor.document;
      await begin(uri, { to: { uri: uri.toString(), line: editor.selection.active.line } });
    }
  }

  return [
    vscode.commands.registerCommand(playCommand, playFrom),
    vscode.commands.registerCommand(playToCommand, playTo),
    players.serializer,
  ];
}
