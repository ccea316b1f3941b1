import * as vscode from 'vscode';
import type { TextDocumentFilter } from 'vscode-languageclient';
import { forNotification } from './text';

export const scriptLanguage = 'dialoguedown';
/** The compiler takes the suffix in any letter case, and a glob has no flag for that. */
export const scriptGlob = '**/*.[dD][iI][aA][lL][oO][gG][uU][eE].[mM][dD]';

/** Those of real files, as against the old side of a diff, which would list each problem a second time. */
export function fileSchemes(): string[] {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return [...new Set(['file', 'vscode-remote', 'vscode-vfs', ...folders.map(({ uri }) => uri.scheme)])];
}

export function scripts(): (TextDocumentFilter & vscode.DocumentFilter)[] {
  return [
    ...[...fileSchemes(), 'untitled'].map((scheme) => ({ scheme, language: scriptLanguage })),
    // A user's `files.associations` can give scripts back to Markdown.
    ...fileSchemes().map((scheme) => ({ scheme, language: 'markdown', pattern: scriptGlob })),
  ];
}

export function configurations(): (TextDocumentFilter & vscode.DocumentFilter)[] {
  return fileSchemes().map((scheme) => ({ scheme, pattern: '**/{dialogue,dialogue-lsp}.toml' }));
}

export function isScript(document: vscode.TextDocument): boolean {
  return vscode.languages.match(scripts(), document) > 0;
}

export function activeScript(): vscode.TextDocument | undefined {
  const document = vscode.window.activeTextEditor?.document;
  return document && isScript(document) ? document : undefined;
}

/** Where a file is after it, or a folder around it, has been renamed. */
export function afterRename(file: vscode.Uri, { files }: vscode.FileRenameEvent): vscode.Uri {
  const move = files.find(({ oldUri }) => `${file.toString()}/`.startsWith(`${oldUri.toString()}/`));
  return move?.newUri.with({ path: move.newUri.path + file.path.slice(move.oldUri.path.length) }) ?? file;
}

/** For a command that needs a script, and finds none in the active editor. */
export function askForScript(): void {
  const uri = vscode.window.activeTextEditor?.document.uri;
  const name = uri && fileSchemes().includes(uri.scheme) ? uri.path.slice(uri.path.lastIndexOf('/') + 1) : '';
  const stem = /^(.*?)(\.dialogue)?(\.md|\.txt)?$/i.exec(name)?.[1] ?? name;
  const rule = "A script's name must end in .dialogue.md";
  const isMisnamed = stem !== name && !name.toLowerCase().endsWith('.dialogue.md');
  void vscode.window.showInformationMessage(
    forNotification(isMisnamed ? `${rule}. Rename ${name} to ${stem}.dialogue.md.` : `Open a script first. ${rule}.`),
  );
}
