import * as vscode from 'vscode';
import { afterRename, scriptGlob } from './documents';
import type { Server } from './server';

/** The answer to `dialoguedown/story`, as docs/protocol.md describes it. */
export interface Story {
  /** That of its settings file if it is `whole`, and otherwise that of its one script. */
  readonly uri: string;
  readonly title: string;
  readonly whole: boolean;
}

/** The server may spell a URI otherwise than the editor does. */
export function storyId(uri: string): string {
  return vscode.Uri.parse(uri).toString();
}

export async function storyOf(server: Server, script: vscode.Uri): Promise<Story> {
  const story = await server.ask<Story>('dialoguedown/story', script);
  return { ...story, uri: storyId(story.uri) };
}

export interface KeptStory {
  readonly script: string;
  readonly story: Story;
}

/** A story, held by one of its scripts, since every request names a script. */
export class FollowedStory {
  private constructor(
    readonly server: Server,
    public script: vscode.Uri,
    private story: Story,
  ) {}

  static async of(server: Server, script: vscode.Uri): Promise<FollowedStory> {
    await vscode.workspace.openTextDocument(script);
    return new FollowedStory(server, script, await storyOf(server, script));
  }

  static from(server: Server, { script, story }: KeptStory): FollowedStory {
    return new FollowedStory(server, vscode.Uri.parse(script), story);
  }

  get kept(): KeptStory {
    return { script: this.script.toString(), story: this.story };
  }

  get title(): string {
    return this.story.title;
  }

  isSameAs(other: FollowedStory): boolean {
    return this.story.uri === other.story.uri || this.script.toString() === other.script.toString();
  }

  /** A bare anchor, or a run with no start, means something else in each script. */
  holdAs({ script, story }: FollowedStory): void {
    this.script = script;
    this.story = story;
  }

  followRename(rename: vscode.FileRenameEvent): void {
    this.script = afterRename(this.script, rename);
  }

  async ask<Answer>(method: string, params: object = {}, token?: vscode.CancellationToken): Promise<Answer> {
    if (this.story.whole && !(await exists(this.script))) {
      this.script = (await this.anotherScript()) ?? this.script;
    }
    if (this.script.scheme === 'untitled' && !hasTab(this.script)) {
      throw new Error('The draft was closed, and was not saved as a script.');
    }
    // A panel outlives the script's tab, and the server answers for a lone script only while that is open.
    const { uri } = await vscode.workspace.openTextDocument(this.script);
    // Naming a start, or moving a file, puts a script into another story.
    this.story = await storyOf(this.server, uri);
    return this.server.ask<Answer>(method, uri, params, token);
  }

  /** For when the script was deleted, or renamed outside the editor. */
  private async anotherScript(): Promise<vscode.Uri | undefined> {
    const folder = vscode.Uri.joinPath(vscode.Uri.parse(this.story.uri), '..');
    for (const script of await vscode.workspace.findFiles(new vscode.RelativePattern(folder, scriptGlob))) {
      const story = await storyOf(this.server, script).catch(() => undefined);
      if (story?.uri === this.story.uri) {
        return script;
      }
    }
    return undefined;
  }
}

function hasTab(file: vscode.Uri): boolean {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .some(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === file.toString());
}

function exists(file: vscode.Uri): Thenable<boolean> {
  return vscode.workspace.fs.stat(file).then(
    () => true,
    () => false,
  );
}
