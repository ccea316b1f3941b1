import { execFile, type ExecFileException } from 'node:child_process';
import { existsSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import * as os from 'node:os';
import * as path from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import * as vscode from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { writeToLog } from '../log';
import { clientNames, serverPathSetting, type Launcher } from '../platform';
import { forNotification } from '../text';

interface Executable {
  readonly command: string;
  /** Never a folder that is not trusted, since `PATH` may have relative entries. */
  readonly cwd: string;
  readonly bundled: boolean;
}

/** The one that the settings name, or else the one in a package for this platform. */
export function nativeLauncher(extensionPath: string): Launcher | undefined {
  const executable = chooseExecutable(extensionPath);
  if (executable.bundled && !existsSync(executable.command)) {
    return undefined;
  }
  const { command, cwd, bundled } = executable;
  return {
    name: command,
    remedy: bundled
      ? 'Install the universal package of the extension, or name another server in the settings.'
      : `Correct the setting ${serverPathSetting}, or clear it to use the built-in server.`,
    async createClient(options, log) {
      // Left to find out for itself, the client library shows several messages, and none says what to do.
      log.info(`It is ${await tryExecutable(executable)}`);
      const server = { command, options: { cwd }, transport: TransportKind.stdio };
      return new LanguageClient(...clientNames, server, { ...options, stdioOptions: { stdout: copyToLog, stderr: copyToLog } });
    },
  };
}

function copyToLog(input: Readable, log: vscode.LogOutputChannel): void {
  createInterface({ input }).on('line', (line) => {
    // The channel adds a time and a level of its own.
    const [, level, message = line] = /^\[[\d :.-]+\] \[(\w+)\] (.*)/.exec(line) ?? [];
    writeToLog(log, level, message);
  });
}

function chooseExecutable(extensionPath: string): Executable {
  const setting = vscode.workspace.getConfiguration().get(serverPathSetting, '').trim();
  const chosen = /^~[/\\]/.test(setting) ? path.join(os.homedir(), setting.slice(2)) : setting;
  // The editor withholds an untrusted folder's own setting, but a relative path of the user's would lead into it too.
  const first = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri : undefined;
  const folder = first?.scheme === 'file' ? first.fsPath : undefined;
  const cwd = folder ?? extensionPath;
  if (path.isAbsolute(chosen) || (chosen !== '' && path.basename(chosen) === chosen)) {
    return { command: chosen, cwd, bundled: false };
  }
  if (chosen !== '' && folder) {
    return { command: path.resolve(folder, chosen), cwd, bundled: false };
  }
  if (chosen !== '') {
    const reason = `${serverPathSetting} (${chosen}) is a relative path, which counts only in a folder that you trust`;
    void vscode.window.showWarningMessage(forNotification(`The built-in DialogueDown server is used, because ${reason}.`));
  }
  return { command: path.join(extensionPath, 'bin', 'dialogue-lsp'), cwd, bundled: true };
}

/** Returns what the executable says its version is, or throws the reason that it cannot run, in a writer's words. */
async function tryExecutable({ command, cwd, bundled }: Executable): Promise<string> {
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
