import * as vscode from 'vscode';
import type { Place } from '../webview/shared/messages';
import { isScript } from './documents';
import { showError } from './text';

/** Where the file already shows, or else where scripts do, and never over a panel. */
function columnFor(file: vscode.Uri): vscode.ViewColumn | undefined {
  const editors = vscode.window.visibleTextEditors.filter(({ viewColumn }) => viewColumn !== undefined);
  const editor =
    editors.find(({ document }) => document.uri.toString() === file.toString()) ??
    editors.find(({ document }) => isScript(document));
  const panelColumns = vscode.window.tabGroups.all
    .filter(({ activeTab }) => activeTab?.input instanceof vscode.TabInputWebview)
    .map(({ viewColumn }) => viewColumn);
  const { One, Two, Three, Four } = vscode.ViewColumn;
  return editor?.viewColumn ?? [One, Two, Three, Four].find((column) => !panelColumns.includes(column));
}

/** Puts the cursor at a place that was clicked in a panel. */
export async function reveal({ uri, range: { start } }: Place): Promise<void> {
  const file = vscode.Uri.parse(uri);
  try {
    await vscode.window.showTextDocument(file, {
      viewColumn: columnFor(file),
      selection: new vscode.Range(start.line, start.character, start.line, start.character),
    });
  } catch (error) {
    showError(error);
  }
}
