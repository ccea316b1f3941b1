import assert from 'node:assert/strict';
import * as fs from 'node:fs/promises';
import * as path from 'node:path';
import { eventually, scenario } from '../harness/scenario.js';

const files = { 'dock.dialogue.md': '=> [Go](#nowhere)\n' };
const bundled = (extension) => path.join(extension, 'bin/dialogue-lsp');

scenario(
  'a server that cannot start gets one clear message, and starts once it is there',
  { files: { ...files, '.vscode/settings.json': '{ "dialoguedown.serverPath": "tools/my-server" }' } },
  async (editor, { workspace, extension }) => {
    const failure = editor.notifications().filter({ hasText: 'could not start' });
    assert.match(await failure.innerText(), /tools\/my-server: there is no such file.*dialoguedown\.serverPath/s);
    assert.equal(await editor.notifications().filter({ hasText: 'DialogueDown' }).count(), 1);
    await editor.screenshot('cannot-start');

    await fs.cp(bundled(extension), path.join(workspace, 'tools/my-server'));
    await editor.command('DialogueDown: Restart Server');
    await editor.squiggles('error').first().waitFor();
  },
);

scenario(
  'the bundled server starts without its permission to run, restarts, and has a log',
  {
    files,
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
