// Nothing here edits a script as it is typed: the editor tells of a key only after the next may have gone down.

import * as vscode from 'vscode';
import { scriptLanguage } from '../documents';
import { jumpSnippet } from '../typing/snippets';

function offerScenesAfterArrow({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
  const isTypedIn = vscode.window.activeTextEditor?.document === document && document.languageId === scriptLanguage;
  if (isTypedIn && !reason && contentChanges[0]?.text === jumpSnippet) {
    void vscode.commands.executeCommand('editor.action.triggerSuggest');
  }
}

export function typing(): vscode.Disposable[] {
  return [vscode.workspace.onDidChangeTextDocument(offerScenesAfterArrow)];
}
