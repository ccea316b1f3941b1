import * as vscode from 'vscode';

// A path or a writer's words must stay text wherever the editor shows them.

/** A notification turns [text](target) into a link. */
export function forNotification(words: string): string {
  return words.replaceAll('](', '] (');
}

/** A label turns $(name) into an icon. */
export function forLabel(words: string): string {
  return words.replaceAll('$(', '\\$(');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(forNotification(messageOf(error)));
}
