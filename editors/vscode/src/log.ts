import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type * as vscode from 'vscode';

/** Copies the server's log at its own levels. The client library would call every line an error. */
export function copyToLog(input: Readable, log: vscode.LogOutputChannel): void {
  createInterface({ input }).on('line', (line) => {
    // The channel adds a time and a level of its own.
    const [, level, message = line] = /^\[[\d :.-]+\] \[(\w+)\] (.*)/.exec(line) ?? [];
    if (level === 'error' || level === 'critical') {
      log.error(message);
    } else if (level === 'warning') {
      log.warn(message);
    } else {
      log.info(message);
    }
  });
}
