import { execFile, type ExecFileException } from 'node:child_process';
import * as fs from 'node:fs/promises';
import * as path from 'node:path';
import { promisify } from 'node:util';
import * as vscode from 'vscode';

export const serverPathSetting = 'dialoguedown.serverPath';

export interface Executable {
  readonly command: string;
  readonly bundled: boolean;
}

export function chooseExecutable(extensionPath: string): Executable {
  const chosen = vscode.workspace.getConfiguration().get(serverPathSetting, '').trim();
  if (chosen === '') {
    return { command: path.join(extensionPath, 'bin', 'dialogue-lsp'), bundled: true };
  }
  const isBareName = path.basename(chosen) === chosen;
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? '';
  return { command: isBareName ? chosen : path.resolve(folder, chosen), bundled: false };
}

/** Returns what the executable says its version is, or throws the reason that it cannot run, in a writer's words. */
export async function tryExecutable({ command, bundled }: Executable): Promise<string> {
  try {
    if (bundled) {
      // Some ways of copying an extension lose the permission to run its files.
      await fs.access(command, fs.constants.X_OK).catch(() => fs.chmod(command, 0o755));
    }
    const { stdout } = await promisify(execFile)(command, ['--version'], { timeout: 30_000 });
    return stdout.trim();
  } catch (error) {
    throw new Error(describeFailure(error as ExecFileException), { cause: error });
  }
}

function describeFailure(error: ExecFileException): string {
  switch (error.code) {
    case 'ENOENT':
      return 'there is no such file';
    case 'EACCES':
      return 'it is not a program that you may run';
    case 'ENOEXEC':
      return 'it was built for another kind of computer';
    default:
      return error.killed ? 'it does not answer' : 'it stops as soon as it starts';
  }
}
