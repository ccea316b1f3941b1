import * as vscode from 'vscode';
import { activeScript, askForScript } from './documents';
import type { Server } from './server';
import { FollowedStory } from './story';
import { showError } from './text';

interface Owner {
  readonly panel: { readonly story: FollowedStory; dispose(): void };
}

/** The story of the script that a command was given, as by a title bar, or else of the one in the active editor. */
export async function storyToShow(server: Server, given: unknown): Promise<FollowedStory | undefined> {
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
export class Panels<Kind extends Owner> implements vscode.Disposable {
  private readonly open = new Set<Kind>();

  of(story: FollowedStory): Kind | undefined {
    return [...this.open].find(({ panel }) => panel.story.isSameAs(story));
  }

  /** `create` is given what the panel must call once it has closed. */
  add(create: (closed: () => void) => Kind): void {
    const made = create(() => this.open.delete(made));
    this.open.add(made);
  }

  dispose(): void {
    for (const { panel } of this.open) {
      panel.dispose();
    }
  }
}
