import * as vscode from 'vscode';
import { scriptLanguage } from '../documents';
import { correctionAfter, type Correction } from '../typing/corrections';
import { enterRules } from '../typing/enterRules';
import { lineAt } from '../typing/margins';
import { jumpSnippet } from '../typing/snippets';

const mostAttempts = 20;

/** The editor refuses an edit that the next key has overtaken, so it is worked out again. */
async function apply(editor: vscode.TextEditor, number: number, correction: Correction, undoStopBefore: boolean): Promise<void> {
  const { document } = editor;
  for (let attempt = 0; attempt < mostAttempts && number < document.lineCount; attempt++) {
    const edit = correction(document, lineAt(document, number));
    if (!edit) {
      return;
    }
    const replace = (builder: vscode.TextEditorEdit): void => {
      builder.replace(edit.range, edit.newText);
    };
    if (await editor.edit(replace, { undoStopBefore, undoStopAfter: false })) {
      return;
    }
  }
}

function followTyping({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
  const editor = vscode.window.activeTextEditor;
  // Beside what is typed, the editor may remove indentation that it added.
  const [change, another] = contentChanges.filter(({ text }) => text !== '');
  if (editor?.document !== document || document.languageId !== scriptLanguage || reason || !change || another) {
    return;
  }
  const { start } = change.range;
  const correction = correctionAfter(document, change.text, start);
  if (correction) {
    // Undo takes back a correction by itself, but the tidying after an Enter together with that.
    void apply(editor, start.line, correction, !change.text.includes('\n'));
  } else if (change.text === jumpSnippet) {
    void vscode.commands.executeCommand('editor.action.triggerSuggest');
  }
}

export function typing(): vscode.Disposable[] {
  return [
    vscode.languages.setLanguageConfiguration(scriptLanguage, { onEnterRules: enterRules() }),
    vscode.workspace.onDidChangeTextDocument(followTyping),
  ];
}
