// One instance of the module. This is the other half of server/wasm/host.hpp.

import type { Files } from './files';

export const logLevels = ['trace', 'debug', 'info', 'warning', 'error'] as const;
export type LogLevel = (typeof logLevels)[number];

/** What only a command line has. */
export interface Terminal {
  readonly environment: readonly string[];
  /** A URI. */
  readonly programFolder: string;
  isInteractive(): boolean;
  /** Both wait, and throw if the stream fails. */
  read(into: Uint8Array): number;
  write(descriptor: number, bytes: Uint8Array): void;
  placeOf(path: string): string;
  replaceFile(uri: string, bytes: Uint8Array): void;
  createEmptyFile(uri: string): void;
  openLog(path: string): void;
  processExists(id: number): boolean;
}

/** An instance needs only the parts that its work calls for. Bytes that it is given are its own to keep. */
export interface Host {
  readonly isWindows?: boolean;
  readonly files?: Files;
  readonly terminal?: Terminal;
  log?(level: LogLevel, line: string): void;
  send?(json: Uint8Array, topic: string): void;
  startJob?(lane: number, job: Uint8Array): void;
  stopJob?(lane: number): void;
  answerJob?(answer: Uint8Array): void;
}

interface Exports {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  reserve(size: number): number;
  run_command(): number;
  take_input(): void;
  work(): number;
  survey(): void;
  do_job(lane: number): void;
  take_answer(lane: number): void;
  take_failure(lane: number): void;
}

/** Thrown through the module when it ends by itself. */
export class Exit extends Error {
  constructor(readonly status: number) {
    super(`it ended with status ${String(status)}`);
  }
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const systemErrors = { none: 0, io: 29, unsupported: 52 };
const outOfMemory = 'there is not enough memory';

export function reasonFor(fault: unknown): string {
  return fault instanceof Error ? fault.message : String(fault);
}

function given<Part>(part: Part | undefined): Part {
  if (part === undefined) {
    throw new Error('This host cannot do that');
  }
  return part;
}

export class Engine {
  private readonly exports: Exports;
  private hasRunOut = false;

  constructor(
    module: WebAssembly.Module,
    private readonly host: Host,
  ) {
    const imports = { host: this.hostCalls(), wasi_snapshot_preview1: this.systemCalls() };
    this.exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
    this.exports._initialize();
  }

  get memoryBytes(): number {
    return this.exports.memory.buffer.byteLength;
  }

  /** The exit status, or nothing if the command is to serve. */
  runCommand(words: readonly string[]): number | undefined {
    const status = this.call(words.map((word) => `${word}\0`).join(''), () => this.exports.run_command());
    return status < 0 ? undefined : status;
  }

  /** Some of the client's stream, or no bytes at its end. */
  takeInput(bytes: Uint8Array): void {
    this.call(bytes, () => {
      this.exports.take_input();
    });
  }

  /** Does a little, and gives the milliseconds until there is more to do, if there will be any. */
  work(): number | undefined {
    const wait = this.call('', () => this.exports.work());
    return wait < 0 ? undefined : wait;
  }

  /** Asks all that a session will about the files of a folder that ends in `/`, or about one file. */
  survey(uri: string): void {
    this.call(uri, () => {
      this.exports.survey();
    });
  }

  doJob(lane: number, job: Uint8Array): void {
    this.call(job, () => {
      this.exports.do_job(lane);
    });
  }

  /** An answer from a lane's worker, or the reason why that has died. */
  takeNews(lane: number, news: Uint8Array | string): void {
    this.call(news, () => {
      this.exports[typeof news === 'string' ? 'take_failure' : 'take_answer'](lane);
    });
  }

  /** After it has thrown, the instance is of no more use. */
  private call<Result>(input: Uint8Array | string, enter: () => Result): Result {
    try {
      this.handIn(input);
      return enter();
    } catch (fault) {
      // A C library can only abort when it gets no memory.
      throw this.hasRunOut && !(fault instanceof Exit) ? new Error(outOfMemory, { cause: fault }) : fault;
    }
  }

  private handIn(input: Uint8Array | string): void {
    const bytes = typeof input === 'string' ? encoder.encode(input) : input;
    const start = this.exports.reserve(bytes.length);
    if (start === 0) {
      throw new Error(outOfMemory);
    }
    this.bytes(start, bytes.length).set(bytes);
  }

  /** Addresses above 2 GB arrive as negative numbers. */
  private bytes(start: number, size: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, start >>> 0, size >>> 0);
  }

  private text(start: number, size: number): string {
    return decoder.decode(this.bytes(start, size));
  }

  private word(address: number): number {
    return new DataView(this.exports.memory.buffer).getUint32(address >>> 0, true);
  }

