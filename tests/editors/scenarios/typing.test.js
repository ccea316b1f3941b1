// Keys are typed once. Only the look at their result is repeated, until the editor has saved or drawn it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as path from 'node:path';
import { eventually, scenario } from '../harness/scenario.js';

const guide = readFileSync(new URL('../../../docs/editing.md', import.meta.url), 'utf8');
const stories = [...guide.matchAll(/^```md\n(.*?)^```$/gms)].map(([, story]) => story);

const files = {
  'quay.dialogue.md': '# The Quay\n',
  'street.dialogue.md': '# Over the Side\n\n`Wet?` Maud @maud #cross: Down, `"Diver"`. `Earn("six")`\n',
  'notes.md': 'Maud is cross.\n',
};

async function holds(editor, { workspace }, expected) {
  await editor.press('Escape', 'Control+s');
  await eventually(() => assert.equal(readFileSync(path.join(workspace, 'quay.dialogue.md'), 'utf8'), expected));
}

/** Saves a start that no test ends with, so that the file on disk cannot be left from the one before. */
async function startWith(editor, at, text = '') {
  await editor.press('Escape', 'Control+a', 'Delete');
  await editor.type(text);
  await holds(editor, at, text);
}

const atFullSpeed = (editor, text) => editor.type(text);

/** Slow enough for lists to open, and for the editor to colour each line before the next. */
async function atAPersonsSpeed({ page }, text) {
  for (const line of text.split(/(?=\n)/)) {
    await page.keyboard.type(line, { delay: 40 });
    await page.waitForTimeout(150);
  }
}

const hardPassages = [
  '- A\n\n  - B\n\n    b\n\n  - C\n- D\n\nOn.\n\n1. E\n\n   e\n\n# Next\n',
  '> `if` `Wet?`\n>\n> - A\n>\n>   a\n\nMaud: Oh no :( [sic, `\n\nOn. <!-- Sad? -->\n',
];

scenario("the guide's stories are what is typed, at any speed", { files }, async (editor, at) => {
  assert.ok(stories.length >= 4 && stories.some((story) => /^ /m.test(story)));
  await editor.lensesArrive();
  for (const type of [atFullSpeed, atAPersonsSpeed]) {
    for (const story of [...stories, ...hardPassages]) {
      await startWith(editor, at);
      await type(editor, story);
      await holds(editor, at, story);
    }
    // These keys spell another story, so the indent is offered and not forced.
    for (const story of stories.filter((each) => /^ /m.test(each))) {
      const unindented = story.replaceAll(/^ +/gm, '');
      await startWith(editor, at);
      await type(editor, unindented);
      await holds(editor, at, unindented);
      await editor.squiggles('info').first().waitFor();
      await editor.moveTo(story.split('\n').findIndex((line) => line.startsWith(' ')) + 1, 1);
      await editor.firstQuickFix('Indent it under');
      await editor.screenshot('typing');
      await editor.press('Enter');
      await editor.page.locator('.tab.dirty').waitFor();
      await holds(editor, at, story);
    }
  }
});

const scenes = '# The Quay\n\n# Dice\n\n# A Slipway\n\n';

async function findScenes(editor, at) {
  const offers = (labels) => eventually(async () => assert.deepEqual(await editor.suggestions(), labels));
  const links = ['[The Quay](#the-quay)', '[Dice](#dice)', '[The end](#END)', '[A Slipway](#a-slipway)'];
  const all = [...links, '[street](street.dialogue.md)'];
  const far = '[Over the Side](street.dialogue.md#over-the-side)';

  await startWith(editor, at, scenes);
  for (const keys of ['=>', ' ', '[']) {
    await atAPersonsSpeed(editor, keys);
    await offers(all);
  }
  await editor.type('Over');
  await offers([far]);
  await editor.press('Tab', 'Enter', 'Enter');

  await editor.type('jump');
  await editor.press('Escape', 'Tab');
  await offers(all);
  await editor.press('Tab');
  await editor.type('Back\nOn.');
  await holds(editor, at, `${scenes}=> ${far}\n\n=> [Back](#the-quay)\nOn.`);
}

// Keys, with the label of a suggestion to accept in braces, and the text that they give.
const snippetUses = [
  ['end\t\nOn.', '=> [The end](#END)\nOn.'],
  ['en{end}\nOn.', '=> [The end](#END)\nOn.'],
  ['if\tWe{Wet?}\t"Old Fenn": Rain.\t*Sun.*\tOn.', '> `if` `Wet?`\n>\n> "Old Fenn": Rain.\n>\n> `else`\n>\n> *Sun.*\nOn.'],
  ['when\tWe{Wet?}\tRain.', '`Wet?` Rain.'],
  ['query\tDi{"Diver"}\t!', '`"Diver"`!'],
  ['command\tEa{Earn}\tten\nOn.', '`Earn("ten")`\nOn.'],
  ['A. `Earn("six")`\n\ncommand\tEa{Earn}\ts{"six"}\t!', 'A. `Earn("six")`\n\n`Earn("six")`!'],
  ['> `i{if}We{Wet?}\t\n>', '> `if` `Wet?`\n>'],
  ['> ran{random}\t\t\tOn.', '> - `70%` The usual line\n> - `%` The rare line\n> On.'],
  ['`We{Wet?} Rain.', '`Wet?` Rain.'],
];

async function useSnippets(editor, at) {
  for (const [keys, expected] of snippetUses) {
    await startWith(editor, at);
    for (const part of keys.split(/(\t|\{.*?\})/)) {
      if (part.startsWith('{')) {
        await editor.page.locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: part.slice(1, -1) }).waitFor();
      }
      await (/^[\t{]/.test(part) ? editor.press('Tab') : editor.type(part));
    }
    await holds(editor, at, expected);
  }
}

scenario('lists lead to scenes and snippets, whose blanks outlast Tab and Enter', { files }, async (editor, at) => {
  await editor.lensesArrive();
  await findScenes(editor, at);
  await useSnippets(editor, at);

  await editor.open('notes.md');
  await editor.command('DialogueDown: Play');
  await editor.notifications().filter({ hasText: 'Rename notes.md to notes.dialogue.md' }).waitFor();
});
