import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import * as path from 'node:path';
import { eventually, scenario } from '../harness/scenario.js';

const draft = `# The hall

:RANDOMIZE: (55|1|keep) (30|1|lose) 15
Nothing stirs.
You trip on the rug.
A cat leaves.

Pedlar: Rope? {action "Buy rope" once if game:coins >= 3 set game:coins -= 3, game:has_rope = true}
`;

scenario('a draft from other tools is explained and converted', { files: { 'hall.dialogue.md': draft } }, async (editor, at) => {
  await editor.squiggles('info').first().waitFor();
  await editor.lensesArrive();
  await editor.hoverAt(3, 5, /78\.6%/);
  await editor.screenshot('drafts-hover');
  await editor.press('Escape');

  await editor.moveTo(8, 18);
  await editor.firstQuickFix('Convert to a menu');
  await editor.screenshot('drafts-fix');
  await editor.press('Enter');
  await eventually(async () => {
    const settings = await readFile(path.join(at.workspace, 'dialogue-lsp.toml'), 'utf8');
    assert.match(settings, /CanBuyRope = "available\(BuyRope\)"/);
  });
  await eventually(async () => assert.ok((await editor.lines()).includes('- `CanBuyRope?` Buy rope `BuyRope()`')));
  await editor.screenshot('drafts-converted');
});
