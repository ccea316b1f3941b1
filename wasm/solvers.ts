// Solves run in workers of their own, since ending the worker is the only way to stop one.

import { Engine, reasonFor } from './engine';

/** One end of the line to a worker. */
export interface Port {
  post(message: unknown): void;
  listen(listener: (message: unknown) => void): void;
}

export interface Thread extends Port {
  onDeath(listener: (reason: string) => void): void;
  end(): void;
}

export interface Job {
  readonly role: 'solver';
  readonly module: WebAssembly.Module;
  readonly lane: number;
  readonly job: Uint8Array;
}

type Report = { readonly news: Uint8Array | string } | { readonly isReusable: boolean };

/** A module's memory never shrinks, so a worker that has needed more than this is let go. */
const mostKeptBytes = 96 * 2 ** 20;

let engine: Engine | undefined;

/** In the worker. */
export function doJob({ module, lane, job }: Job, port: Port): void {
  const report = (message: Report): void => {
    port.post(message);
  };
  try {
    engine ??= new Engine(module, {
      answerJob: (news) => {
        report({ news });
      },
    });
    engine.doJob(lane, job);
    report({ isReusable: engine.memoryBytes <= mostKeptBytes });
  } catch (fault) {
    report({ news: reasonFor(fault) });
    report({ isReusable: false });
  }
}

interface Solver {
  readonly thread: Thread;
  /** Nothing once its job is over, or is no longer wanted. */
  lane?: number;
}

export class Solvers {
  private readonly busy = new Set<Solver>();
  private spare: Solver | undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly startThread: () => Thread,
    /** Gets an answer, or the reason why there will be none. */
    private readonly onNews: (lane: number, news: Uint8Array | string) => void,
  ) {}

  start(lane: number, job: Uint8Array): void {
    // The worker that gave the last job's last answer has only to say whether it can be used again.
    this.inLane(lane).forEach((solver) => delete solver.lane);
    const solver = this.spare ?? this.hire();
    this.spare = undefined;
    solver.lane = lane;
    this.busy.add(solver);
    solver.thread.post({ role: 'solver', module: this.module, lane, job } satisfies Job);
  }

  stop(lane: number): void {
    this.inLane(lane).forEach(this.dismiss.bind(this));
  }

  stopAll(): void {
    [...this.busy, ...(this.spare ? [this.spare] : [])].forEach(this.dismiss.bind(this));
  }

  private inLane(lane: number): Solver[] {
    return [...this.busy].filter((solver) => solver.lane === lane);
  }

  private hire(): Solver {
    const solver: Solver = { thread: this.startThread() };
    solver.thread.listen((message) => {
      this.take(solver, message as Report);
    });
    solver.thread.onDeath((reason) => {
      this.take(solver, { news: reason });
      this.dismiss(solver);
    });
    return solver;
  }

  private take(solver: Solver, report: Report): void {
    if ('news' in report) {
      if (solver.lane !== undefined) {
        this.onNews(solver.lane, report.news);
      }
    } else if (this.busy.delete(solver) && report.isReusable && !this.spare) {
      delete solver.lane;
      this.spare = solver;
    } else {
      this.dismiss(solver);
    }
  }

  private dismiss(solver: Solver): void {
    delete solver.lane;
    this.busy.delete(solver);
    this.spare = this.spare === solver ? undefined : this.spare;
    solver.thread.end();
  }
}
