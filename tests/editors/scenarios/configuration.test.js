import assert from 'node:assert/strict';
import { scenario } from '../harness/scenario.js';

const files = { 'dialogue.toml': '[[speakers]]\nname = "Mira"\ncolour = "red"\n', 'dock.dialogue.md': 'Mira: Row.\n' };

scenario('a mistake in dialogue.toml is underlined there until it is mended', { files }, async (editor) => {
  await editor.squiggles('error').first().waitFor();
  assert.match(await (await editor.hoverAt(3, 3, 'dialoguedown')).innerText(), /colour/);
  await editor.screenshot('configuration');

  await editor.press('Escape');
  await editor.press('Control+Shift+k');
  await editor.squiggles('error').first().waitFor({ state: 'detached' });
});
