import * as vscode from 'vscode';
import { storyAtHand } from '../panels';
import type { Server } from '../server';
import { forNotification, showError } from '../text';
import { WhatIfKeeper } from '../whatIf/keeper';
import type { WhatIfOptions, WhatIfState } from '../whatIf/messages';
import { pickWhatIf, type Suppose } from '../whatIf/picker';
import { whatIfStatus } from '../whatIf/status';

export function whatIf(server: Server, context: vscode.ExtensionContext): vscode.Disposable[] {
  const keeper = new WhatIfKeeper(server, context.workspaceState);

  async function change(choose: (options: WhatIfOptions, suppose: Suppose) => Promise<void>): Promise<void> {
    const story = await storyAtHand(server);
    if (!story) {
      return;
    }
    try {
      const options = await story.ask<WhatIfOptions>('dialoguedown/whatIfOptions');
      await choose(options, async (chosen) => {
        const { notes } = await story.ask<WhatIfState>('dialoguedown/whatIf', chosen);
        for (const note of notes.filter((each) => !options.current.notes.includes(each))) {
          void vscode.window.showWarningMessage(forNotification(note));
        }
      });
    } catch (error) {
      showError(error);
    }
  }

  return [
    vscode.Disposable.from(keeper, whatIfStatus(keeper)),
    vscode.commands.registerCommand('dialoguedown.whatIf', () => change(pickWhatIf)),
    vscode.commands.registerCommand('dialoguedown.clearWhatIf', () => change((_, suppose) => suppose({ set: {} }))),
  ];
}
