import * as vscode from 'vscode';
import 'vscode-languageclient/browser';
import type { Thread } from '../../../../wasm/solvers';
import { activateOn } from '../extension';

export { deactivate } from '../extension';

function startThread(address: string): Thread {
  const worker = new Worker(address);
  return {
    post: (message) => {
      worker.postMessage(message);
    },
    listen: (listener) => {
      worker.onmessage = ({ data }) => {
        listener(data);
      };
    },
    onDeath: (listener) => {
      worker.onerror = ({ message }) => {
        listener(message);
      };
    },
    end: () => {
      worker.terminate();
    },
  };
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  // The editor starts no worker from the address of an extension that it has from a server.
  const script = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(context.extensionUri, 'dist/web/worker.js'));
  const address = URL.createObjectURL(new Blob([script.slice()], { type: 'text/javascript' }));
  await activateOn(context, { startThread: () => startThread(address), nativeLauncher: () => undefined });
}
