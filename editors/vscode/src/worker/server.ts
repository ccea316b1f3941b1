import type { Message, WorkspaceFolder } from 'vscode-languageclient';
import { Exit, reasonFor } from '../../../../wasm/engine';
import type { Files } from '../../../../wasm/files';
import { Session } from '../../../../wasm/session';
import type { Port } from '../../../../wasm/solvers';
import type { Fetched, FromServer, ServerStart, ToServer } from './messages';
import { Mirror } from './mirror';

export interface Surroundings {
  soon(task: () => void): void;
  /** On a desktop, this machine's own files need no mirror. */
  readonly disk?: Files;
  readonly isWindows?: boolean;
}

/** What we look at in the messages that name places. */
interface Naming extends Message {
  readonly method?: string;
  readonly params?: {
    readonly workspaceFolders?: WorkspaceFolder[] | null;
    readonly event?: { readonly added: WorkspaceFolder[] };
    readonly changes?: { readonly uri: string }[];
    readonly textDocument?: { readonly uri: string };
  };
}

const filesChanged = 'workspace/didChangeWatchedFiles';
const created = 1;

function joined(disk: Files, rest: Files): Files {
  const at = (uri: string): Files => (disk.hasFilesAt(uri) ? disk : rest);
  return {
    hasFilesAt: (uri) => at(uri).hasFilesAt(uri),
    statusOf: (uri) => at(uri).statusOf(uri),
    realPlace: (uri) => at(uri).realPlace(uri),
    entriesOf: (uri) => at(uri).entriesOf(uri),
    bytesOf: (uri, most) => at(uri).bytesOf(uri, most),
  };
}

/** The WebAssembly server in its worker. A message waits until the files that it concerns are in the mirror. */
export class WorkerServer {
  private readonly session: Session;
  private readonly mirror: Mirror;
  private readonly roots: string[] = [];
  private readonly serials = new Map<number, number>();
  private onFetched: ((answers: readonly Fetched[]) => void) | undefined;
  private turn = Promise.resolve();
  private isCatchingUp = false;

  constructor(
    { module, schemes }: ServerStart,
    private readonly port: Port,
    private readonly surroundings: Surroundings,
  ) {
    const { disk, isWindows } = surroundings;
    this.mirror = new Mirror(
      schemes,
      (wishes) =>
        new Promise((resolve) => {
          this.onFetched = resolve;
          this.post({ type: 'fetch', wishes });
        }),
    );
    this.session = new Session(module, {
      isWindows,
      files: disk ? joined(disk, this.mirror) : this.mirror,
      soon: (task) => {
        surroundings.soon(task);
      },
      log: (level, line) => {
        this.post({ type: 'log', level, line });
      },
      send: (json) => {
        this.post({ type: 'message', json: new TextDecoder().decode(json) });
      },
      startJob: this.order.bind(this),
      stopJob: this.order.bind(this),
      afterWork: this.catchUp.bind(this),
      onEnd: (cause) => {
        this.post({ type: 'end', reason: cause instanceof Exit && cause.status === 0 ? undefined : reasonFor(cause) });
      },
    });
    this.session.enter((engine) => engine.runCommand([]));
  }

  receive(order: ToServer): void {
    if (order.type === 'message') {
      this.inTurn(async () => {
        await this.prepareFor(order.message);
        this.deliver(order.message);
      });
    } else if (order.type === 'fetched') {
      this.onFetched?.(order.answers);
    } else if (order.serial === this.serials.get(order.lane)) {
      this.session.enter((engine) => {
        engine.takeNews(order.lane, order.news);
      });
    }
  }

  private post(message: FromServer): void {
    this.port.post(message);
  }

  private order(lane: number, job?: Uint8Array): void {
    const serial = (this.serials.get(lane) ?? 0) + 1;
    this.serials.set(lane, serial);
    this.post({ type: 'job', lane, serial, job });
  }

  private inTurn(step: () => Promise<void>): void {
    this.turn = this.turn.then(step).catch((fault: unknown) => {
      this.post({ type: 'end', reason: reasonFor(fault) });
    });
  }

  private deliver(message: object): void {
    const encoder = new TextEncoder();
    const body = encoder.encode(JSON.stringify(message));
    this.session.enter((engine) => {
      engine.takeInput(encoder.encode(`Content-Length: ${String(body.length)}\r\n\r\n`));
      engine.takeInput(body);
    });
  }

  private async prepareFor({ method, params = {} }: Naming): Promise<void> {
    const isMirrored = (uri: string): boolean => this.mirror.hasFilesAt(uri) && !this.surroundings.disk?.hasFilesAt(uri);
    const named = (params.changes ?? (params.textDocument ? [params.textDocument] : [])).map(({ uri }) => uri).filter(isMirrored);
    if (method === 'initialize' || method === 'workspace/didChangeWorkspaceFolders') {
      const added = params.workspaceFolders ?? params.event?.added ?? [];
      this.roots.push(...added.map(({ uri }) => `${uri}/`).filter(isMirrored));
      await this.survey(this.roots);
    } else if (method === 'textDocument/didOpen') {
      await this.survey(named);
    } else if (method === filesChanged || method === 'textDocument/didSave') {
      await this.mirror.refresh(named);
      const minded = named.filter((uri) => this.mirror.minds(uri));
      await this.survey(minded.some((uri) => this.mirror.isFolder(uri)) ? this.roots : minded);
    } else if (method === 'textDocument/rename' || method === 'workspace/willRenameFiles') {
      // A browser may not see changes that other programs make, and these edit files by what they hold.
      await this.mirror.refresh();
      await this.survey(this.roots);
    }
  }

  private async survey(places: readonly string[]): Promise<void> {
    await this.fetchLacking();
    for (;;) {
      this.session.enter((engine) => {
        places.forEach(engine.survey.bind(engine));
      });
      if (!this.mirror.isLacking) {
        return;
      }
      await this.mirror.fetchLacking();
    }
  }

  /** For what no survey foresaw, such as a jump to a script outside the workspace. */
  private catchUp(): void {
    if (this.mirror.isLacking && !this.isCatchingUp) {
      this.isCatchingUp = true;
      this.inTurn(async () => {
        this.isCatchingUp = false;
        await this.fetchLacking();
      });
    }
  }

  /** The session has taken these for missing, so it is told that they have come. */
  private async fetchLacking(): Promise<void> {
    const found = await this.mirror.fetchLacking();
    if (found.length > 0) {
      this.deliver({ jsonrpc: '2.0', method: filesChanged, params: { changes: found.map((uri) => ({ uri, type: created })) } });
    }
  }
}
