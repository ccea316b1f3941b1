// Its screenshot line-ids.png is the manual's docs/images/line-ids.png.
import assert from 'node:assert/strict';
import * as fs from 'node:fs/promises';
import * as path from 'node:path';
import { eventually, example, scenario } from '../harness/scenario.js';

const setup = {
  files: await example('the-bell-diver'),
  settings: { 'editor.wordWrap': 'on', 'editor.minimap.enabled': false },
  window: { viewport: { width: 1280, height: 600 } },
};

scenario('a writer gives ids, and saves a sheet, retakes, a translation and a page', setup, async (editor, { workspace }) => {
  const at = (name) => path.join(workspace, name);
  const read = (name) => fs.readFile(at(name), 'utf8');
  async function saved(title, name) {
    await editor.answerFileDialog(title, at(name));
    await editor.notifications().filter({ hasText: `Saved ${name}` }).waitFor();
    return read(name);
  }

  await editor.lensesArrive();
  await editor.command('DialogueDown: Export Sheet of Lines…');
  await editor.dialogButton('Give Ids').waitFor();
  await editor.screenshot('offer-of-ids');
  await editor.dialogButton('Give Ids').click();
  const sheet = await saved('Save the sheet', 'sent.csv');
  assert.match(sheet, /^\ufefffile,line,.*,context\r\n1-the-quay[^]*3-the-tower/);
  const [, id] = /#line=(\w+)/.exec(await read('3-the-tower.dialogue.md'));
  assert.ok(sheet.includes(`,${id},`));
  await editor.screenshot('saved-sheet');
  await editor.command('Notifications: Clear All Notifications');
  await editor.open('1-the-quay.dialogue.md');
  await eventually(async () => assert.equal(await editor.colourOf('#line='), '888888'));
  await editor.screenshot('line-ids', { editorOnly: true });

  const lines = (await read('1-the-quay.dialogue.md')).split('\n');
  await editor.moveTo(lines.findIndex((line) => line.startsWith('Maud: ')) + 1, 7);
  await editor.type('Well. ');
  await editor.command('DialogueDown: Export Retakes Since a Sheet…');
  await editor.answerFileDialog('Choose the sheet', at('sent.csv'));
  assert.match(await saved('Save the retakes', 'retakes.csv'), /^.*,status,was\r\n.*,Maud,"?Well\. .*,changed,.*\r\n$/);

  await editor.command('DialogueDown: Export Template for Translators…');
  const template = await saved('Save the template', 'story.pot');
  await fs.writeFile(at('fr.po'), template.replace(/(msgid "Well\. .*\n)msgstr ""/, '$1msgstr "Eh bien : bonjour."'));
  await editor.command('DialogueDown: Save Translated Story…');
  await editor.answerFileDialog('Choose the translations', at('fr.po'));
  await editor.answerFileDialog('Choose where', `${workspace}/`);
  await editor.notifications().filter({ hasText: 'Translated 1 of' }).waitFor();
  assert.match(await read('story-fr/1-the-quay.dialogue.md'), /Maud: Eh bien/);
  await editor.screenshot('saved-translation');

  await editor.command('DialogueDown: Publish Playable Page…');
  await editor.answerInput("The page's title", 'The Bell Diver');
  assert.match(await saved('Save the playable page', 'draft.html'), /<title>The Bell Diver<\/title>[^]*Well\. [^]*id="module"[^]*<\/html>\n$/);
  assert.equal(await editor.squiggles('warning').count(), 0);
});
