import { inspect } from 'node:util';
import * as vscode from 'vscode';
import { type Executable, serverPathSetting } from './executable';
import { forNotification, messageOf } from './text';

export function reportPassedOver(setting: string): void {
  const reason = `${serverPathSetting} (${setting}) is a relative path, which counts only in a folder that you trust`;
  void vscode.window.showWarningMessage(forNotification(`The built-in DialogueDown server is used, because ${reason}.`));
}

export async function reportStartFailure(
  executable: Executable,
  error: unknown,
  log: vscode.LogOutputChannel,
): Promise<void> {
  log.error(`Could not start ${executable.command}: ${inspect(error)}`);
  const failure = forNotification(`${executable.command}: ${messageOf(error)}`);
  const remedy = executable.bundled
    ? `Install the extension built for ${process.platform}-${process.arch}, or name another server in the settings.`
    : `Correct the setting ${serverPathSetting}, or clear it to use the built-in server.`;
  const choice = await vscode.window.showErrorMessage(
    `Scripts are not being checked, because the DialogueDown server could not start (${failure}). ${remedy}`,
    'Open Settings',
    'Show Log',
  );
  if (choice === 'Open Settings') {
    await vscode.commands.executeCommand('workbench.action.openSettings', serverPathSetting);
  } else if (choice === 'Show Log') {
    log.show(true);
  }
}
