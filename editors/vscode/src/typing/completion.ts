import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient';
import { scriptLanguage } from '../documents';
import { snippetsAt } from './snippets';

const closingMarks = /[?%"`)]*$/;

/** Leaves the closing marks that are already there. A cursor that passed them would be out of a snippet's blank. */
function keepClosingMarks(item: vscode.CompletionItem, line: string, cursor: vscode.Position): void {
  const { range, insertText } = item;
  if (!(range instanceof vscode.Range) || typeof insertText !== 'string') {
    return;
  }
  let marks = closingMarks.exec(line.slice(cursor.character, range.end.character))?.[0] ?? '';
  while (!insertText.endsWith(marks)) {
    marks = marks.slice(1);
  }
  item.insertText = insertText.slice(0, insertText.length - marks.length);
  item.range = range.with({ end: range.end.translate(0, -marks.length) });
}

/** The server's list, fitted to this editor's snippets. */
export const completion: Required<Middleware>['provideCompletionItem'] = async (document, cursor, context, token, next) => {
  if (document.languageId !== scriptLanguage) {
    return next(document, cursor, context, token);
  }
  const line = document.lineAt(cursor).text;
  const isAsked = context.triggerKind !== vscode.CompletionTriggerKind.TriggerCharacter;
  const snippets = isAsked ? snippetsAt(document, cursor) : [];
  const offered = await next(document, cursor, context, token);
  const items = offered instanceof vscode.CompletionList ? offered.items : (offered ?? []);
  for (const item of items) {
    keepClosingMarks(item, line, cursor);
  }
  // In one list, since the editor asks again at the next letter only where it got something at the last.
  return snippets.length > 0 ? new vscode.CompletionList([...items, ...snippets], true) : offered;
};
