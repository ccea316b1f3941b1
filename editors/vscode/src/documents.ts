import * as vscode from 'vscode';
import type { TextDocumentFilter } from 'vscode-languageclient/node';

// Only files and new documents: the old side of a diff would list each problem a second time.
export const scripts = [
  { scheme: 'file', language: 'dialoguedown' },
  { scheme: 'untitled', language: 'dialoguedown' },
  // A user's `files.associations` can give scripts back to Markdown.
  { scheme: 'file', language: 'markdown', pattern: '**/*.dialogue.md' },
] satisfies TextDocumentFilter[];

export const configurationGlob = '**/{dialogue,dialogue-lsp}.toml';
export const configurations = [{ scheme: 'file', pattern: configurationGlob }] satisfies TextDocumentFilter[];

export function activeScript(): vscode.TextDocument | undefined {
  const document = vscode.window.activeTextEditor?.document;
  return document && vscode.languages.match(scripts, document) > 0 ? document : undefined;
}
