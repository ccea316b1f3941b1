import * as vscode from 'vscode';
import { activeScript, askForScript } from '../documents';
import type { Server } from '../server';
import { forLabel, forNotification, messageOf } from '../text';
import { describe, pickWhatIf, type WhatIf, type WhatIfOptions, type WhatIfState } from './whatIfPicker';

const longestStatus = 60;

export function whatIf(server: Server): vscode.Disposable[] {
  // The server keeps the what-ifs. These are copies, by URI, for the status bar.
  const states = new Map<string, WhatIf>();
  // It forgets one with its script, and a tab can close just because another file was clicked.
  const ofClosedScripts = new Map<string, WhatIf>();
  const status = vscode.window.createStatusBarItem('whatIf', vscode.StatusBarAlignment.Left);
  status.name = 'DialogueDown What-If';
  status.command = 'dialoguedown.whatIf';
  status.backgroundColor = new vscode.ThemeColor('statusBarItem.warningBackground');

  function showStatus(): void {
    const description = describe(states.get(activeScript()?.uri.toString() ?? '') ?? { set: {} });
    void vscode.commands.executeCommand('setContext', 'dialoguedown.hasWhatIf', description !== '');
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
    if (!client) {
      void vscode.window.showInformationMessage('The DialogueDown server is not running.');
      return;
    }
    if (!document) {
      askForScript();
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

  async function restore(): Promise<void> {
    const uri = activeScript()?.uri.toString() ?? '';
    const [client, earlier] = [server.client, ofClosedScripts.get(uri)];
    if (!client || !earlier) {
      return;
    }
    ofClosedScripts.delete(uri);
    try {
      await client.sendRequest('dialoguedown/whatIf', { textDocument: { uri }, from: earlier.from, set: earlier.set });
    } catch (error) {
      void vscode.window.showWarningMessage(forNotification(`The what-if has ended. ${messageOf(error)}`));
    }
  }

  return [
    vscode.Disposable.from(status),
    vscode.commands.registerCommand('dialoguedown.whatIf', () => change(pickWhatIf)),
    vscode.commands.registerCommand('dialoguedown.clearWhatIf', () => change(() => Promise.resolve({ set: {} }))),
    vscode.window.onDidChangeActiveTextEditor(showStatus),
    vscode.window.onDidChangeActiveTextEditor(restore),
    vscode.workspace.onDidCloseTextDocument((document) => {
      const uri = document.uri.toString();
      const state = states.get(uri);
      // The next new document gets the same name.
      if (state && describe(state) && !document.isUntitled) {
        ofClosedScripts.set(uri, state);
      }
      states.delete(uri);
      showStatus();
    }),
    server.onDidStart((client) => {
      client.onNotification('dialoguedown/whatIfChanged', (state: WhatIfState) => {
        states.set(state.textDocument.uri, state);
        showStatus();
      });
      // A server that stops takes its what-ifs with it.
      client.onDidChangeState(() => {
        states.clear();
        showStatus();
      });
    }),
  ];
}