  private setWord(address: number, value: number): void {
    new DataView(this.exports.memory.buffer).setUint32(address >>> 0, value, true);
  }

  private hostCalls(): WebAssembly.ModuleImports {
    const { host } = this;
    const answering =
      (answer: (subject: string, first: number, second: number) => Uint8Array | string | undefined) =>
      (start: number, size: number, first: number, second: number): boolean => {
        try {
          this.handIn(answer(this.text(start, size), first, second) ?? '');
          return true;
        } catch (fault) {
          this.handIn(reasonFor(fault));
          return false;
        }
      };
    return {
      is_windows: () => host.isWindows ?? false,
      output_is_terminal: () => host.terminal?.isInteractive() ?? false,
      process_exists: (id: number) => host.terminal?.processExists(id) ?? false,
      has_files_at: (start: number, size: number) => host.files?.hasFilesAt(this.text(start, size)) ?? false,
      status_of: answering((uri) => JSON.stringify(given(host.files).statusOf(uri))),
      real_place: answering((uri) => given(host.files).realPlace(uri)),
      entries_of: answering((uri) => JSON.stringify(given(host.files).entriesOf(uri))),
      bytes_of: answering((uri, most) => given(host.files).bytesOf(uri, most)),
      place_of: answering((path) => given(host.terminal).placeOf(path)),
      replace_file: answering((uri, start, size) => {
        given(host.terminal).replaceFile(uri, this.bytes(start, size));
        return undefined;
      }),
      create_empty_file: answering((uri) => {
        given(host.terminal).createEmptyFile(uri);
        return undefined;
      }),
      program_folder: () => {
        this.handIn(given(host.terminal).programFolder);
      },
      open_log: answering((path) => {
        given(host.terminal).openLog(path);
        return undefined;
      }),
      write_log: (level: number, start: number, size: number) => {
        host.log?.(logLevels[level] ?? 'error', this.text(start, size));
      },
      send_message: (start: number, size: number, topic: number, topicSize: number) => {
        host.send?.(this.bytes(start, size).slice(), this.text(topic, topicSize));
      },
      start_job: (lane: number, start: number, size: number) => host.startJob?.(lane, this.bytes(start, size).slice()),
      stop_job: (lane: number) => host.stopJob?.(lane),
      answer_job: (start: number, size: number) => host.answerJob?.(this.bytes(start, size).slice()),
      memory_pages: () => this.memoryBytes / 2 ** 16,
      grow_memory: (pages: number) => {
        try {
          this.exports.memory.grow(pages);
          this.hasRunOut = false;
        } catch {
          this.hasRunOut = true;
        }
        return !this.hasRunOut;
      },
    };
  }

  /** The few calls of WASI that the C library makes. */
  private systemCalls(): WebAssembly.ModuleImports {
    const { terminal } = this.host;
    const environment = (terminal?.environment ?? []).map((entry) => encoder.encode(`${entry}\0`));
    const streaming =
      (move: (descriptor: number, buffers: Uint8Array[]) => number) =>
      (descriptor: number, list: number, count: number, moved: number): number => {
        const buffers = Array.from({ length: count }, (_, i) => this.bytes(this.word(list + 8 * i), this.word(list + 8 * i + 4)));
        try {
          this.setWord(moved, move(descriptor, buffers.filter(({ length }) => length > 0)));
          return systemErrors.none;
        } catch {
          return systemErrors.io;
        }
      };
    return {
      fd_read: streaming((_descriptor, [buffer]) => (buffer ? given(terminal).read(buffer) : 0)),
      fd_write: streaming((descriptor, buffers) => {
        for (const buffer of buffers) {
          terminal?.write(descriptor, buffer);
        }
        return buffers.reduce((sum, { length }) => sum + length, 0);
      }),
      fd_seek: () => systemErrors.unsupported,
      fd_close: () => systemErrors.unsupported,
      environ_sizes_get: (count: number, size: number) => {
        this.setWord(count, environment.length);
        this.setWord(size, environment.reduce((sum, { length }) => sum + length, 0));
        return systemErrors.none;
      },
      environ_get: (list: number, text: number) => {
        let next = text;
        environment.forEach((entry, i) => {
          this.setWord(list + 4 * i, next);
          this.bytes(next, entry.length).set(entry);
          next += entry.length;
        });
        return systemErrors.none;
      },
      clock_time_get: (_clock: number, _precision: bigint, time: number) => {
        new DataView(this.exports.memory.buffer).setBigUint64(time >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
        return systemErrors.none;
      },
      random_get: (start: number, size: number) => {
        this.bytes(start, size).set(crypto.getRandomValues(new Uint8Array(size)));
        return systemErrors.none;
      },
      proc_exit: (status: number) => {
        throw new Exit(status);
      },
    };
  }
}
