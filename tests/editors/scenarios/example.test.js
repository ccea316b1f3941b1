// Its screenshot, example.png, is the README's docs/images/hover.png.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { eventually, scenario } from '../harness/scenario.js';

const example = (name) => [name, readFileSync(new URL(`../../../docs/examples/${name}`, import.meta.url), 'utf8')];
const files = Object.fromEntries(['night-ferry.dialogue.md', 'dialogue.toml'].map(example));
const line = files['night-ferry.dialogue.md'].split('\n').findIndex((text) => text.includes('`50%`')) + 1;

const setup = {
  files,
  settings: { 'breadcrumbs.enabled': false, 'editor.stickyScroll.enabled': false, 'editor.lightbulb.enabled': 'off' },
  window: { viewport: { width: 960, height: 660 }, deviceScaleFactor: 1.5 },
};

scenario('an example shows the odds of a draw in each case of its condition', setup, async (editor) => {
  await editor.command('Toggle Primary Side Bar Visibility');
  await editor.moveTo(line, 5);
  await eventually(async () => assert.equal(await editor.colourOf('50%'), 'B5CEA8'));
  await editor.lensesArrive();
  // Anything that moves the lines closes the hover, so it must still be open after the picture.
  await eventually(async () => {
    const hover = await editor.hoverAt(line, 5, '% chance');
    await editor.screenshot('example', { editorOnly: true });
    const [hovered = []] = await editor.tableIn(hover);
    assert.match(hovered.join('|'), /That's a log.*50(\.0)?%.*58\.8%/);
  });
});
