// The files that a writer picks, sends and gets back.
import * as vscode from 'vscode';

export type Filters = Record<string, string[]>;

const translationList = '.dialogue-lsp-translation';

export function nameOf(file: vscode.Uri): string {
  return file.path.slice(file.path.lastIndexOf('/') + 1);
}

export async function readText(file: vscode.Uri): Promise<string> {
  const bytes = await vscode.workspace.fs.readFile(file);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`${nameOf(file)} is not UTF-8. Save it as UTF-8, and try again.`, { cause });
  }
}

export async function writeText(file: vscode.Uri, text: string): Promise<void> {
  await vscode.workspace.fs.writeFile(file, new TextEncoder().encode(text));
}

export async function pickFile(title: string, near: vscode.Uri, filters: Filters): Promise<vscode.Uri | undefined> {
  return (await vscode.window.showOpenDialog({ title, defaultUri: near, filters }))?.[0];
}

/** A Save dialog cannot take a folder that is there already, as that of an earlier translation is. */
export async function pickFolder(title: string, near: vscode.Uri): Promise<vscode.Uri | undefined> {
  const options = { title, openLabel: 'Save Here', defaultUri: near, canSelectFiles: false, canSelectFolders: true };
  return (await vscode.window.showOpenDialog(options))?.[0];
}

/** The dialog asks before it replaces a file, but one slip there must not cost a script. */
export async function pickPlace(title: string, suggested: vscode.Uri, filters: Filters): Promise<vscode.Uri | undefined> {
  const file = await vscode.window.showSaveDialog({ title, defaultUri: suggested, filters });
  if (file && isStoryFile(nameOf(file))) {
    throw new Error(`${nameOf(file)} is a name for a story's own files. Choose another.`);
  }
  return file;
}

function isStoryFile(name: string): boolean {
  return /\.dialogue\.md$|^dialogue(-lsp)?\.toml$/i.test(name);
}

/** All in a folder that a translation could be written over, by path from there. */
export async function presentIn(folder: vscode.Uri, lead = ''): Promise<Record<string, string>> {
  let entries: [string, vscode.FileType][];
  try {
    entries = await vscode.workspace.fs.readDirectory(folder);
  } catch (error) {
    if (error instanceof vscode.FileSystemError && error.code === 'FileNotFound') {
      return {};
    }
    throw error;
  }
  const present: Record<string, string> = {};
  for (const [name, type] of entries) {
    const entry = vscode.Uri.joinPath(folder, name);
    if (type & vscode.FileType.Directory) {
      Object.assign(present, await presentIn(entry, `${lead}${name}/`));
    } else if (isStoryFile(name) || name === translationList) {
      present[lead + name] = await readText(entry);
    }
  }
  return present;
}
