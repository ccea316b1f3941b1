// The package that writers install, in both of the editor's extension hosts.
import assert from 'node:assert/strict';
import * as fs from 'node:fs/promises';
import * as path from 'node:path';
import { MapPanel } from '../harness/mapPanel.js';
import { PlayPanel } from '../harness/playPanel.js';
import { eventually, scenario } from '../harness/scenario.js';

const gate = `# The gate

- \`50%\` Guard: Halt!
- \`30%\` Guard: Oh, it's you.

Guard: Well?

- => [Go in](acts/Ζωή.dialogue.md#the-yard)
- => [Leave](#END)
`;
const yard = '# The yard\n\nCook: Wipe your feet.\n\n=> [Stay](#END)\n';
const files = {
  'gate.dialogue.md': gate,
  'acts/Ζωή.dialogue.md': yard,
  'dialogue-lsp.toml': '[story]\nstart = "gate.dialogue.md"\n',
  'dialogue.toml': '[diagnostics]\ndisable = ["DLG2016"]\n',
  '.gitignore': 'build/\n',
  'build/copy.dialogue.md': '=> [Go](#nowhere)\n',
};

/** Makes a worker die when it is told of a typed ☠. */
const fault = `{
  const look = (order) => {
    if (order.message?.params?.contentChanges?.[0].text === '☠') throw new Error('it was broken');
  };
  if (typeof require === 'function') require('node:worker_threads').parentPort.on('message', look);
  else addEventListener('message', ({ data }) => look(data));
}`;

async function prepare(extension, host) {
  await fs.appendFile(path.join(extension, 'dist', host, 'worker.js'), fault);
  if (host === 'web') {
    // With both entry points, an editor that has a server behind it takes the desktop's.
    const file = path.join(extension, 'package.json');
    await fs.writeFile(file, JSON.stringify({ ...JSON.parse(await fs.readFile(file, 'utf8')), main: undefined }));
    await fs.rm(path.join(extension, 'dist/desktop'), { recursive: true });
  }
}

for (const host of ['desktop', 'web']) {
  const setup = { files, beforeStart: (extension) => prepare(extension, host) };

  scenario(`the universal package serves a story in the ${host} host`, setup, async (editor, { workspace }) => {
    await eventually(async () => assert.equal(await editor.colourOf('50%'), 'B5CEA8'));
    await editor.showsLens('reached in 100% of runs · ends here 50%');
    await editor.hoverAt(3, 5, '62.5% chance');
    await editor.screenshot(`universal-${host}`);
    await editor.press('Escape');
    await editor.page.locator('#status\\.problems[aria-label^="Warnings: 1"]').waitFor();

    await editor.moveTo(9, 18);
    await editor.type('x');
    await editor.hoverAt(9, 8, 'DLG2009');
    await editor.press('Escape');
    await editor.moveTo(9, 19);
    await editor.press('Backspace');
    await editor.squiggles('error').first().waitFor({ state: 'detached' });

    await editor.moveTo(8, 40);
    await (await editor.startRename()).fill('The garden');
    await editor.press('Enter');
    const other = path.join(workspace, 'acts/Ζωή.dialogue.md');
    await eventually(async () => assert.match(await fs.readFile(other, 'utf8'), /^# The garden\n/));

    // Another program sends half of those who go in back to the gate, through a new script.
    await fs.writeFile(path.join(workspace, 'acts/more.dialogue.md'), '# More\n\n=> [Back](../gate.dialogue.md#the-gate)\n');
    await fs.writeFile(other, '# The garden\n\nCook: Wipe your feet.\n\n- => [Stay](#END)\n- => [More](more.dialogue.md#more)\n');
    await editor.showsLens('reached in 100% of runs · ends here 66.7%');

    await editor.moveTo(6, 13);
    await editor.type('☠');
    await editor.notifications().filter({ hasText: /server stopped: .*it was broken.*Your text is safe/ }).waitFor();
    await editor.screenshot(`universal-${host}-died`);
    await editor.command('Notifications: Clear All Notifications');

    await editor.command('DialogueDown: Play');
    const play = new PlayPanel(editor.webview());
    await play.rows('line', 'Well?☠').waitFor();
    await play.option('Go in').click();
    await play.rows('line', 'Wipe your feet.').waitFor();
    await editor.screenshot(`universal-${host}-play`);

    await editor.command('DialogueDown: Show Story Map');
    await editor.tab('Map:').waitFor();
    await eventually(async () => {
      assert.deepEqual(await new MapPanel(editor.webview()).readableTitles(), ['The gate', 'The garden', 'More']);
    });
    await editor.screenshot(`universal-${host}-map`);
  });
}
