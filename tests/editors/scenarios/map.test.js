import assert from 'node:assert/strict';
import { eventually, scenario } from '../harness/scenario.js';

const crossing = `# The Harbour

Mira: The last ferry has gone.

- Row across. => [Open Water](#open-water)
- Try the inn. => [The Drowned Bell](#the-drowned-bell)

# The Drowned Bell

- \`30%\` => [A Smuggler's Offer](#a-smugglers-offer)
- \`20%\` => [Back outside](#the-harbour)
- \`%\` => [Sleep on it](#morning-tide)

# Open Water

- \`60%\` => [The Lighthouse](#the-lighthouse)
- \`25%\` => [The Reef](#the-reef)
- \`%\` => [Row on](#open-water)

# A Smuggler's Offer

- Shake on it. => [The Lighthouse](#the-lighthouse)
- Refuse. => [Sleep on it](#morning-tide)

# The Old Chapel

=> [Sleep on it](#morning-tide)

# The Reef

=> [Wrecked](#END)

# The Lighthouse

=> [Safe](#END)

# Morning Tide

Mira: Too late, again.
`;
const files = { 'crossing.dialogue.md': crossing };
const window = { viewport: { width: 1400, height: 820 } };

scenario('the map leads to the source, and follows edits, a what-if and the theme', { files, window }, async (editor) => {
  const map = editor.webview();
  const scene = (title) => map.locator('.scene', { hasText: title });
  const says = (title, odds) => map.getByRole('button', { name: `${title} · ${odds}`, exact: true }).waitFor();
  const view = () => map.locator('.sheet').getAttribute('style');

  await eventually(async () => assert.notEqual((await editor.lenses()).length, 0));
  await editor.command('View: Toggle Primary Side Bar Visibility');
  await editor.command('DialogueDown: Show Story Map');
  await says('The Harbour', 'start · reached in 100% of runs');
  await says('The Reef', 'reached in 16.3% of runs · ends here 16.3%');
  await says('The Old Chapel', 'unreachable');
  await scene('The Drowned Bell').click();
  await editor.showsSource('crossing.dialogue.md', 8);
  await editor.screenshot('map-dark', { editorOnly: true });

  await editor.chooseTheme('Light Modern');
  await map.locator('body.vscode-light').waitFor();
  await editor.screenshot('map-light', { editorOnly: true });

  const fitted = await view();
  await map.getByRole('textbox', { name: 'Find a scene' }).fill('reef');
  await editor.press('Escape', '+', 'ArrowDown', 'Enter');
  await editor.showsSource('crossing.dialogue.md', 29);
  await scene('The Reef').dblclick();
  await editor.cursorReaches(29, 1);
  const moved = await view();
  assert.notEqual(moved, fitted);

  await editor.moveTo(17, 4);
  await editor.press('Delete');
  await editor.type('1');
  await says('The Reef', 'reached in 11.1% of runs · ends here 11.1%');
  assert.equal(await view(), moved);

  await editor.press('Control+End');
  await editor.page.keyboard.insertText(String.raw`${'\n'}# \<script>alert("x")\</script> & 'co'`);
  await scene('alert').waitFor();
  assert.equal(await scene('alert').locator('.title').textContent(), `<script>alert("x")</script> & 'co'`);
  assert.equal(await map.locator('main script').count(), 0);

  await editor.page.keyboard.insertText('\n\n# The Thirteenth Boat Home');
  const isWhole = (title) => title.scrollWidth <= title.clientWidth && title.scrollHeight <= title.clientHeight;
  assert.ok(await scene('Thirteenth').locator('.title').evaluate(isWhole));

  await editor.command('DialogueDown: What If…');
  await editor.row('Start at The Old Chapel').click();
  await says('The Old Chapel', 'start · reached in 100% of runs');
  await map.getByText('What if: from #the-old-chapel.').waitFor();
});
