import * as vscode from 'vscode';
import type { Reveal } from '../webview/shared/messages';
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

/** An editor without the focus shows no cursor. */
const shownLine = vscode.window.createTextEditorDecorationType({
  isWholeLine: true,
  backgroundColor: new vscode.ThemeColor('editor.selectionHighlightBackground'),
});
let unmark: (() => void) | undefined;

/** Until the writer goes to a script, or another line is marked. */
function mark(editor: vscode.TextEditor, line: vscode.Range): void {
  editor.setDecorations(shownLine, [line]);
  const listener = vscode.window.onDidChangeActiveTextEditor((active) => active && unmark?.());
  unmark = () => {
    unmark = undefined;
    listener.dispose();
    editor.setDecorations(shownLine, []);
  };
}

/** Puts the cursor at a place that was clicked in a panel. */
export async function reveal({ place, toEdit }: Reveal): Promise<void> {
  const file = vscode.Uri.parse(place.uri);
  const { line, character } = place.range.start;
  const selection = new vscode.Range(line, character, line, character);
  try {
    const editor = await vscode.window.showTextDocument(file, { viewColumn: columnFor(file), selection, preserveFocus: !toEdit });
    unmark?.();
    if (!toEdit) {
      mark(editor, selection);
    }
  } catch (error) {
    showError(error);
  }
}
