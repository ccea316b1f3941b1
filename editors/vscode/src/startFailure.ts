import * as vscode from 'vscode';
import { serverPathSetting, type Launcher } from './platform';
import { forNotification, messageOf } from './text';

export async function reportStartFailure(launcher: Launcher, error: unknown, log: vscode.LogOutputChannel): Promise<void> {
  const cause = error instanceof Error && error.cause instanceof Error ? ` (${error.cause.message})` : '';
  log.error(`Could not start ${launcher.name}: ${messageOf(error)}${cause}`);
  const failure = forNotification(`${launcher.name}: ${messageOf(error)}`);
  const choice = await vscode.window.showErrorMessage(
    `Scripts are not being checked, because the DialogueDown server could not start (${failure}). ${launcher.remedy}`,
    'Open Settings',
    'Show Log',
  );
  if (choice === 'Open Settings') {
    await vscode.commands.executeCommand('workbench.action.openSettings', serverPathSetting);
  } else if (choice === 'Show Log') {
    log.show(true);
  }
}
