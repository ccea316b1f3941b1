// The WebAssembly server, in a worker.

import * as vscode from 'vscode';
import { AbstractMessageReader, AbstractMessageWriter, BaseLanguageClient } from 'vscode-languageclient';
import type { DataCallback, LanguageClientOptions, Message, MessageTransports } from 'vscode-languageclient';
import { Solvers, type Thread } from '../../../../wasm/solvers';
import { fileSchemes } from '../documents';
import { writeToLog } from '../log';
import { clientNames, type Launcher, type Platform } from '../platform';
import { forNotification } from '../text';
import type { FromServer, ServerStart, ToServer } from '../worker/messages';
import { fetchFiles } from './files';

/** One life of the server, with its solvers. A worker cannot start others in every browser, so they start here. */
class WorkerReader extends AbstractMessageReader {
  private readonly thread: Thread;
  private readonly solvers: Solvers;
  private readonly serials = new Map<number, number>();
  private onMessage: DataCallback | undefined;
  private hasEnded = false;

  constructor(
    module: WebAssembly.Module,
    platform: Platform,
    private readonly log: vscode.LogOutputChannel,
  ) {
    super();
    this.solvers = new Solvers(module, platform.startThread.bind(platform), (lane, news) => {
      this.post({ type: 'news', lane, serial: this.serials.get(lane) ?? 0, news });
    });
    this.thread = platform.startThread();
    this.thread.listen((message) => {
      this.take(message as FromServer);
    });
    this.thread.onDeath(this.end.bind(this));
    this.thread.post({ role: 'server', module, schemes: fileSchemes() } satisfies ServerStart);
  }

  listen(onMessage: DataCallback): vscode.Disposable {
    this.onMessage = onMessage;
    return new vscode.Disposable(() => (this.onMessage = undefined));
  }

  post(order: ToServer): void {
    this.thread.post(order);
  }

  override dispose(): void {
    this.hasEnded = true;
    this.solvers.stopAll();
    this.thread.end();
    super.dispose();
  }

  private take(message: FromServer): void {
    if (this.hasEnded) {
      return;
    }
    if (message.type === 'message') {
      this.onMessage?.(JSON.parse(message.json) as Message);
    } else if (message.type === 'log') {
      writeToLog(this.log, message.level, message.line);
    } else if (message.type === 'fetch') {
      void fetchFiles(message.wishes).then((answers) => {
        this.post({ type: 'fetched', answers });
      });
    } else if (message.type === 'end') {
      this.end(message.reason);
    } else {
      this.serials.set(message.lane, message.serial);
      if (message.job) {
        this.solvers.start(message.lane, message.job);
      } else {
        this.solvers.stop(message.lane);
      }
    }
  }

  /** The client then starts another server, and gives it every open document. */
  private end(reason?: string): void {
    if (this.hasEnded) {
      return;
    }
    if (reason !== undefined) {
      const message = `The DialogueDown server stopped: ${reason}. Your text is safe, and the server will start again.`;
      this.log.error(message);
      void vscode.window.showWarningMessage(forNotification(message));
    }
    this.fireClose();
    this.dispose();
  }
}

class WorkerWriter extends AbstractMessageWriter {
  constructor(private readonly reader: WorkerReader) {
    super();
  }

  write(message: Message): Promise<void> {
    this.reader.post({ type: 'message', message });
    return Promise.resolve();
  }

  end(): void {
    this.reader.dispose();
  }
}

class WorkerClient extends BaseLanguageClient {
  constructor(
    options: LanguageClientOptions,
    private readonly connect: () => WorkerReader,
  ) {
    super(...clientNames, options);
  }

  protected createMessageTransports(): Promise<MessageTransports> {
    const reader = this.connect();
    return Promise.resolve({ reader, writer: new WorkerWriter(reader) });
  }
}

export function builtInLauncher(extension: vscode.Uri, platform: Platform): Launcher {
  return {
    name: 'the built-in WebAssembly server',
    remedy: 'Install the extension again, in an up-to-date editor.',
    async createClient(options, log) {
      const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extension, 'bin', 'dialogue-lsp.wasm'));
      const module = await WebAssembly.compile(bytes.slice());
      return new WorkerClient(options, () => new WorkerReader(module, platform, log));
    },
  };
}
