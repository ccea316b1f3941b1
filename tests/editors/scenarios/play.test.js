// Its screenshot play-dark.png is the README's docs/images/play.png.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import * as path from 'node:path';
import { PlayPanel } from '../harness/playPanel.js';
import { eventually, scenario } from '../harness/scenario.js';

const ferry = `# The landing

Ferryman: Three coins, and no questions.

- Mira: Here. Don't count them. \`Pay()\`
- Mira: Would you take a song instead?

# The crossing

- \`60%\` Ferryman: Calm tonight. Too calm.
- \`30%\` Ferryman: Fog. Keep your hands in.
- \`10%\` Ferryman: The eels are singing.

Mira: There is a light under the water.

Heron: It has been waiting for you, child.

- => [Reach for the light.](#under-the-river)
- Ask the heron what it wants.
- \`has_lantern?\` Raise your lantern.

=> [Ashore](#the-far-bank)

# Under the river

The water is warm, and full of bells.

=> [Stay](#END)

# The far bank

Mira: I read \\<script>alert("1")\\</script> & 'ran'.
`;
const game = `[variables]
coins = { type = "number", start = 5 }
has_lantern = { type = "yesno" }

[commands]
Pay = "set coins -= 3"
`;
const saga = `# Saga\n\n${Array.from({ length: 5000 }, (_, verse) => `Bard: Verse ${verse + 1}.\n\n`).join('')}`;
const files = { 'ferry.dialogue.md': ferry, 'dialogue-lsp.toml': game, 'saga.dialogue.md': saga };
const window = {
  viewport: { width: 1240, height: 715 },
  deviceScaleFactor: 1.5,
  permissions: ['clipboard-read', 'clipboard-write'],
};

scenario('a story is played, taken back, rerolled, replayed and renamed', { files, window }, async (editor) => {
  const panel = new PlayPanel(editor.webview());
  const holds = (name, value) => eventually(async () => assert.equal(await panel.field(name).inputValue(), value));
  await editor.lens('Play from here', 0).waitFor();
  await editor.press('Control+b');
  await editor.clickTitleButton('Play');
  await panel.option('count them').waitFor();
  await panel.enter('Seed', '2718');
  await editor.press('Escape', '1');
  await holds('coins', '2');
  await holds('Seed', '2718');
  assert.match(await panel.rows('draw').innerText(), /60%.*30%.*10%/s);
  assert.equal(await panel.rows('line', /Calm|Fog|eels/).count(), 1);
  assert.equal(await panel.frame.getByRole('listitem').filter({ hasText: 'count them' }).count(), 1);
  assert.ok(await panel.option('Raise your lantern').isDisabled());
  await editor.screenshot('play-dark', { editorOnly: true });

  await panel.field('has_lantern').selectOption('yes');
  await eventually(async () => assert.ok(await panel.option('Raise your lantern').isEnabled()));
  await panel.enter('coins', 'plenty');
  await panel.notice('plenty').waitFor();
  await holds('coins', '2');
  await panel.option('Raise your lantern').click();
  await panel.rows('ending', 'The far bank').waitFor();
  assert.ok((await panel.transcript()).includes(`I read <script>alert("1")</script> & 'ran'.`));
  const [code, transcript] = [await panel.field('Replay').inputValue(), await panel.transcript()];

  await editor.press('b');
  await panel.option('Reach for the light').waitFor();
  await panel.rows('ending.undone').waitFor();
  await editor.screenshot('play-back');
  await panel.button('Copy').click();
  await eventually(async () => assert.equal(await editor.clipboard(), await panel.field('Replay').inputValue()));

  await panel.button('Reroll').click();
  await panel.option('count them').waitFor();
  assert.notEqual(await panel.field('Seed').inputValue(), '2718');
  await holds('coins', '5');

  await panel.enter('Replay', code);
  await eventually(async () => assert.deepEqual(await panel.transcript(), transcript));

  await panel.rows('line', 'There is a light').dblclick();
  await editor.cursorReaches(14, 1);
  await editor.press('End');
  await editor.type(' Look!');
  await panel.rows('line', 'under the water. Look!').waitFor();
  await panel.notice('still fits').waitFor();

  await editor.moveTo(20, 1);
  await editor.press('Control+Shift+k');
  await panel.notice('stops fitting').waitFor();
  await panel.option('Reach for the light').waitFor();
  await editor.screenshot('play-misfit');
  await editor.press('Control+z');
  await panel.rows('ending').waitFor();

  await editor.chooseTheme('Light Modern');
  await editor.press('Control+Home');
  await editor.lens('Play from here', 1).click();
  await panel.rows('scene', 'The landing').waitFor({ state: 'detached' });
  await panel.option('Reach for the light').waitFor();
  await eventually(async () => assert.ok(await panel.hasFocus()));
  await editor.press('ArrowDown', 'Enter');
  await panel.rows('choice', 'Reach for the light').waitFor();
  await panel.rows('ending', 'Under the river').waitFor();
  await editor.screenshot('play-light', { editorOnly: true });

  await editor.renameFile('ferry.dialogue.md', 'barge.dialogue.md');
  await panel.notice('still fits').waitFor();
  await panel.button('Back').click();
  await panel.option('Reach for the light').waitFor();

  await editor.closeTab('Play: barge');
  await editor.open('saga.dialogue.md');
  await editor.clickTitleButton('Play');
  await panel.rows('line', 'Verse 5000.').waitFor();
  assert.equal((await panel.transcript()).length, 1000);
  await panel.button(/Show earlier lines/).click();
  await eventually(async () => assert.equal((await panel.transcript()).length, 4000));
});

