// The editor's own list would offer snippets in the middle of speech, so they join the server's list instead.

import * as vscode from 'vscode';
import snippets from '../../language/snippets.json';

type Snippet = (typeof snippets)[keyof typeof snippets];

interface Line {
  /** The indentation of options, and the `>` of if blocks. */
  readonly margin: string;
  /** Empty unless the line starts an option. */
  readonly marker: string;
  readonly words: string;
}

/** It is only the arrow, since the list of scenes has the rest. */
export const jumpSnippet = snippets.Jump.body;

function lineAt(document: vscode.TextDocument, number: number): Line {
  const { text } = document.lineAt(number);
  const [lead = '', margin = '', marker = ''] = /^([ \t>]*)((?:[-*+]|\d{1,2}[.)]) )?/.exec(text) ?? [];
  return { margin, marker, words: text.slice(lead.length) };
}

/** Names and narration start with a capital, so a word that does must be whole. */
function isCalledUp({ prefix }: Snippet, typed: string): boolean {
  return prefix.startsWith(typed) || typed.toLowerCase() === prefix;
}

function itemFor({ prefix, description, body }: Snippet, line: Line, cursor: vscode.Position): vscode.CompletionItem {
  // The setting that hides the editor's own snippets hides every item of that kind.
  const item = new vscode.CompletionItem({ label: prefix, description }, vscode.CompletionItemKind.Keyword);
  const [first = '', ...rest] = [body].flat();
  const lines = [first, ...rest.map((text) => (line.margin + text).trimEnd())];
  item.insertText = new vscode.SnippetString(lines.join('\n'));
  item.keepWhitespace = true;
  item.range = new vscode.Range(cursor.translate(0, -line.words.length), cursor);
  // After a speaker whose name starts alike, in whichever case it is typed.
  item.filterText = prefix.toUpperCase();
  item.sortText = `~${prefix}`;
  return item;
}

/** Those that fit a word that is alone at the start of a paragraph. */
export function snippetsAt(document: vscode.TextDocument, cursor: vscode.Position): vscode.CompletionItem[] {
  const line = lineAt(document, cursor.line);
  const above = cursor.line > 0 ? lineAt(document, cursor.line - 1) : undefined;
  const startsParagraph = !above || above.marker + above.words === '' || above.words.startsWith('#') || line.marker !== '';
  if (!startsParagraph || !cursor.isEqual(document.lineAt(cursor).range.end)) {
    return [];
  }
  return Object.values(snippets)
    .filter((snippet) => isCalledUp(snippet, line.words) && !(line.marker && Array.isArray(snippet.body)))
    .map((snippet) => itemFor(snippet, line, cursor));
}
