import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import * as path from 'node:path';
import { eventually, scenario } from '../harness/scenario.js';

const files = {
  'quay.dialogue.md': '# The Quay\n\n# Dice\n\n# A Slipway\n\n',
  'street.dialogue.md': '# Over the Side\n\nMaud: Down.\n',
  'notes.md': 'Maud is cross.\n',
};

async function saved(editor, { workspace }, expected) {
  await eventually(async () => {
    await editor.press('Escape', 'Control+s');
    assert.equal(await readFile(path.join(workspace, 'quay.dialogue.md'), 'utf8'), expected);
  });
}

// What is typed, and the text that it gives.
const nestedMenu = ['- A\n\n- \tB\n\nb\n\n- C\n\n\n- D', '- A\n\n  - B\n\n    b\n\n  - C\n\n  - D'];
const passages = [
  ['- Ask.\n\nMaud: No.\n\n- Stay.\n- Go.\n\n\nOn.', '- Ask.\n\n  Maud: No.\n\n- Stay.\n- Go.\n\nOn.'],
  ['- Ask.\n\n- Go.\n\n# Next', '- Ask.\n\n- Go.\n\n# Next'],
  nestedMenu,
  ['1. A\n\na\n\n2. B\n\n\nOn.', '1. A\n\n   a\n\n2. B\n\nOn.'],
  ['- `70%` Rain.\n\nOn.', '- `70%` Rain.\n\nOn.'],
  ['- Go. => [End](#END)\n\nOn. <!-- Sad? -->', '- Go. => [End](#END)\n\nOn. <!-- Sad? -->'],
  [
    '> `if` `Wet?`\n\n- A\n\na\n\n- B\n\n\n`else`\n\nDry.\n\n\nOn.',
    '> `if` `Wet?`\n>\n> - A\n>\n>   a\n>\n> - B\n>\n> `else`\n>\n> Dry.\n\nOn.',
  ],
];

async function checkTyping(editor, { workspace }, cases) {
  await editor.lensesArrive();
  for (const [typed, expected] of cases) {
    // On a busy machine the editor's colouring can fall behind the keys.
    await eventually(async () => {
      await editor.press('Escape', 'Control+a', 'Delete');
      await editor.typeAsAWriter(typed);
      await editor.press('Escape', 'Control+s');
      await editor.page.locator('.tab.dirty').waitFor({ state: 'detached' });
      assert.equal(await readFile(path.join(workspace, 'quay.dialogue.md'), 'utf8'), expected);
    });
  }
}

const wideTabs = { 'editor.tabSize': 4, '[dialoguedown]': { 'editor.tabSize': 4 } };

scenario('Enter steps out by one option, whatever the tab size', { files, settings: wideTabs }, async (editor, at) => {
  await editor.page.locator('.statusbar').getByText('Spaces: 4').waitFor();
  await checkTyping(editor, at, [nestedMenu]);
});

scenario('Enter keeps a writer in a menu or an if block, and lets them out', { files }, async (editor, at) => {
  await checkTyping(editor, at, passages);
  await editor.screenshot('typing');

  // Enter before a line's words makes room above them.
  await editor.moveTo(11, 3);
  await editor.typeAsAWriter('\n');
  await saved(editor, at, passages.at(-1)[1].replace('> Dry.', '>\n> Dry.'));

  await editor.press('Control+a', 'Delete');
  await editor.page.keyboard.insertText('`Wet?');
  await editor.typeAsAWriter('` Rain.');
  await saved(editor, at, '`Wet?` Rain.');
});

scenario('lists lead to snippets, and to the scenes of every script', { files }, async (editor, at) => {
  const offers = (labels) => eventually(async () => assert.deepEqual(await editor.suggestions(), labels));
  const links = ['[The Quay](#the-quay)', '[Dice](#dice)', '[The end](#END)', '[A Slipway](#a-slipway)'];
  const all = [...links, '[street](street.dialogue.md)'];
  const far = '[Over the Side](street.dialogue.md#over-the-side)';
  await editor.lensesArrive();

  await editor.moveTo(7, 1);
  await editor.type('=>');
  await offers(all);
  await editor.typeAsAWriter(' ');
  await offers(all);
  await editor.typeAsAWriter('[');
  await offers(all);
  await editor.type('Over');
  await offers([far]);
  await editor.press('Tab', 'Escape', 'End');

  await editor.typeAsAWriter('\n\nJump');
  // Keys that overtake the editor's question leave it with the answer for the first letter.
  await eventually(async () => {
    await editor.press('Backspace', 'p');
    await editor.suggestion('jump').waitFor({ timeout: 5000 });
  });
  await editor.press('Tab');
  await offers(all);
  await editor.press('Tab', 'Escape', 'End');

  await editor.typeAsAWriter('\n\nran');
  await offers(['random']);
  await editor.press('Tab');
  const draw = '- `70%` The usual line\n- `%` The rare line\n';
  await saved(editor, at, `${files['quay.dialogue.md']}=> ${far}\n\n=> ${links[0]}\n\n${draw}`);

  await editor.open('notes.md');
  await editor.command('DialogueDown: Play');
  await editor.notifications().filter({ hasText: 'Rename notes.md to notes.dialogue.md' }).waitFor();
});
