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

const draft = { 'quay.dialogue.md': '"Old Fenn": Pay up.\n\n- Ask why.\n\nMaud: Because.\n\n- Pay. `Pay("6")`\n' };

scenario('a first script gets its reply indented, and a cast', { files: draft }, async (editor, at) => {
  const apply = async (line, column, title) => {
    await editor.open('quay.dialogue.md');
    await editor.moveTo(line, column);
    await editor.firstQuickFix(title);
    await editor.screenshot(`first-script-${line}`);
    await editor.press('Enter');
  };
  const holds = (name, text) =>
    eventually(async () => assert.equal(await fs.readFile(path.join(at.workspace, name), 'utf8'), text));

  await editor.squiggles('info').first().waitFor();
  await apply(5, 3, 'Indent it under');
  await editor.squiggles('info').first().waitFor({ state: 'detached' });
  await apply(1, 4, 'to the cast');
  await holds('dialogue.toml', '[[speakers]]\nname = "Old Fenn"\n');
});
