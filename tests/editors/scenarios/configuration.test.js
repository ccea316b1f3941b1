import assert from 'node:assert/strict';
import * as fs from 'node:fs/promises';
import * as path from 'node:path';
import { eventually, scenario } from '../harness/scenario.js';

const files = { 'dialogue.toml': '[[speakers]]\nname = "Mira"\ncolour = "red"\n', 'dock.dialogue.md': 'Mira: Row.\n' };

scenario('a mistake in dialogue.toml is underlined there until it is mended', { files }, async (editor) => {
  await eventually(async () => assert.equal(await editor.colourOf('"Mira"'), 'CE9178'));
  await editor.squiggles('error').first().waitFor();
  assert.match(await (await editor.hoverAt(3, 3, 'dialoguedown')).innerText(), /colour/);
  await editor.screenshot('configuration');

  await editor.press('Escape');
  await editor.press('Control+Shift+k');
  await editor.squiggles('error').first().waitFor({ state: 'detached' });
});

async function claimToml(extension) {
  const file = path.join(extension, 'package.json');
  const manifest = JSON.parse(await fs.readFile(file, 'utf8'));
  manifest.contributes.languages.push({ id: 'toml', aliases: ['TOML'], extensions: ['.toml'] });
  await fs.writeFile(file, JSON.stringify(manifest));
}

scenario('a settings file stays TOML where an extension knows TOML', { files, beforeStart: claimToml }, async (editor) => {
  await editor.squiggles('error').first().waitFor();
  assert.equal(await editor.language(), 'TOML');
});
