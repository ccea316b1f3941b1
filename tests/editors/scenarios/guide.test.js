// What the writer's guide shows. Each screenshot is the picture of its name in docs/images.
import assert from 'node:assert/strict';
import { PlayPanel } from '../harness/playPanel.js';
import { eventually, example, scenario } from '../harness/scenario.js';

const files = await example('the-bell-diver');
const lineOf = (text) => files['1-the-quay.dialogue.md'].split('\n').findIndex((line) => line.includes(text)) + 1;
const setup = {
  files,
  settings: { 'breadcrumbs.enabled': false, 'editor.stickyScroll.enabled': false, 'editor.minimap.enabled': false, 'editor.wordWrap': 'on' },
  window: { viewport: { width: 1000, height: 540 } },
};

scenario("the writer's guide shows what the editor does", setup, async (editor) => {
  await editor.command('Toggle Primary Side Bar Visibility');
  await editor.lensesArrive();
  // Lenses that scroll into view move the lines, which closes a hover.
  await eventually(async () => {
    const hover = await editor.hoverAt(lineOf('`BeatFenn?`'), 12, '41.7%');
    await editor.screenshot('guide-dice', { editorOnly: true });
    assert.ok(await hover.isVisible());
  });

  await editor.press('Escape');
  await editor.moveTo(lineOf('=> [The Harbour]'), 1);
  await editor.press('Shift+End', 'Delete');
  await editor.typeAsAWriter('=> ');
  await editor.suggestion('END').waitFor();
  await editor.screenshot('guide-jump', { editorOnly: true });
  await editor.press('Escape');
  await editor.command('File: Revert File');

  await editor.moveTo(8, 1);
  await editor.press('Delete');
  await editor.firstQuickFix('Put a blank line before “Maud:”');
  await editor.screenshot('guide-fix', { editorOnly: true });
  await editor.press('Enter');

  await editor.page.setViewportSize({ width: 1280, height: 760 });
  await editor.moveTo(lineOf('`CanBuyLamp?`'), 1);
  await editor.showsLens('reached in 66.7% of runs');
  const panel = new PlayPanel(editor.webview());
  await editor.command('DialogueDown: Play');
  for (const label of ['Ask about the fee', 'chandler', 'lamp', 'chandler']) {
    await panel.option(label).click();
  }
  await panel.option('lamp').and(editor.webview().locator(':disabled, [aria-disabled=true]')).waitFor();
  await editor.screenshot('guide-shop', { editorOnly: true });
});
