// A session on standard input and output.

/** Reading pauses while more than this waits for the client. */
const mostUnreadBytes = 16 * 2 ** 20;
/** How long, at the end, we wait for a client that reads nothing of what it is owed. */
const exitPatience = 2000;

/** In order, but a message that has a topic takes the place of an unsent one with the same. */
const backlog = new Map<string | symbol, Buffer>();
let backlogBytes = 0;
let exitStatus: number | undefined;
let patience: NodeJS.Timeout | undefined;

function flush(): void {
  for (const [topic, bytes] of backlog) {
    if (process.stdout.writableLength > 0) {
      break;
    }
    backlog.delete(topic);
    backlogBytes -= bytes.length;
    process.stdout.write(bytes, () => {
      patience?.refresh();
      flush();
    });
  }
  if (exitStatus !== undefined && backlog.size === 0 && process.stdout.writableLength === 0) {
    process.exit(exitStatus);
  }
  process.stdin[backlogBytes > mostUnreadBytes ? 'pause' : 'resume']();
}

export function send(json: Uint8Array, topic: string): void {
  const bytes = Buffer.concat([Buffer.from(`Content-Length: ${String(json.length)}\r\n\r\n`), json]);
  backlogBytes += bytes.length - (backlog.get(topic)?.length ?? 0);
  backlog.set(topic === '' ? Symbol() : topic, bytes);
  flush();
}

export function exitOnceSent(status: number): void {
  exitStatus = status;
  patience = setTimeout(() => process.exit(status), exitPatience);
  flush();
}

/** No bytes mean that the client has gone. */
export function listen(take: (bytes: Uint8Array) => void): void {
  const end = (): void => {
    take(new Uint8Array());
  };
  process.stdin.on('data', take).on('end', end).on('error', end);
  process.stdout.on('error', end);
  process.stderr.on('error', () => undefined);
}
