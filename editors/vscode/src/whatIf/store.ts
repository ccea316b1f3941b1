import * as vscode from 'vscode';
import { afterRename } from '../documents';
import type { WhatIf } from './messages';

const storageKey = 'whatIfs';

export interface KeptWhatIf extends WhatIf {
  readonly notes: readonly string[];
}

/** In a whole story, `from` is a script's path from the settings file, and then perhaps an anchor. */
function fromAfterRename(from: string, settings: vscode.Uri, rename: vscode.FileRenameEvent): string {
  const [, name, anchor = ''] = /^(.*\.md)(#[^#]*)?$/i.exec(from) ?? [];
  if (name === undefined) {
    return from;
  }
  const script = afterRename(vscode.Uri.joinPath(settings, '..', name), rename);
  const folders = afterRename(settings, rename).path.split('/').slice(0, -1);
  const parts = script.path.split('/');
  const shared = [...folders, undefined].findIndex((folder, i) => folder !== parts[i]);
  return '../'.repeat(folders.length - shared) + parts.slice(shared).join('/') + anchor;
}

/** Each story's what-if, kept with the workspace so that it outlasts the server and the window. */
export class WhatIfStore {
  private readonly byStory: Map<string, KeptWhatIf>;

  constructor(private readonly storage: vscode.Memento) {
    this.byStory = new Map(storage.get<[string, KeptWhatIf][]>(storageKey, []));
  }

  get isEmpty(): boolean {
    return this.byStory.size === 0;
  }

  get(story: string): KeptWhatIf | undefined {
    return this.byStory.get(story);
  }

  set(story: string, whatIf: KeptWhatIf | undefined): void {
    if (whatIf) {
      this.byStory.set(story, whatIf);
    } else {
      this.byStory.delete(story);
    }
    // The next window's first new document would get the same name.
    const lasting = [...this.byStory].filter(([uri]) => !uri.startsWith('untitled:'));
    void this.storage.update(storageKey, lasting);
  }

  /** The server follows renames too, but only for what it holds, and tells only the scripts that are open. */
  followRename(rename: vscode.FileRenameEvent): void {
    for (const [story, whatIf] of [...this.byStory]) {
      const uri = vscode.Uri.parse(story);
      const from = whatIf.from && fromAfterRename(whatIf.from, uri, rename);
      this.set(story, undefined);
      this.set(afterRename(uri, rename).toString(), { ...whatIf, from });
    }
  }
}
