// Ids, sheets, translations and the playable page. The server makes each, and this asks where it goes.
import * as vscode from 'vscode';
import type { WorkspaceEdit } from 'vscode-languageclient';

import { storyAtHand } from '../panels';
import { nameOf, pickFile, pickFolder, pickPlace, presentIn, readText, writeText, type Filters } from '../sending/files';
import type { Server } from '../server';
import type { FollowedStory } from '../story';
import { forNotification, showError } from '../text';

/** As docs/protocol.md describes it. */
interface Parcel {
  readonly summary: string;
  readonly notes: readonly string[];
  readonly text?: string;
  readonly edit?: WorkspaceEdit;
  readonly files?: readonly { readonly path: string; readonly text: string }[];
}

const sheets: Filters = { Spreadsheet: ['csv'] };

function ask(story: FollowedStory, method: string, params = {}): Thenable<Parcel> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Reading the story' }, () =>
    story.ask<Parcel>(`dialoguedown/${method}`, params),
  );
}

function folderOf({ kept }: FollowedStory): vscode.Uri {
  const file = vscode.Uri.parse(kept.story.uri);
  const workspace = vscode.workspace.workspaceFolders?.[0]?.uri;
  return file.scheme === 'untitled' ? (workspace ?? vscode.Uri.file('/')) : vscode.Uri.joinPath(file, '..');
}

/** A few short notes fit into the message. More go to a tab of their own. */
async function report({ summary, notes }: Parcel, lead = ''): Promise<void> {
  const fits = notes.join(' ').length < 300;
  const message = forNotification([lead, summary, ...(fits ? notes : [])].join(' ').trim());
  if (await vscode.window.showInformationMessage(message, ...(fits ? [] : ['Show Notes']))) {
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: notes.join('\n'), language: 'plaintext' }));
  }
}

async function save(story: FollowedStory, parcel: Parcel, title: string, ending: string, filters: Filters): Promise<void> {
  const file = await pickPlace(title, vscode.Uri.joinPath(folderOf(story), story.title + ending), filters);
  if (file) {
    await writeText(file, parcel.text ?? '');
    void report(parcel, `Saved ${nameOf(file)}.`);
  }
}

async function giveIds(story: FollowedStory, parcel: Parcel): Promise<void> {
  const edit = parcel.edit ? await story.server.editFrom(parcel.edit) : new vscode.WorkspaceEdit();
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new Error('A script changed meanwhile, so no id was given. Try again.');
  }
  // An id that has been sent out must not be lost with an unsaved tab.
  for (const [script] of edit.entries()) {
    const document = await vscode.workspace.openTextDocument(script);
    if (!document.isUntitled && document.isDirty && !(await document.save())) {
      throw new Error(`${nameOf(script)} was given ids, but could not be saved.`);
    }
  }
  void report(parcel);
}

/** False if the writer gave up. */
async function offerIds(story: FollowedStory, ...otherAnswers: string[]): Promise<boolean> {
  const ids = await ask(story, 'lineIds');
  if (!ids.edit) {
    return true;
  }
  const give = 'Give Ids';
  const detail = 'Retakes and translations are matched by id. Each is a short tag at the end of its line, which no player sees.';
  const answer = await vscode.window.showInformationMessage('Some lines have no id yet.', { modal: true, detail }, give, ...otherAnswers);
  if (answer === give) {
    await giveIds(story, ids);
  }
  return answer !== undefined;
}

async function exportSheet(story: FollowedStory): Promise<void> {
  if (await offerIds(story, 'Export Without')) {
    await save(story, await ask(story, 'sheet'), 'Save the sheet of lines', '.csv', sheets);
  }
}

async function exportRetakes(story: FollowedStory): Promise<void> {
  const old = await pickFile('Choose the sheet that was sent before', folderOf(story), sheets);
  if (old && (await offerIds(story, 'Export Without'))) {
    await save(story, await ask(story, 'sheet', { since: await readText(old) }), 'Save the retakes', '-retakes.csv', sheets);
  }
}

async function exportTemplate(story: FollowedStory): Promise<void> {
  if (await offerIds(story)) {
    await save(story, await ask(story, 'template'), 'Save the template for translators', '.pot', { 'Gettext template': ['pot'] });
  }
}

async function translate(story: FollowedStory): Promise<void> {
  const po = await pickFile('Choose the translations', folderOf(story), { 'Gettext translations': ['po'] });
  if (!po) {
    return;
  }
  const name = `${story.title}-${nameOf(po).replace(/\.[^.]*$/, '')}`;
  const parent = await pickFolder(`Choose where to save the folder ${name}`, folderOf(story));
  if (!parent) {
    return;
  }
  const folder = nameOf(parent) === name ? parent : vscode.Uri.joinPath(parent, name);
  const parcel = await ask(story, 'translate', { catalog: await readText(po), folder: folder.toString(), present: await presentIn(folder) });
  for (const { path, text } of parcel.files ?? []) {
    await writeText(vscode.Uri.joinPath(folder, path), text);
  }
  void report(parcel, `Saved the folder ${nameOf(folder)}.`);
}

async function publish(story: FollowedStory, extension: vscode.Uri, debug: boolean): Promise<void> {
  const player = await readText(vscode.Uri.joinPath(extension, 'bin', 'player.html')).catch((cause: unknown) => {
    throw new Error('This build of the extension has no player to publish with. Install dialogue-lsp-universal.vsix.', { cause });
  });
  const title = await vscode.window.showInputBox({ title: "The page's title", value: story.title });
  if (title !== undefined) {
    const head = await ask(story, 'page', { title, debug });
    await save(story, { ...head, text: (head.text ?? '') + player }, 'Save the playable page', '.html', { 'Web page': ['html'] });
  }
}

export function sending(server: Server, { extensionUri }: vscode.ExtensionContext): vscode.Disposable[] {
  const commands: Record<string, (story: FollowedStory) => Promise<void>> = {
    giveIds: async (story) => giveIds(story, await ask(story, 'lineIds')),
    exportSheet,
    exportRetakes,
    exportTemplate,
    translate,
    publish: (story) => publish(story, extensionUri, false),
    publishForTesters: (story) => publish(story, extensionUri, true),
  };
  return Object.entries(commands).map(([name, run]) =>
    vscode.commands.registerCommand(`dialoguedown.${name}`, async (given?: unknown) => {
      const story = await storyAtHand(server, given);
      await (story && run(story).catch(showError));
    }),
  );
}
