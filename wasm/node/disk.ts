import * as fs from 'node:fs';
import * as path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { fileKinds, missingFile, type FileKind, type Files } from '../files';

/** In the words of the other builds. Node's own name the call and the path too. */
const reasons: Partial<Record<string, string>> = {
  EACCES: 'Permission denied',
  EBUSY: 'Another program has it open',
  EEXIST: 'File exists',
  EFBIG: 'File too large',
  EISDIR: 'Is a directory',
  ELOOP: 'Too many levels of symbolic links',
  ENOENT: 'No such file or directory',
  ENOSPC: 'No space left on device',
  ENOTDIR: 'Not a directory',
  EPERM: 'Operation not permitted',
  EROFS: 'Read-only file system',
};

export function plainly<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (cause) {
    const reason = reasons[(cause as NodeJS.ErrnoException).code ?? ''];
    throw reason ? new Error(reason, { cause }) : cause;
  }
}

function kindOf(facts: fs.Dirent | fs.Stats): FileKind {
  if (facts.isFile() || facts.isDirectory()) {
    return facts.isFile() ? fileKinds.regular : fileKinds.folder;
  }
  return facts.isSymbolicLink() ? fileKinds.link : fileKinds.other;
}

function withOpen<Result>(descriptor: number, use: (descriptor: number) => Result): Result {
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A device may never end. */
function readAtMost(descriptor: number, most: number): Uint8Array {
  const pieces: Buffer[] = [];
  for (let total = 0; total <= most; ) {
    const piece = Buffer.allocUnsafe(2 ** 16);
    const size = fs.readSync(descriptor, piece);
    if (size === 0) {
      break;
    }
    pieces.push(piece.subarray(0, size));
    total += size;
  }
  return Buffer.concat(pieces);
}

/** The files of this machine. */
export const disk: Files = {
  hasFilesAt: (uri) => uri.startsWith(process.platform === 'win32' ? 'file://' : 'file:///'),
  statusOf(uri) {
    const file = fileURLToPath(uri);
    const own = fs.lstatSync(file, { throwIfNoEntry: false });
    if (!own) {
      return missingFile;
    }
    const isLink = own.isSymbolicLink();
    const facts = isLink && fs.existsSync(file) ? fs.statSync(file) : own;
    return { kind: kindOf(facts), isLink, size: facts.size, time: facts.mtimeMs };
  },
  realPlace: (uri) => pathToFileURL(fs.realpathSync.native(fileURLToPath(uri))).href,
  entriesOf: (uri) =>
    plainly(() => fs.readdirSync(fileURLToPath(uri), { withFileTypes: true })).map((entry) => ({
      name: entry.name,
      kind: kindOf(entry),
    })),
  bytesOf: (uri, most) => plainly(() => withOpen(fs.openSync(fileURLToPath(uri), 'r'), (file) => readAtMost(file, most))),
};

/** Only a privileged user may give a file away, but any may keep its group. */
function keepOwner(draft: number, { uid, gid }: fs.Stats): void {
  for (const owner of [uid, -1]) {
    try {
      fs.fchownSync(draft, owner, gid);
      return;
    } catch (fault) {
      if ((fault as NodeJS.ErrnoException).code !== 'EPERM') {
        throw fault;
      }
    }
  }
}

/** All at once, with its permissions kept. After an error the file is as it was. */
export function replaceFile(uri: string, bytes: Uint8Array): void {
  const file = fileURLToPath(uri);
  const name = path.join(path.dirname(file), `.dialogue-lsp-${crypto.randomUUID()}`);
  plainly(() => {
    fs.accessSync(file, fs.constants.W_OK);
    const original = fs.statSync(file);
    try {
      withOpen(fs.openSync(name, 'wx', 0o600), (draft) => {
        keepOwner(draft, original);
        fs.writeFileSync(draft, bytes);
        fs.fchmodSync(draft, original.mode);
        fs.fsyncSync(draft);
      });
      fs.renameSync(name, file);
    } finally {
      fs.rmSync(name, { force: true });
    }
  });
}

export function createEmptyFile(uri: string): void {
  const file = fileURLToPath(uri);
  plainly(() => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.closeSync(fs.openSync(file, 'wx'));
  });
}
