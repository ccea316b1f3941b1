// Its screenshot, acts.png, is the manual's docs/images/whole-story.png.
import assert from 'node:assert/strict';
import { eventually, example, scenario } from '../harness/scenario.js';

const [quay, street] = ['1-the-quay.dialogue.md', '2-the-street.dialogue.md'];
const files = await example('the-bell-diver');
files['dialogue-lsp.toml'] = files['dialogue-lsp.toml'].replace(/^\[story\]\n.*\n/, '');
const lineOf = (name, text) => files[name].split('\n').findIndex((line) => line.includes(text)) + 1;

const setup = {
  files,
  settings: { 'breadcrumbs.enabled': false, 'editor.stickyScroll.enabled': false, 'editor.lightbulb.enabled': 'off' },
  window: { viewport: { width: 960, height: 560 }, deviceScaleFactor: 1.5 },
};

scenario('a writer names the first script, and the next has the odds of the whole story', setup, async (editor) => {
  const heading = lineOf(street, '## The High Street');
  await editor.command('Toggle Primary Side Bar Visibility');
  await editor.open(street);
  await editor.showsLens('reached in 100% of runs');
  await editor.hoverAt(heading, 6, `leave out the runs that come from ${quay}`);

  await editor.open(quay);
  await editor.moveTo(lineOf(quay, street), 6);
  await editor.firstQuickFix('Start the story in this script');
  await editor.press('Enter');
  await editor.open(street);
  await editor.showsLens('reached in 66.7% of runs');
  await eventually(async () => {
    const hover = await editor.hoverAt(heading, 6, `Runs start in ${quay}`);
    await editor.screenshot('acts', { editorOnly: true });
    assert.ok(await hover.isVisible());
  });
});
