import assert from 'node:assert/strict';
import { eventually, scenario } from '../harness/scenario.js';

const script = `# The gate

Guard @guard #gruff: Who goes there, \`"PlayerName"\`? \`Knock("twice")\`

- \`50%\` Guard: Halt!
- \`30%\` Guard: Oh, it's you.

=> [Go in](#the-yard)

# The yard

\`Raining?\` Cook: Wipe your feet.

=> [The end](#END)
`;

const themes = [
  { name: 'dark', theme: 'Dark Modern', weight: 'B5CEA8', speaker: '4EC9B0' },
  { name: 'light', theme: 'Light Modern', weight: '098658', speaker: '267F99' },
];

for (const { name, theme, weight, speaker } of themes) {
  const setup = { files: { 'gate.dialogue.md': script }, settings: { 'workbench.colorTheme': theme } };

  scenario(`a writer sees colours, odds and mistakes in a ${name} theme`, setup, async (editor) => {
    await eventually(async () => assert.equal(await editor.language(), 'DialogueDown'));
    await eventually(async () => assert.equal(await editor.colourOf('50%'), weight));
    assert.equal(await editor.colourOf('Cook'), speaker);
    await eventually(async () => assert.match((await editor.lines()).join('\n'), /`50%`\s*→ 62\.5%/));

    await editor.lensesArrive();
    await eventually(async () => {
      const odds = await editor.hoverAt(5, 5, '% chance');
      assert.match(await odds.innerText(), /62\.5% chance/);
      const rows = (await editor.tableIn(odds)).map((cells) => cells.join('|'));
      assert.equal(rows.length, 2);
      assert.match(rows[0], /Halt!.*62\.5%/);
      assert.match(rows[1], /it's you.*37\.5%/);
    });
    await editor.screenshot(`odds-${name}`);
    await editor.press('Escape');

    assert.equal(await editor.squiggles('error').count(), 0);
    await editor.moveTo(8, 21);
    await editor.type('s');
    await editor.squiggles('error').first().waitFor();
    await editor.hoverAt(8, 15, /the-yards.*DLG2009/s);
    await editor.screenshot(`mistake-${name}`);
    await editor.press('Escape');

    await editor.moveTo(8, 22);
    await editor.press('Backspace');
    await editor.squiggles('error').first().waitFor({ state: 'detached' });
  });
}
