import * as vscode from 'vscode';
import { configurations } from '../documents';

/** Claiming the two names in the manifest would take them from a TOML extension, so only plain text is taken. */
export function settingsColours(): vscode.Disposable[] {
  // A change of language opens the document anew, and a writer who goes back to plain text may stay there.
  const seen = new WeakSet<vscode.TextDocument>();
  function colour(document: vscode.TextDocument): void {
    if (!seen.has(document) && document.languageId === 'plaintext' && vscode.languages.match(configurations(), document)) {
      void vscode.languages.setTextDocumentLanguage(document, 'dialoguedown-settings');
    }
    seen.add(document);
  }
  vscode.workspace.textDocuments.forEach(colour);
  return [vscode.workspace.onDidOpenTextDocument(colour)];
}
