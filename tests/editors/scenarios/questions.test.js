// Its screenshot play-to-here.png is the manual's docs/images/play-to-here.png.
import assert from 'node:assert/strict';
import { PlayPanel } from '../harness/playPanel.js';
import { eventually, example, scenario } from '../harness/scenario.js';

const files = await example('the-assize');
const [town, verdicts] = ['2-the-town.dialogue.md', '6-the-verdicts.dialogue.md'];
const lineOf = (name, text) => files[name].split('\n').findIndex((line) => line.includes(text)) + 1;
const gallows = lineOf(town, 'testing the gallows');
files['dialogue-lsp.toml'] = `[[expect]]\nplace = "${town}:${gallows}"\npossible = true\n\n${files['dialogue-lsp.toml'].replace(/\[\[expect[^]*/, '')}`;

const setup = {
  files,
  settings: { 'breadcrumbs.enabled': false, 'editor.stickyScroll.enabled': false, 'editor.lightbulb.enabled': 'off' },
  window: { viewport: { width: 1500, height: 900 } },
};

scenario('Play to here finds the secret ending, and an expectation turns red', setup, async (editor) => {
  const panel = new PlayPanel(editor.webview());
  await editor.command('Toggle Primary Side Bar Visibility');
  await editor.open(verdicts);
  await editor.lens('Play to here', 1).waitFor();
  await editor.moveTo(lineOf(verdicts, '# The Dead Man Sworn'), 1);
  await editor.command('DialogueDown: Play to Here');
  await panel.rows('ending', 'The Dead Man Sworn').waitFor();
  const fixed = editor.webview().locator('.fixed').last();
  await fixed.scrollIntoViewIfNeeded();
  await editor.screenshot('play-to-here', { editorOnly: true });

  await editor.open(verdicts);
  await editor.moveTo(1, 1);
  await editor.lens('Play to here', 1).click();
  await panel.rows('ending', 'Short Weight').waitFor();
  await editor.open(verdicts);
  await editor.moveTo(17, 1);
  await editor.command('DialogueDown: Play to Here');
  await panel.notice('is never true').waitFor();
  await editor.screenshot('never-heard', { editorOnly: true });

  await editor.open(town);
  await editor.moveTo(gallows, 4);
  await editor.press('Delete', 'Delete');
  await editor.type('0');
  await editor.open('dialogue-lsp.toml');
  await eventually(async () => assert.equal(await editor.squiggles('error').count(), 1));
  await editor.hoverAt(3, 3, 'This expectation fails');
  await editor.screenshot('failed-expectation', { editorOnly: true });
});
