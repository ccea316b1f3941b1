import * as vscode from 'vscode';
import { fileSchemes } from '../documents';
import { serverPathSetting } from '../platform';
import type { Server } from '../server';

export function serverCommands(server: Server): vscode.Disposable[] {
  let schemes = fileSchemes().join();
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
    vscode.workspace.onDidChangeWorkspaceFolders(async () => {
      if (schemes !== fileSchemes().join()) {
        schemes = fileSchemes().join();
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
