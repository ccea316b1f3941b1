import * as vscode from 'vscode';
import { ErrorCodes } from 'vscode-languageclient';
import { isScript } from '../documents';
import { onDidRename } from '../renames';
import { afterPause } from '../pause';
import { isRefusal, type Server } from '../server';
import { storyId, storyOf } from '../story';
import { forNotification, messageOf } from '../text';
import type { WhatIfState } from './messages';
import { WhatIfStore, type KeptWhatIf } from './store';

/** Notes each what-if that the server announces, and gives it back to a server that has lost it. */
export class WhatIfKeeper implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  /** A what-if has changed, or a script may have gone into another story. */
  readonly onDidChange = this.changed.event;

  private readonly store: WhatIfStore;
  /** The stories whose what-if the running server has. */
  private readonly held = new Set<string>();
  private readonly listeners: vscode.Disposable;
  private turn = Promise.resolve();

  constructor(
    private readonly server: Server,
    storage: vscode.Memento,
  ) {
    this.store = new WhatIfStore(storage);
    const restoreAll = (): void => {
      this.restore(vscode.workspace.textDocuments);
    };
    const later = afterPause(restoreAll);
    this.listeners = vscode.Disposable.from(
      this.changed,
      later,
      server.onDidChangeWhatIf((state) => {
        this.note(state);
      }),
      server.onDidStart(() => {
        this.held.clear();
        restoreAll();
      }),
      server.onDidChangeFiles(later.soon),
      onDidRename((move) => {
        this.store.followRename(move);
        later.soon();
      }),
      vscode.workspace.onDidOpenTextDocument((document) => {
        this.restore([document]);
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri, isUntitled }) => {
        // The server drops a lone script's, though a tab can close just because another file was clicked.
        this.held.delete(uri.toString());
        if (isUntitled) {
          this.store.set(uri.toString(), undefined);
        }
      }),
    );
  }

  /** The what-if of a script's story, if one is on. */
  async of(script: vscode.Uri): Promise<KeptWhatIf | undefined> {
    return this.store.isEmpty ? undefined : this.store.get((await storyOf(this.server, script)).uri);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private note({ story, place, from, set, player, notes }: WhatIfState): void {
    const isOn = Boolean(from) || Boolean(player) || Object.keys(set).length > 0;
    this.store.set(storyId(story), isOn ? { from: place ?? from, set, player, notes } : undefined);
    this.held.add(storyId(story));
    this.changed.fire();
  }

  /** In turn, so that each story is restored once. */
  private restore(documents: readonly vscode.TextDocument[]): void {
    this.turn = this.turn.then(async () => {
      for (const { uri } of this.store.isEmpty ? [] : documents.filter(isScript)) {
        // The what-if waits for a server that is down, or for settings that cannot be read.
        await this.restoreFor(uri).catch((error: unknown) => {
          this.server.log.debug(`The what-if was not restored: ${messageOf(error)}`);
        });
      }
      this.changed.fire();
    });
  }

  private async restoreFor(script: vscode.Uri): Promise<void> {
    const { uri: story, whole } = await storyOf(this.server, script);
    const ownWhatIf = whole ? this.store.get(script.toString()) : undefined;
    if (ownWhatIf) {
      // A lone script has become part of a story, which takes its what-if unless it has one.
      this.store.set(script.toString(), undefined);
      if (!this.store.get(story)) {
        this.store.set(story, ownWhatIf);
        this.held.delete(story);
      }
    }
    const kept = this.store.get(story);
    if (!kept || this.held.has(story)) {
      return;
    }
    try {
      this.note(await this.server.ask<WhatIfState>('dialoguedown/whatIf', script, { from: kept.from, set: kept.set, player: kept.player }));
    } catch (error) {
      if (!isRefusal(error, ErrorCodes.InvalidParams)) {
        throw error;
      }
      this.store.set(story, undefined);
      void vscode.window.showWarningMessage(
        forNotification(`The what-if no longer fits, so it is off. ${messageOf(error)}`),
      );
    }
  }
}
