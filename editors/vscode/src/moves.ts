import * as vscode from 'vscode';
import type { WorkspaceMiddleware } from 'vscode-languageclient';
import { afterRename } from './documents';

/** The same for a move and for its undoing. */
function nameOf({ files }: vscode.FileRenameEvent): string {
  return files.flatMap(({ oldUri, newUri }) => [oldUri.toString(), newUri.toString()]).sort().join('\n');
}

function save(document: vscode.TextDocument): void {
  if (vscode.workspace.getConfiguration('files', document).get('refactoring.autoSave')) {
    void document.save();
  }
}

/**
 * Saves the files whose links followed a move, as the editor does after any other refactoring. Left unsaved, they are
 * stale on disk and each gets a tab, and the editor cannot undo the edit of an open script that has moved since.
 */
export class Moves implements vscode.Disposable {
  /** For each move, the files that it changed, under their names from before it. */
  private readonly changedBy = new Map<string, vscode.Uri[]>();
  /** The writer may yet skip these changes. */
  private offered: { readonly edit: vscode.WorkspaceEdit; readonly changed: vscode.Uri[] } | undefined;
  /** Undo takes the files back first, and then their text. */
  private awaitingUndo = new Set<string>();

  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(this.textChanged.bind(this)),
    vscode.workspace.onDidRenameFiles(this.moved.bind(this)),
  );

  readonly willRenameFiles: Required<WorkspaceMiddleware>['willRenameFiles'] = async (event, next) => {
    const edit = await next(event);
    this.offered = edit ? { edit, changed: [] } : undefined;
    return edit;
  };

  dispose(): void {
    this.listeners.dispose();
  }

  private textChanged({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
    if (contentChanges.length === 0) {
      return;
    }
    if (this.offered?.edit.has(document.uri)) {
      this.offered.changed.push(document.uri);
    }
    if (reason === vscode.TextDocumentChangeReason.Undo && this.awaitingUndo.delete(document.uri.toString())) {
      save(document);
    }
  }

  private moved(event: vscode.FileRenameEvent): void {
    const changed = this.offered?.changed ?? this.changedBy.get(nameOf(event)) ?? [];
    this.changedBy.set(nameOf(event), changed);
    this.awaitingUndo = new Set(this.offered ? [] : changed.map(String));
    this.offered = undefined;
    const now = new Set(changed.map((file) => afterRename(file, event).toString()));
    vscode.workspace.textDocuments.filter(({ uri, isDirty }) => isDirty && now.has(uri.toString())).forEach(save);
  }
}
