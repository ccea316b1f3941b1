import assert from 'node:assert/strict';
import * as fs from 'node:fs/promises';
import * as os from 'node:os';
import * as path from 'node:path';
import { eventually, scenario } from '../harness/scenario.js';

const files = { 'dock.dialogue.md': '=> [Go](#nowhere)\n' };
const bundled = (extension) => path.join(extension, 'bin/dialogue-lsp');

/** The harness starts the editor with workspace trust off, which its page is told as it loads. */
async function reloadWithTrustOn(editor) {
  await editor.page.addInitScript(() => {
    const { document, MutationObserver } = globalThis;
    new MutationObserver((_changes, observer) => {
      const { dataset } = document.getElementById('vscode-workbench-web-configuration') ?? {};
      if (dataset) {
        dataset.settings = JSON.stringify({ ...JSON.parse(dataset.settings), enableWorkspaceTrust: true });
        observer.disconnect();
      }
    }).observe(document, { childList: true, subtree: true });
  });
  await editor.reload();
}

/** Returns the path of a file that this server makes when it is run. */
async function plantServer(file, extension) {
  await fs.mkdir(path.dirname(file), { recursive: true });
  await fs.writeFile(file, `#!/bin/sh\ntouch "$0.ran"\nexec '${bundled(extension)}' "$@"\n`, { mode: 0o755 });
  return `${file}.ran`;
}

/** A server's path belongs to a machine, so this is where a user's own goes. */
async function setUsersServerPath(extension, setting) {
  const file = path.join(extension, '../../Machine/settings.json');
  await fs.mkdir(path.dirname(file), { recursive: true });
  await fs.writeFile(file, JSON.stringify({ 'dialoguedown.serverPath': setting }));
}

scenario(
  'a named server gets one clear message until it is there, and never comes from a folder that is not trusted',
  {
    files,
    isNative: true,
    settings: { 'security.workspace.trust.startupPrompt': 'never' },
    beforeStart: (extension) => setUsersServerPath(extension, 'tools/my-server'),
  },
  async (editor, { workspace, extension }) => {
    const failure = editor.notifications().filter({ hasText: 'could not start' });
    assert.match(await failure.innerText(), /tools\/my-server: there is no such file.*dialoguedown\.serverPath/s);
    assert.equal(await editor.notifications().filter({ hasText: 'DialogueDown' }).count(), 1);
    await editor.screenshot('cannot-start');

    const ran = await plantServer(path.join(workspace, 'tools/my-server'), extension);
    await editor.command('DialogueDown: Restart Server');
    await editor.squiggles('error').first().waitFor();
    await fs.rm(ran);

    await reloadWithTrustOn(editor);
    await editor.notifications().filter({ hasText: 'counts only in a folder that you trust' }).waitFor();
    await editor.squiggles('error').first().waitFor();
    await editor.screenshot('untrusted');
    await assert.rejects(fs.access(ran));

    await editor.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).click();
    await editor.page.getByRole('button', { name: /^Trust(,|$)/ }).click();
    await eventually(() => fs.access(ran));

    const other = path.join(workspace, '../other-server');
    const otherRan = await plantServer(other, extension);
    await setUsersServerPath(extension, `~/${path.relative(os.homedir(), other)}`);
    await eventually(() => fs.access(otherRan));
  },
);

scenario(
  'the bundled server starts without its permission to run, restarts, and has a log',
  {
    files,
    isNative: true,
    beforeStart: (extension) => fs.chmod(bundled(extension), 0o644),
    // Only the log's visible lines can be read.
    window: { viewport: { width: 1600, height: 1200 } },
  },
  async (editor) => {
    await editor.squiggles('error').first().waitFor();
    await editor.command('DialogueDown: Restart Server');
    // A workbench that is still starting can drop the request to show a log.
    await eventually(async () => {
      await editor.command('DialogueDown: Show Log');
      assert.equal((await editor.output()).match(/Starting \//g)?.length, 2);
    });
    await editor.hoverAt(1, 6, 'DLG2009');
    assert.equal(await editor.notifications().filter({ hasText: 'DialogueDown' }).count(), 0);
    await editor.screenshot('log');
  },
);
