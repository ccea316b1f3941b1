import * as vscode from 'vscode';
import { activeScript, askForScript } from '../documents';
import type { Server } from '../server';
import { forNotification, showError } from '../text';
import { WhatIfKeeper } from '../whatIf/keeper';
import type { WhatIf, WhatIfOptions, WhatIfState } from '../whatIf/messages';
import { pickWhatIf } from '../whatIf/picker';
import { whatIfStatus } from '../whatIf/status';

export function whatIf(server: Server, context: vscode.ExtensionContext): vscode.Disposable[] {
  const keeper = new WhatIfKeeper(server, context.workspaceState);

  async function change(choose: (options: WhatIfOptions) => Promise<WhatIf | undefined>): Promise<void> {
    const script = activeScript()?.uri;
    if (!script) {
      askForScript();
      return;
    }
    try {
      const options = await server.ask<WhatIfOptions>('dialoguedown/whatIfOptions', script);
      const chosen = await choose(options);
      if (chosen) {
        const { notes } = await server.ask<WhatIfState>('dialoguedown/whatIf', script, chosen);
        for (const note of notes.filter((each) => !options.current.notes.includes(each))) {
          void vscode.window.showWarningMessage(forNotification(note));
        }
      }
    } catch (error) {
      showError(error);
    }
  }

  return [
    vscode.Disposable.from(keeper, whatIfStatus(keeper)),
    vscode.commands.registerCommand('dialoguedown.whatIf', () => change(pickWhatIf)),
    vscode.commands.registerCommand('dialoguedown.clearWhatIf', () => change(() => Promise.resolve({ set: {} }))),
  ];
}
