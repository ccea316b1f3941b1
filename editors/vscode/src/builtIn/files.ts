import * as vscode from 'vscode';
import { fileKinds, type FileKind } from '../../../../wasm/files';
import { messageOf } from '../text';
import type { Fetched, Wish } from '../worker/messages';

const mostAtOnce = 16;

/** The editor does not say where a link leads, so a linked folder is not searched: it could be one above. */
function kindOf(type: vscode.FileType): FileKind {
  if ((type & vscode.FileType.File) !== 0) {
    return fileKinds.regular;
  }
  return type === vscode.FileType.Directory ? fileKinds.folder : fileKinds.other;
}

async function fetchOne({ uri, isFolder }: Wish): Promise<Fetched> {
  try {
    const parsed = vscode.Uri.parse(uri);
    const place = parsed.with({ path: parsed.path || '/' });
    return isFolder
      ? (await vscode.workspace.fs.readDirectory(place)).map(([name, type]) => ({ name, kind: kindOf(type) }))
      : new Uint8Array(await vscode.workspace.fs.readFile(place));
  } catch (error) {
    return messageOf(error);
  }
}

export async function fetchFiles(wishes: readonly Wish[]): Promise<Fetched[]> {
  const answers: Fetched[] = [];
  for (let first = 0; first < wishes.length; first += mostAtOnce) {
    answers.push(...(await Promise.all(wishes.slice(first, first + mostAtOnce).map(fetchOne))));
  }
  return answers;
}
