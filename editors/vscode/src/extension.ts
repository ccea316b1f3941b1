import * as vscode from 'vscode';
import { play } from './features/play';
import { sending } from './features/sending';
import { serverCommands } from './features/serverCommands';
import { settingsColours } from './features/settingsColours';
import { storyMap } from './features/storyMap';
import { typing } from './features/typing';
import { whatIf } from './features/whatIf';
import type { Platform } from './platform';
import { Server } from './server';

/** A feature registers itself with the editor, and returns what must be disposed of at the end. */
type Feature = (server: Server, context: vscode.ExtensionContext) => vscode.Disposable[];

const features: Feature[] = [serverCommands, whatIf, play, storyMap, sending, typing, settingsColours];

let running: Server | undefined;

export async function activateOn(context: vscode.ExtensionContext, platform: Platform): Promise<void> {
  const server = new Server(context.extensionUri, platform);
  running = server;
  context.subscriptions.push(server, ...features.flatMap((feature) => feature(server, context)));
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
