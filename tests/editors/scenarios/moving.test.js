import assert from 'node:assert/strict';
import * as fs from 'node:fs/promises';
import * as path from 'node:path';
import { eventually, scenario } from '../harness/scenario.js';

const before = {
  'inn.dialogue.md': '# Inn\n\n![Map](map.png)\n\n- => [Out](lane.dialogue.md#lane)\n- => [Back](quay.dialogue.md#quay)\n',
  'lane.dialogue.md': '# Lane\n\n![Map](map.png)\n\n=> [Back](quay.dialogue.md#quay)\n',
  'quay.dialogue.md': '# Quay\n\n- => [In](inn.dialogue.md#inn)\n- => [On](lane.dialogue.md#lane)\n',
};
const after = {
  'acts/inn.dialogue.md': before['inn.dialogue.md'].replaceAll(/\((map|quay)/g, '(../$1'),
  'acts/lane.dialogue.md': before['lane.dialogue.md'].replaceAll(/\((map|quay)/g, '(../$1'),
  'quay.dialogue.md': before['quay.dialogue.md'].replaceAll(/\((inn|lane)/g, '(acts/$1'),
};
const files = { ...before, 'map.png': '', 'acts/notes.txt': '' };

async function scriptsIn(folder) {
  const names = (await fs.readdir(folder, { recursive: true })).filter((name) => name.endsWith('.dialogue.md'));
  const read = async (name) => [name, await fs.readFile(path.join(folder, name), 'utf8')];
  return Object.fromEntries(await Promise.all(names.map(read)));
}

scenario('two scripts are dragged into a folder, and one Undo takes it back', { files }, async (editor, { workspace }) => {
  const { page } = editor;
  const item = (name) => page.getByRole('treeitem').filter({ has: page.getByText(name, { exact: true }) });
  const answer = (name) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  const settlesAs = (scripts) =>
    eventually(async () => {
      assert.deepEqual(await scriptsIn(workspace), scripts);
      assert.equal(await page.locator('.tab.dirty').count(), 0);
      // A slow machine opens a tab for a file that has waited to be saved, but each must be of a file that exists.
      for (const label of await page.locator('.tab .monaco-icon-label').all()) {
        const name = /\/story\/(\S+)/.exec(await label.getAttribute('aria-label'))[1];
        assert.ok(name in scripts, `${name} has a tab`);
      }
    });
  await editor.lensesArrive();

  // One is open, and one is not.
  await item('inn.dialogue.md').click();
  await item('lane.dialogue.md').click({ modifiers: ['Control'] });
  await item('lane.dialogue.md').dragTo(item('acts'));
  await answer('Move');
  await answer('OK');
  await settlesAs(after);
  await editor.screenshot('moved');

  await item('map.png').click({ modifiers: ['Control'] });
  await editor.press('Control+z');
  await settlesAs(before);
  assert.equal(await editor.notifications().filter({ hasText: 'undo' }).count(), 0);
});
