import * as vscode from 'vscode';
import { isScript } from './documents';

/** Saving may trim lines, and add a last line end. */
const wordsOf = (document: vscode.TextDocument): string => document.getText().replace(/\s+/g, '');

/** A rename, or a draft's first save, which the editor reports only as a save of some file with the draft's words. */
export function onDidRename(listener: (move: vscode.FileRenameEvent) => void): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidRenameFiles(listener),
    vscode.workspace.onDidSaveTextDocument((saved) => {
      const drafts = vscode.workspace.textDocuments.filter((each) => each.isUntitled && isScript(each));
      const draft = isScript(saved) && drafts.find((each) => wordsOf(each) !== '' && wordsOf(each) === wordsOf(saved));
      if (draft) {
        listener({ files: [{ oldUri: draft.uri, newUri: saved.uri }] });
      }
    }),
  );
}
