import * as vscode from 'vscode';
import { activeScript } from '../documents';
import type { Server } from '../server';
import { forLabel, forNotification, messageOf } from '../text';
import { describe, pickWhatIf, type WhatIf, type WhatIfOptions, type WhatIfState } from './whatIfPicker';

const longestStatus = 60;

export function whatIf(server: Server): vscode.Disposable[] {
  // The server keeps the what-ifs. These are copies, by URI, for the status bar.
  const descriptions = new Map<string, string>();
  const status = vscode.window.createStatusBarItem('whatIf', vscode.StatusBarAlignment.Left);
  status.name = 'DialogueDown What-If';
  status.command = 'dialoguedown.whatIf';
  status.backgroundColor = new vscode.ThemeColor('statusBarItem.warningBackground');

  function showStatus(): void {
    const description = descriptions.get(activeScript()?.uri.toString() ?? '');
    if (!description) {
      status.hide();
      return;
    }
    const short = description.length > longestStatus ? `${description.slice(0, longestStatus).trimEnd()}…` : description;
    status.text = `$(beaker) What if: ${forLabel(short)}`;
    status.tooltip = `The odds in this script suppose: ${description}. Click to change or clear that.`;
    status.show();
  }

  async function change(choose: (options: WhatIfOptions) => Promise<WhatIf | undefined>): Promise<void> {
    const [client, document] = [server.client, activeScript()];
    if (!client || !document) {
      void vscode.window.showInformationMessage(
        client ? 'A what-if belongs to a script. Open one first.' : 'The DialogueDown server is not running.',
      );
      return;
    }
    const textDocument = { uri: document.uri.toString() };
    try {
      const options = await client.sendRequest<WhatIfOptions>('dialoguedown/whatIfOptions', { textDocument });
      const chosen = await choose(options);
      if (chosen) {
        await client.sendRequest('dialoguedown/whatIf', { textDocument, from: chosen.from, set: chosen.set });
      }
    } catch (error) {
      void vscode.window.showErrorMessage(forNotification(messageOf(error)));
    }
  }

  return [
    vscode.Disposable.from(status),
    vscode.commands.registerCommand('dialoguedown.whatIf', () => change(pickWhatIf)),
    vscode.commands.registerCommand('dialoguedown.clearWhatIf', () => change(() => Promise.resolve({ set: {} }))),
    vscode.window.onDidChangeActiveTextEditor(showStatus),
    vscode.workspace.onDidCloseTextDocument((document) => {
      descriptions.delete(document.uri.toString());
      showStatus();
    }),
    server.onDidStart((client) => {
      client.onNotification('dialoguedown/whatIfChanged', (state: WhatIfState) => {
        descriptions.set(state.textDocument.uri, describe(state));
        showStatus();
      });
      // A server that stops takes its what-ifs with it.
      client.onDidChangeState(() => {
        descriptions.clear();
        showStatus();
      });
    }),
  ];
}
