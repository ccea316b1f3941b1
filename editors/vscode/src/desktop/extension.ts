import type * as vscode from 'vscode';
import { startThread } from '../../../../wasm/node/threads';
import { activateOn } from '../extension';
import { nativeLauncher } from './executable';

export { deactivate } from '../extension';

export function activate(context: vscode.ExtensionContext): Promise<void> {
  return activateOn(context, {
    startThread: () => startThread(context.asAbsolutePath('dist/desktop/worker.js')),
    nativeLauncher: () => nativeLauncher(context.extensionPath),
  });
}
