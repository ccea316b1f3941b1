// The npm package's command, and its solvers' workers.

import { readFileSync } from 'node:fs';
import * as path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import { Exit, reasonFor } from '../engine';
import { Session } from '../session';
import { doJob, Solvers, type Job } from '../solvers';
import { disk } from './disk';
import { exitOnceSent, listen, send } from './stdio';
import { log, terminal } from './terminal';
import { parent, startThread } from './threads';

const exitTrouble = 2;

function statusAfter(cause: unknown): number {
  if (cause instanceof Exit) {
    return cause.status;
  }
  process.stderr.write(`dialogue-lsp: ${reasonFor(cause)}\n`);
  return exitTrouble;
}

function run(): void {
  // A limit on file sizes must fail the write, and not end the process.
  process.on('SIGXFSZ', () => undefined);
  const words = process.argv.slice(2);
  if (words[0]?.startsWith('-') === false) {
    // V8 would optimize hundreds of functions in the first second. That pays in a server, but a command is soon over.
    setFlagsFromString('--wasm-tiering-budget=1000000000');
  }
  const module = new WebAssembly.Module(readFileSync(path.join(__dirname, 'dialogue-lsp.wasm')));
  const solvers = new Solvers(
    module,
    () => startThread(__filename),
    (lane, news) => {
      session.enter((engine) => {
        engine.takeNews(lane, news);
      });
    },
  );
  const session = new Session(module, {
    isWindows: process.platform === 'win32',
    files: disk,
    terminal,
    log,
    send,
    startJob: solvers.start.bind(solvers),
    stopJob: solvers.stop.bind(solvers),
    soon: setImmediate,
    onEnd: (cause) => {
      exitOnceSent(statusAfter(cause));
    },
  });
  const status = session.engine.runCommand(words);
  if (status !== undefined) {
    process.exitCode = status;
    return;
  }
  const take = (bytes: Uint8Array): void => {
    session.enter((engine) => {
      engine.takeInput(bytes);
    });
  };
  listen(take);
  session.enter(() => undefined);
}

if (isMainThread) {
  try {
    run();
  } catch (cause) {
    process.exitCode = statusAfter(cause);
  }
} else {
  parent.listen((job) => {
    doJob(job as Job, parent);
  });
}
