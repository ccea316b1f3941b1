import { Engine, type Host } from './engine';

export interface SessionHost extends Host {
  /** Calls back once the messages that have arrived are in. */
  soon(task: () => void): void;
  /** With an `Exit`, or else what broke the module. */
  onEnd(cause: unknown): void;
  afterWork?(): void;
}

/** Keeps a serving module at work, a slice at a time. */
export class Session {
  readonly engine: Engine;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isDue = false;
  private hasEnded = false;

  constructor(
    module: WebAssembly.Module,
    private readonly host: SessionHost,
  ) {
    this.engine = new Engine(module, host);
  }

  /** For every call that may give it work. */
  enter(call: (engine: Engine) => void): void {
    this.guard(() => {
      call(this.engine);
      this.workSoon();
    });
  }

  private guard(step: () => void): void {
    try {
      if (!this.hasEnded) {
        step();
      }
    } catch (cause) {
      this.hasEnded = true;
      this.host.onEnd(cause);
    }
  }

  private workSoon(): void {
    if (!this.isDue) {
      this.isDue = true;
      this.host.soon(() => {
        this.isDue = false;
        this.work();
      });
    }
  }

  private work(): void {
    this.guard(() => {
      const wait = this.engine.work();
      clearTimeout(this.timer);
      if (wait === 0) {
        this.workSoon();
      } else if (wait !== undefined) {
        this.timer = setTimeout(this.workSoon.bind(this), wait);
      }
      this.host.afterWork?.();
    });
  }
}
