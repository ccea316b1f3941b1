import * as vscode from 'vscode';
import { configurations } from './documents';

/** The writer did not open the settings, so they must not be left unsaved. A script is theirs to save. */
export async function applyAndSaveSettings(edit: vscode.WorkspaceEdit): Promise<void> {
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new Error('The settings could not be changed.');
  }
  for (const [file] of edit.entries()) {
    const document = await vscode.workspace.openTextDocument(file);
    if (vscode.languages.match(configurations(), document) > 0 && document.isDirty && !(await document.save())) {
      throw new Error(`${vscode.workspace.asRelativePath(file)} was changed, but could not be saved.`);
    }
  }
}
