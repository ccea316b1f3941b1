import { fileKinds, missingFile, type FileKind, type Files, type FileStatus, type FolderEntry } from '../../../../wasm/files';
import type { Fetched, Wish } from './messages';

/** One spelling for each place, with no closing slash. */
function normal(uri: string): string {
  const [, origin = '', path = ''] = /^([^:/]*:(?:\/\/[^/]*)?)([^?#]*)/.exec(uri) ?? [];
  const parts = path.split('/').filter((part) => part !== '');
  const root = origin.includes('//') ? origin : `${origin}//`;
  return root.toLowerCase() + parts.map((part) => `/${encodeURIComponent(decodeURIComponent(part))}`).join('');
}

function folderOf(place: string): string | undefined {
  const slash = place.lastIndexOf('/');
  return place[slash - 1] === '/' ? undefined : place.slice(0, slash);
}

function isSame(a: Uint8Array | string | undefined, b: Uint8Array | string): boolean {
  return typeof b === 'string' ? a === b : a?.length === b.length && b.every((byte, i) => byte === a[i]);
}

/**
 * The files that the editor gives only by and by, for a server that cannot wait. What it is asked for and lacks seems
 * to be missing, and is noted, to be fetched.
 */
export class Mirror implements Files {
  private readonly folders = new Map<string, Map<string, FileKind> | string>();
  private readonly files = new Map<string, { readonly content: Uint8Array | string; readonly time: number }>();
  private readonly lacking = new Map<string, Wish>();
  private changes = 0;

  constructor(
    private readonly schemes: readonly string[],
    private readonly fetch: (wishes: readonly Wish[]) => Promise<readonly Fetched[]>,
  ) {}

  get isLacking(): boolean {
    return this.lacking.size > 0;
  }

  hasFilesAt(uri: string): boolean {
    return this.schemes.includes(uri.slice(0, uri.indexOf(':')));
  }

  statusOf(uri: string): FileStatus {
    const place = normal(uri);
    const { content = '', time = 0 } = this.files.get(place) ?? {};
    return { ...missingFile, kind: this.kindOf(place), size: typeof content === 'string' ? 0 : content.length, time };
  }

  realPlace(uri: string): string {
    return uri;
  }

  entriesOf(uri: string): FolderEntry[] {
    const place = normal(uri);
    const entries = this.folders.get(place) ?? this.lack(place, true);
    if (typeof entries === 'string') {
      throw new Error(entries);
    }
    return [...entries].map(([name, kind]) => ({ name, kind }));
  }

  bytesOf(uri: string): Uint8Array {
    const place = normal(uri);
    const content = this.files.get(place)?.content ?? this.lack(place, false);
    if (typeof content === 'string') {
      throw new Error(content);
    }
    return content;
  }

  isFolder(uri: string): boolean {
    return this.kindOf(normal(uri)) === fileKinds.folder;
  }

  /** Whether it has ever been asked about the folder that holds this. */
  minds(uri: string): boolean {
    return this.folders.has(folderOf(normal(uri)) ?? '');
  }

  /** Gives the places that turned out to be there. */
  async fetchLacking(): Promise<string[]> {
    const wishes = [...this.lacking.values()];
    await this.store(wishes);
    return wishes.filter(({ uri, isFolder }) => !isFolder || typeof this.folders.get(uri) !== 'string').map(({ uri }) => uri);
  }

  /** Fetches again what it holds at, under and just above these places, or everywhere. */
  refresh(uris?: readonly string[]): Promise<void> {
    const places = new Set(uris?.map(normal));
    const around = new Set([...places].map(folderOf));
    const isWithin = (place?: string): boolean => place !== undefined && (places.has(place) || isWithin(folderOf(place)));
    const isOutdated = (place: string): boolean => !uris || around.has(place) || isWithin(place);
    return this.store([
      ...[...this.folders.keys()].filter(isOutdated).map((uri) => ({ uri, isFolder: true })),
      ...[...this.files.keys()].filter(isOutdated).map((uri) => ({ uri, isFolder: false })),
    ]);
  }

  private kindOf(place: string): FileKind {
    const folder = folderOf(place);
    const siblings = folder === undefined ? '' : (this.folders.get(folder) ?? void this.lack(folder, true));
    if (typeof siblings !== 'string') {
      return siblings?.get(decodeURIComponent(place.slice(place.lastIndexOf('/') + 1))) ?? fileKinds.missing;
    }
    // A browser may be let into one folder, and none above it.
    const entries = this.folders.get(place) ?? this.lack(place, true);
    return typeof entries === 'string' ? fileKinds.missing : fileKinds.folder;
  }

  private lack(uri: string, isFolder: boolean): string {
    if (this.hasFilesAt(uri)) {
      this.lacking.set(uri + (isFolder ? '/' : ''), { uri, isFolder });
    }
    return 'It has not arrived yet';
  }

  /** All at once, so that the server never sees a place that is between two versions. */
  private async store(wishes: readonly Wish[]): Promise<void> {
    const answers = wishes.length > 0 ? await this.fetch(wishes) : [];
    wishes.forEach(({ uri, isFolder }, i) => {
      const answer = answers[i] ?? '';
      this.lacking.delete(uri + (isFolder ? '/' : ''));
      if (typeof answer !== 'string' && !(answer instanceof Uint8Array)) {
        this.folders.set(uri, new Map(answer.map(({ name, kind }) => [name, kind])));
      } else if (isFolder) {
        this.folders.set(uri, String(answer));
      } else if (!isSame(this.files.get(uri)?.content, answer)) {
        this.files.set(uri, { content: answer, time: ++this.changes });
      }
    });
  }
}
