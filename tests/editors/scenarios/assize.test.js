// A chapter in six scripts. Its screenshot assize-map.png is the manual's docs/images/map.png.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import * as path from 'node:path';
import { PlayPanel } from '../harness/playPanel.js';
import { eventually, scenario } from '../harness/scenario.js';

const folder = new URL('../../stories/the-assize/', import.meta.url);
const names = readdirSync(folder).filter((name) => /\.(dialogue\.md|toml)$/.test(name)).sort();
const files = Object.fromEntries(names.map((name) => [name, readFileSync(new URL(name, folder), 'utf8')]));
const scripts = names.filter((name) => name.endsWith('.md'));
const [steep, town, household, worthies, court, verdicts] = scripts;
const lineOf = (name, text) => files[name].split('\n').findIndex((line) => line.includes(text)) + 1;

/** The cursor is on this line, in the group of the scripts and not in the panel's. */
async function landsOn(editor, name, text) {
  await editor.showsSource(name, lineOf(name, text));
  assert.equal((await editor.tabs())[1].length, 1);
}

async function playToAVerdict(editor, workspace) {
  const panel = new PlayPanel(editor.webview());
  const choose = async (label) => {
    const code = await panel.field('Replay').inputValue();
    await panel.option(label).click();
    await eventually(async () => assert.notEqual(await panel.field('Replay').inputValue(), code));
  };
  await editor.open(worthies);
  await editor.lens('Play from here', 0).waitFor();
  await editor.clickTitleButton('Play');
  await panel.rows('scene', 'The Malt Steep').waitFor();
  for (const label of ['A curate', 'Look at his head', 'Call on the widow']) {
    await choose(label);
  }
  await panel.rows('line', 'cutting bread').dblclick();
  await editor.cursorReaches(lineOf(household, 'cutting bread'));
  await editor.press('End');
  await editor.type(' Yet.');
  await panel.rows('line', 'put on black. Yet.').waitFor();
  await editor.saveAll();
  await editor.screenshot('assize-play', { editorOnly: true });

  await panel.button('Back').click();
  await panel.rows('scene.undone', "The Widow's Kitchen").waitFor();
  assert.equal(await panel.field('hours_left').inputValue(), '8');
  await panel.sourceOf('Call on the doctor').click();
  await landsOn(editor, town, 'Call on the doctor');

  // The run never enters the script that the panel was opened from.
  await rm(path.join(workspace, worthies));
  await panel.enter('hours_left', '1');
  await panel.rows('setting', 'hours_left = 1').waitFor();
  for (const label of ['See the prentice', 'Call for the turnkey', 'I cannot say']) {
    await choose(label);
  }
  await panel.rows('ending', 'Persons Unknown').waitFor();
  assert.deepEqual((await panel.scripts()).slice(-4), ['3-the-household', '2-the-town', '5-the-court', '6-the-verdicts']);
  await writeFile(path.join(workspace, worthies), files[worthies]);
  await panel.rows('line', 'The boy is let go').click();
  await landsOn(editor, verdicts, 'The boy is let go');
  await editor.screenshot('assize-verdict', { editorOnly: true });
  await editor.closeTab('Play: story');
}

async function readTheMap(editor) {
  const map = editor.webview();
  const scene = (title) => map.locator('.scene', { hasText: title });
  await editor.clickTitleButton('Show Story Map');
  await scene('The Dispensary').waitFor();
  await map.getByRole('button', { name: 'Fit the whole story' }).click();

  const bands = await map.locator('.band').all();
  const measure = async (band) => ({ name: await band.innerText(), ...(await band.boundingBox()) });
  const boxes = await Promise.all(bands.map(measure));
  boxes.sort((a, b) => a.y - b.y);
  assert.deepEqual(boxes.map(({ name }) => `${name}.dialogue.md`), scripts);
  for (const [index, { y, height }] of boxes.entries()) {
    for (const [, title] of files[scripts[index]].matchAll(/^#+ (.*)/gm)) {
      const card = await scene(title).boundingBox();
      assert.ok(y < card.y && card.y + card.height < y + height, title);
    }
  }
  const cut = (parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent);
  assert.deepEqual(await map.locator('.reached, .odds').evaluateAll(cut), []);
  assert.match(await scene('The Eel House').getAttribute('title'), /about [\d.]+% of runs \([\d.]+% to [\d.]+%\)/);

  await scene('The Moot Hall').click();
  await landsOn(editor, court, '# The Moot Hall');
  await editor.showsLens(/^reached in about/);
  await editor.screenshot('assize-map', { editorOnly: true });
  await editor.chooseTheme('Light Modern');
  await map.locator('body.vscode-light').waitFor();
  await editor.screenshot('assize-map-light', { editorOnly: true });
}

async function keepAWhatIf(editor) {
  const starts = (title) => editor.webview().getByRole('button', { name: `${title} · start` }).waitFor();
  const isOn = async (start) => {
    await editor.status(`What if: from ${start}, margin = 3`).waitFor();
    await editor.showsLens(/what-if$/);
  };
  await editor.open(steep);
  await editor.command('DialogueDown: What If…');
  await editor.pickRow('Start at The Case Against Crake');
  await starts('The Case Against Crake');
  await editor.command('DialogueDown: What If…');
  await editor.pickRow('Set margin');
  await editor.page.getByPlaceholder('number').fill('3');
  await editor.press('Enter');
  await editor.notifications().filter({ hasText: 'margin' }).waitFor();
  await editor.screenshot('assize-what-if');

  await editor.open(court);
  await isOn('5-the-court#the-case-against-crake');
  await editor.moveTo(lineOf(court, '# The Case Against Crake'), 25);
  await editor.type('s');
  await starts('The Case Against Crakes');
  await isOn('5-the-court#the-case-against-crakes');
  await editor.closeTab('Map: story');

  await editor.renameFile(court, '5-the-hall.dialogue.md');
  await isOn('5-the-hall#the-case-against-crakes');
  await editor.saveAll();

  // Only a server that has the what-if offers to undo it.
  const isHeld = async () => {
    await eventually(async () => {
      await editor.press('Escape');
      await editor.command('DialogueDown: What If…');
      await editor.row('Unset margin').waitFor({ timeout: 5000 });
    });
    await editor.press('Escape');
    await isOn('5-the-hall#the-case-against-crakes');
  };
  await editor.command('DialogueDown: Restart Server');
  await isHeld();
  await editor.reload();
  await editor.open(verdicts);
  await isHeld();
}

const setup = {
  files,
  settings: { 'breadcrumbs.enabled': false, 'editor.stickyScroll.enabled': false, 'editor.lightbulb.enabled': 'off' },
  window: { viewport: { width: 1600, height: 1050 } },
};

scenario('The Assize is played to a verdict, mapped, and keeps a what-if', setup, async (editor, { workspace }) => {
  await editor.command('Toggle Primary Side Bar Visibility');
  await playToAVerdict(editor, workspace);
  await readTheMap(editor);
  await keepAWhatIf(editor);
});
