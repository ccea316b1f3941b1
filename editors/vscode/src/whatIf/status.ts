import * as vscode from 'vscode';
import { startLabel } from '../../webview/shared/names';
import { onDidChangeActivePanel, scriptAtHand } from '../panels';
import { forLabel } from '../text';
import type { WhatIfKeeper } from './keeper';
import type { KeptWhatIf } from './store';

const longestStatus = 60;

function fill(item: vscode.StatusBarItem, { from, set, player, notes }: KeptWhatIf): void {
  const settings = Object.entries(set).map(([key, value]) => `${key} = ${value}`);
  const description = [...(from ? [`from ${startLabel(from)}`] : []), ...settings, ...(player ? [`player ${player}`] : [])].join(', ');
  const short = description.length > longestStatus ? `${description.slice(0, longestStatus).trimEnd()}…` : description;
  item.text = `$(beaker) What if: ${forLabel(short)}${notes.length > 0 ? ' $(warning)' : ''}`;
  item.tooltip = [`The odds in this story suppose: ${description}.`, ...notes, 'Click to change or clear that.'].join('\n');
}

/** Shows the what-if of the story at hand in the status bar. */
export function whatIfStatus(keeper: WhatIfKeeper): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('whatIf', vscode.StatusBarAlignment.Left);
  item.name = 'DialogueDown What-If';
  item.command = 'dialoguedown.whatIf';
  item.backgroundColor = new vscode.ThemeColor('statusBarItem.warningBackground');

  async function update(): Promise<void> {
    const script = scriptAtHand();
    // With no server there are no odds to warn of.
    const whatIf = script && (await keeper.of(script).catch(() => undefined));
    if (script?.toString() !== scriptAtHand()?.toString()) {
      return;
    }
    void vscode.commands.executeCommand('setContext', 'dialoguedown.hasWhatIf', whatIf !== undefined);
    if (whatIf) {
      fill(item, whatIf);
      item.show();
    } else {
      item.hide();
    }
  }

  return vscode.Disposable.from(
    item,
    keeper.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    onDidChangeActivePanel(update),
  );
}
