import * as vscode from 'vscode';
import { serverPathSetting } from '../executable';
import type { Server } from '../server';

export function serverCommands(server: Server): vscode.Disposable[] {
  return [
    vscode.commands.registerCommand('dialoguedown.restartServer', () => server.restart()),
    vscode.commands.registerCommand('dialoguedown.showLog', () => {
      server.log.show(true);
    }),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(serverPathSetting)) {
        await server.restart();
      }
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(async () => {
      if (vscode.workspace.getConfiguration().get(serverPathSetting)) {
        await server.restart();
      }
    }),
  ];
}
