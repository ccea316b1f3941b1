import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import * as path from 'node:path';
import { eventually, scenario } from '../harness/scenario.js';

const gate = `# The gate

Guard: Who goes there?



# The yard

Cook: Wipe your feet.

=> [Go down](#the-celar)

# The cellar

Cook: Mind the step.
`;
const road = '# The road\n\nMira: There is a way over the wall.\n\n=> [Climb](gate.dialogue.md#the-yard)\n';
const files = { 'gate.dialogue.md': gate, 'road.dialogue.md': road };

scenario('a writer completes a jump, follows it, renames its scene and mends another', { files }, async (editor, at) => {
  const shows = (line) => eventually(async () => assert.ok((await editor.lines()).includes(line), line));
  await editor.squiggles('error').first().waitFor();

  await editor.moveTo(5, 1);
  await editor.type('=> ');
  await editor.suggestion('The yard').waitFor();
  await editor.screenshot('game-completion');
  await editor.type('yar');
  await editor.suggestion('The cellar').waitFor({ state: 'hidden' });
  await editor.press('Tab');
  await shows('=> [The yard](#the-yard)');
  // The label is selected, ready for the writer's own words.
  await editor.type('Go in');
  await editor.press('Escape');
  await shows('=> [Go in](#the-yard)');

  await editor.moveTo(5, 16);
  await editor.press('F12');
  await editor.cursorReaches(7, 3);

  const name = await editor.startRename();
  assert.equal(await name.inputValue(), 'The yard');
  await name.fill('The kitchen garden');
  await editor.screenshot('game-rename');
  await editor.press('Enter');
  await shows('# The kitchen garden');
  await shows('=> [Go in](#the-kitchen-garden)');
  await eventually(async () => {
    const saved = await readFile(path.join(at.workspace, 'road.dialogue.md'), 'utf8');
    assert.equal(saved, road.replace('#the-yard', '#the-kitchen-garden'));
  });

  // Only a target that leads somewhere looks like a link.
  const decoration = (text) => editor.token(text).evaluate((span) => globalThis.getComputedStyle(span).textDecorationLine);
  await eventually(async () => assert.equal(await decoration('#the-kitchen-garden'), 'underline'));
  assert.equal(await decoration('#the-celar'), 'none');

  await editor.moveTo(11, 18);
  await editor.firstQuickFix('cellar');
  await editor.screenshot('game-fix');
  await editor.press('Enter');
  await shows('=> [Go down](#the-cellar)');
  await editor.squiggles('error').first().waitFor({ state: 'detached' });

  await editor.open('road.dialogue.md');
  await editor.moveTo(5, 6);
  await editor.press('F12');
  await shows('# The kitchen garden');
  await editor.cursorReaches(7, 3);
  await editor.screenshot('game-followed');
});
