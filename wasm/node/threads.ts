import { parentPort, Worker } from 'node:worker_threads';
import { reasonFor } from '../engine';
import type { Port, Thread } from '../solvers';

export function startThread(script: string): Thread {
  // The map's layout recurses as deep as the story is long.
  const worker = new Worker(script, { resourceLimits: { stackSizeMb: 32 } });
  let reason = 'its worker has ended';
  worker.on('error', (fault) => (reason = reasonFor(fault)));
  return {
    post: (message) => {
      worker.postMessage(message);
    },
    listen: (listener) => worker.on('message', listener),
    onDeath: (listener) =>
      worker.on('exit', () => {
        listener(reason);
      }),
    end: () => void worker.terminate(),
  };
}

/** In a worker. */
export const parent: Port = {
  post: (message) => parentPort?.postMessage(message),
  listen: (listener) => parentPort?.on('message', listener),
};
