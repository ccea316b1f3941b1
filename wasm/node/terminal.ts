import * as fs from 'node:fs';
import * as path from 'node:path';
import { isatty } from 'node:tty';
import { pathToFileURL } from 'node:url';
import type { LogLevel, Terminal } from '../engine';
import { createEmptyFile, plainly, replaceFile } from './disk';

const retryMilliseconds = 5;
/** A client that never reads standard error loses log lines, and keeps its server. */
const mostUnreadLog = 2 ** 16;

let logFile: number | undefined;

/** A parent process may hand us streams that do not wait. */
function patiently(move: () => number): number {
  for (;;) {
    try {
      return move();
    } catch (fault) {
      const { code } = fault as NodeJS.ErrnoException;
      if (code === 'EOF') {
        return 0;
      }
      if (code !== 'EAGAIN') {
        throw fault;
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, retryMilliseconds);
    }
  }
}

export const terminal: Terminal = {
  environment: ['NO_COLOR', 'TERM'].map((name) => `${name}=${process.env[name] ?? ''}`),
  programFolder: pathToFileURL(__dirname).href,
  isInteractive: () => isatty(1),
  read: (into) => patiently(() => fs.readSync(0, into)),
  write(descriptor, bytes) {
    // Only Node's streams give a Windows console its colours, and every alphabet.
    if (isatty(descriptor)) {
      (descriptor === 1 ? process.stdout : process.stderr).write(bytes.slice());
      return;
    }
    for (let done = 0; done < bytes.length; ) {
      done += patiently(() => fs.writeSync(descriptor, bytes, done));
    }
  },
  placeOf: (typed) => path.resolve(typed),
  replaceFile,
  createEmptyFile,
  openLog(file) {
    logFile = plainly(() => {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      return fs.openSync(file, 'a');
    });
  },
  processExists(id) {
    try {
      return process.kill(id, 0);
    } catch (fault) {
      return (fault as NodeJS.ErrnoException).code === 'EPERM';
    }
  },
};

/** A line that cannot be written is lost. */
export function log(level: LogLevel, message: string): void {
  const line = `[${new Date().toISOString().replace('T', ' ').slice(0, -1)}] [${level}] ${message}\n`;
  try {
    if (logFile !== undefined) {
      fs.writeSync(logFile, line);
    } else if (process.stderr.writableLength < mostUnreadLog) {
      process.stderr.write(line);
    }
  } catch {
    // A log never stops the server.
  }
}
