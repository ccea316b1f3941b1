import assert from 'node:assert/strict';
import { eventually, scenario } from '../harness/scenario.js';

const files = { 'Dock.Dialogue.MD': '# The dock\n\nMira: Row *out*.\n\n' };

scenario('a script, whatever the case of its suffix, keeps the Markdown preview and has snippets', { files }, async (editor) => {
  await eventually(async () => assert.equal(await editor.language(), 'DialogueDown'));
  await editor.clickTitleButton('Open Preview to the Side');
  assert.equal(await editor.webview().locator('h1').innerText(), 'The dock');

  await editor.command('Focus First Editor Group');
  await editor.moveTo(5, 1);
  await editor.press('Control+Space');
  await editor.suggestion('Mira').waitFor();
  await editor.press('Escape');
  await editor.type('end');
  await editor.press('Tab');
  assert.equal(await editor.webview().locator('a[href="#END"]').innerText(), 'The end');
  await editor.screenshot('preview');
});

scenario(
  'a script that the user gave back to Markdown is still checked, whatever the case of its suffix',
  { files: { 'Dock.Dialogue.MD': '=> [Go](#nowhere)\n' }, settings: { 'files.associations': { '*.md': 'markdown' } } },
  async (editor) => {
    await editor.hoverAt(1, 6, 'DLG2009');
    assert.equal(await editor.language(), 'Markdown');
    await editor.page.locator('.editor-actions').getByRole('button', { name: 'Show Story Map' }).waitFor();
  },
);
