import { execFile, type ExecFileException } from 'node:child_process';
import * as fs from 'node:fs/promises';
import * as os from 'node:os';
import * as path from 'node:path';
import { promisify } from 'node:util';
import * as vscode from 'vscode';

export const serverPathSetting = 'dialoguedown.serverPath';

export interface Executable {
  readonly command: string;
  /** Never a folder that is not trusted, since `PATH` may have relative entries. */
  readonly cwd: string;
  readonly bundled: boolean;
  /** The setting, if it is a relative path and there is no trusted folder to start from. */
  readonly passedOver?: string;
}

export function chooseExecutable(extensionPath: string): Executable {
  const setting = vscode.workspace.getConfiguration().get(serverPathSetting, '').trim();
  const chosen = setting.startsWith('~/') ? path.join(os.homedir(), setting.slice(2)) : setting;
  // The editor withholds an untrusted folder's own setting, but a relative path of the user's would lead into it too.
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  const cwd = folder ?? extensionPath;
  const builtIn = { command: path.join(extensionPath, 'bin', 'dialogue-lsp'), cwd, bundled: true };
  if (chosen === '') {
    return builtIn;
  }
  if (path.isAbsolute(chosen) || path.basename(chosen) === chosen) {
    return { command: chosen, cwd, bundled: false };
  }
  return folder ? { command: path.resolve(folder, chosen), cwd, bundled: false } : { ...builtIn, passedOver: chosen };
}

/** Returns what the executable says its version is, or throws the reason that it cannot run, in a writer's words. */
export async function tryExecutable({ command, cwd, bundled }: Executable): Promise<string> {
  try {
    if (bundled) {
      // Some ways of copying an extension lose the permission to run its files.
      await fs.access(command, fs.constants.X_OK).catch(() => fs.chmod(command, 0o755));
    }
    const { stdout } = await promisify(execFile)(command, ['--version'], { cwd, timeout: 30_000 });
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