const acts = {
  'quay.dialogue.md': `# The quay

${'Maud: The tide is going out, and it is not coming back.\n\n'.repeat(6)}- Buy a lamp. \`BuyLamp()\`
- Buy nothing.
- Haggle.
- Whistle.
- Look at the sea.
- Look at Maud.

=> [Dive](<deep/the street.dialogue.md#below>)

# Home

You go home. \`Spend()\`
`,
  'deep/the street.dialogue.md': `# Above

Not here.

# Below

\`carries_the_brass_lamp?\` The lamp shows you a door.

Maud: \`Wave()\`

- \`CanBuyLamp?\` Buy another lamp.
- Swim on.

The water moves.

- \`debt%\` The current takes you.
- \`%\` It lets you go.
`,
  'dialogue-lsp.toml': `[variables]
coins = { type = "number", start = 9 }
debt = { type = "number", start = -1 }
carries_the_brass_lamp = { type = "yesno" }

[keys]
CanBuyLamp = "available(BuyLamp)"

[commands]
BuyLamp = "once if coins >= 4 set coins -= 4, carries_the_brass_lamp = true"
Spend = "set coins = 0"
`,
};
const small = { files: acts, window: { viewport: { width: 1000, height: 660 } } };

scenario('play offers to name a start, and the run goes on through the jump', small, async (editor, { workspace }) => {
  const panel = new PlayPanel(editor.webview());
  await editor.open('quay.dialogue.md');
  await editor.lens('Play from here', 0).waitFor();
  await editor.press('Control+b');
  await editor.clickTitleButton('Play');
  await panel.button(/options? below/).waitFor();
  await editor.screenshot('play-more-below');
  await panel.button(/options? below/).click();
  await panel.button(/below/).waitFor({ state: 'hidden' });
  assert.deepEqual(await panel.cutNames(), []);

  await panel.option('Buy a lamp').click();
  await panel.rows('ending', 'End of this script').waitFor();
  const offer = panel.button(/^Start the story in this script/);
  await offer.scrollIntoViewIfNeeded();
  await editor.screenshot('play-offer');
  const seed = await panel.field('Seed').inputValue();
  await offer.click();

  await panel.rows('line', 'The lamp shows you a door.').waitFor();
  assert.match(await readFile(path.join(workspace, 'dialogue-lsp.toml'), 'utf8'), /start = "quay\.dialogue\.md"/);
  assert.deepEqual(await panel.scripts(), ['the street']);
  assert.equal(await panel.field('Seed').inputValue(), seed);
  assert.equal(await panel.field('coins').inputValue(), '5');
  assert.ok(await offer.isHidden());
  assert.match(await panel.option('Buy another lamp').innerText(), /CanBuyLamp is false \(coins = 5, BuyLamp is spent\)/);
  assert.ok(await panel.rows('line', 'Maud').last().getByRole('img', { name: 'An empty line' }).isVisible());
  await panel.option('Swim on').click();
  await panel.rows('stop', /negative/).waitFor();
  await editor.screenshot('play-stopped');

  await editor.open('quay.dialogue.md');
  await editor.clickTitleButton('Play');
  await panel.option('Buy a lamp').waitFor();
  assert.deepEqual((await editor.tabs())[1], ['Play: story']);
});
