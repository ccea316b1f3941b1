import type * as vscode from 'vscode';

/** At the server's own level. The client library would call every line an error. */
export function writeToLog(log: vscode.LogOutputChannel, level: string | undefined, message: string): void {
  if (level === 'error' || level === 'critical') {
    log.error(message);
  } else if (level === 'warning') {
    log.warn(message);
  } else {
    log.info(message);
  }
}
