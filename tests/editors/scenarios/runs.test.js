import assert from 'node:assert/strict';
import * as path from 'node:path';
import { PlayPanel } from '../harness/playPanel.js';
import { eventually, scenario } from '../harness/scenario.js';

const inn = `# The Road

It is raining.

# The Inn

Host: Ale or wine?

- Ale.
- Wine.

Host: Bed or bench?

- Bed.
- Bench.
- \`Rich?\` The best room.

Host: Sleep well.
`;
const game = `[variables]
coins = { type = "number", start = 5 }

[keys]
Rich = "coins >= 20"
`;
const draft = '# The Well\n\nEcho: Who is there?\n\n* Nobody.\n* A friend.\n\nEcho: Come down.\n\n* Climb.\n* Run.\n';
const files = { 'inn.dialogue.md': inn, 'dialogue-lsp.toml': game };

const hasChosen = (panel, ...labels) =>
  eventually(async () => assert.deepEqual(await panel.rows('choice:not(.undone) .content').allTextContents(), labels));

async function typeAndClick(editor, panel) {
  await panel.field('coins').fill('plenty');
  await panel.option('Bed').click();
  await panel.notice('plenty').waitFor();

  // The answer to the value comes while the button is down.
  await panel.field('coins').fill('7');
  await panel.option('Bed').click({ delay: 400 });
  await hasChosen(panel, 'Wine.', 'Bed.');
  await panel.rows('setting', 'coins = 7').waitFor();

  await editor.press('b');
  await hasChosen(panel, 'Wine.');
  await panel.field('coins').fill('20');
  await panel.option('The best room').hover();
  await panel.option('The best room').click({ force: true });
  await hasChosen(panel, 'Wine.', 'The best room.');
}

async function editUnderTheRun(editor, panel) {
  const comesBack = async () => {
    await panel.notice('still fits').waitFor();
    await hasChosen(panel, 'Wine.', 'The best room.');
  };
  await panel.rows('line', 'Ale or wine?').dblclick();
  await editor.cursorReaches(7, 1);
  await editor.paste('Host: Hat or coat?\n\n- Hat.\n- Coat.\n\n');
  await panel.notice('stops fitting').waitFor();
  await panel.option('Coat').waitFor();
  await hasChosen(panel);
  await editor.press('Control+z');
  await comesBack();

  await editor.moveTo(10, 1);
  await editor.press('Control+Shift+k');
  await panel.notice('stops fitting').waitFor();
  await editor.paste('- Milk.\n');
  await panel.notice('You chose “Wine.”. The run now takes “Milk.”').waitFor();
  await editor.press('Control+z', 'Control+z');
  await comesBack();

  await editor.moveTo(5, 10);
  await editor.paste(' at Dusk');
  await panel.rows('scene', 'The Inn at Dusk').waitFor();
  await comesBack();
}

async function saveADraft(editor, panel, workspace, foreignCode) {
  await editor.command('Focus First Editor Group');
  await editor.press('Control+Alt+n');
  await editor.page.locator('.tab.active', { hasText: 'Untitled-1' }).waitFor();
  await editor.paste(draft);
  await editor.command('Change Language Mode');
  await editor.pickRow('DialogueDown');
  await editor.clickTitleButton('Play');
  await panel.option('A friend').click();
  await hasChosen(panel, 'A friend.');

  await panel.enter('Replay', foreignCode);
  await panel.notice('another story').waitFor();
  await hasChosen(panel, 'A friend.');

  await editor.saveAs(path.join(workspace, 'well.dialogue.md'));
  await editor.tab('Play: well').waitFor();
  await panel.option('Climb').click();
  await hasChosen(panel, 'A friend.', 'Climb.');
}

scenario('a run is kept through edits, Save As and a reload', { files }, async (editor, { workspace }) => {
  const panel = new PlayPanel(editor.webview());
  await editor.lens('Play from here', 1).click();
  await panel.option('Wine').click();
  await hasChosen(panel, 'Wine.');
  await typeAndClick(editor, panel);
  await editUnderTheRun(editor, panel);
  await editor.saveAll();
  await saveADraft(editor, panel, workspace, await panel.field('Replay').inputValue());

  await editor.command('DialogueDown: Show Story Map');
  await editor.tab('Map: well').waitFor();
  await editor.webview().locator('.scene', { hasText: 'The Well' }).waitFor();
  await editor.reload();
  await editor.webview().locator('.scene', { hasText: 'The Well' }).waitFor();
  assert.deepEqual((await editor.tabs())[1], ['Play: inn', 'Play: well', 'Map: well']);
  await editor.tab('Play: inn').click();
  await hasChosen(panel, 'Wine.', 'The best room.');
  await panel.button('Back').click();
  await hasChosen(panel, 'Wine.');
});
