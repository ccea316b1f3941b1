import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import * as path from 'node:path';
import { MapPanel } from '../harness/mapPanel.js';
import { PlayPanel } from '../harness/playPanel.js';
import { eventually, scenario } from '../harness/scenario.js';

const count = (length) => Array.from({ length }, (_, index) => index + 1);
const anchorOf = (title) => title.toLowerCase().replaceAll(' ', '-');
const optionTo = (title, script = '') => `- => [${title}](${script}#${anchorOf(title)})\n`;

const places = ['The Inn', 'The Old Chapel', 'The Smithy', 'The Fish Market', 'The Docks', 'The Guard House', 'The Library', 'The Mill', 'The North Gate'];
const visit = (place) => `# ${place}\n\nGuide: Here is ${place}.\n\n${optionTo('The Square')}- => [Stay](#END)\n\n`;
const hub = `# The Square\n\nGuide: Where to?\n\n${places.map((place) => optionTo(place)).join('')}\n${places.map(visit).join('')}`;

// Each room leads to the next two, and the first also to the last.
const rooms = 300;
function room(number, scriptOf) {
  const onward = [number + 1, number + 2, ...(number === 1 ? [rooms] : [])].filter((next) => next <= rooms);
  return `# Room ${number}\n\nGuide: Mind the step.\n\n${onward.map((next) => optionTo(`Room ${next}`, scriptOf(next))).join('')}\n`;
}
const actOf = (number) => `act-${Math.ceil(number / 20)}.dialogue.md`;
const acts = Object.groupBy(count(rooms), actOf);

const files = {
  'town/hub.dialogue.md': hub,
  'town/dialogue-lsp.toml': '[variables]\ncoins = { type = "number", start = 5 }\nwet = { type = "yesno" }\n',
  'tower/tower.dialogue.md': count(rooms).map((number) => room(number, () => '')).join(''),
  'epic/dialogue-lsp.toml': '[story]\nstart = "act-1.dialogue.md"\n',
  ...Object.fromEntries(Object.entries(acts).map(([act, numbers]) => [`epic/${act}`, numbers.map((number) => room(number, actOf)).join('')])),
};

const keys = [
  ...'0123+-/bcrx ',
  ...['Enter', 'Escape', 'Backspace', 'Delete', 'Home', 'ArrowUp', 'ArrowDown', 'Control+z', 'Control+x'],
  ...['Tab', 'Tab', 'Shift+Tab', 'Shift+Tab'],
];

/** Most clicks are on what `targets` finds, which leads to a script, and the rest are anywhere in the panel. */
async function fidget(editor, targets, seed) {
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % Math.floor(limit);
  const panel = await editor.webviewBox();
  const middlesOf = (parts) =>
    parts.map((part) => part.getBoundingClientRect()).map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
  const isInside = ({ x, y }) => x > 8 && y > 8 && x < panel.width - 8 && y < panel.height - 8;
  for (let round = 0; round < 12; round++) {
    const anywhere = { x: 8 + below(panel.width - 16), y: 8 + below(panel.height - 16) };
    const middles = (await targets.evaluateAll(middlesOf)).filter(isInside);
    const { x, y } = middles[below(middles.length + 1)] ?? anywhere;
    await editor.page.mouse.click(panel.x + x, panel.y + y);
    // Some keys come before the source shows, and some after.
    await editor.page.waitForTimeout(below(2) * 150);
    await editor.press(...count(5).map(() => keys[below(keys.length)]));
    assert.ok(await editor.webviewHasFocus(), `round ${round}`);
  }
  await editor.press('Escape');
}

async function useTheHub(editor, map, workspace) {
  await editor.lensesArrive();
  await editor.clickTitleButton('Show Story Map');
  await map.scene('The Inn').waitFor();
  await map.button('Fit').click();
  await map.scene('The Inn').click();
  await editor.showsSource('hub.dialogue.md', 15);
  await editor.press('+', '0');
  await editor.screenshot('map-hub');
  assert.deepEqual(await map.readableTitles(), ['The Square', ...places]);
  await editor.press(...Array(12).fill('Shift+Tab'));
  await fidget(editor, map.frame.locator('.scene, nav button'), 13);

  await editor.command('DialogueDown: What If…');
  await editor.pickRow('Set coins');
  await editor.page.getByPlaceholder('number').fill('plenty');
  await editor.press('Enter');
  await editor.inputMessage('plenty').waitFor();
  await editor.page.getByPlaceholder('number').fill('9');
  await editor.press('Enter');
  await editor.status('What if: coins = 9').waitFor();

  const play = new PlayPanel(editor.webview());
  await editor.command('DialogueDown: Play');
  await play.rows('line', 'Where to?').click();
  await editor.showsSource('hub.dialogue.md', 3);
  await editor.press('1');
  await play.rows('line', 'Here is The Inn').waitFor();
  await fidget(editor, play.frame.locator('.transcript li, .source'), 1313);

  assert.equal(await editor.page.locator('.tab.dirty').count(), 0);
  assert.equal(await readFile(path.join(workspace, 'town/hub.dialogue.md'), 'utf8'), hub);
}

async function crossTheEpic(editor, map) {
  const shows = (title) => eventually(async () => assert.ok((await map.readableTitles()).includes(title), title));
  await editor.open('act-1.dialogue.md');
  await editor.clickTitleButton('Show Story Map');
  await map.box('act-15').waitFor();
  await editor.screenshot('map-folded');
  assert.deepEqual((await map.readableTitles()).sort(), count(15).map((act) => `act-${act}`).sort());

  await map.box(/^act-1(?=20 scenes)/).click();
  await map.scene(/^Room 1(?=100%)/).click();
  await editor.screenshot('map-opened');
  await map.route('To', 'Room 300').click();
  await shows('Room 300');
  await editor.showsSource('act-15.dialogue.md', files['epic/act-15.dialogue.md'].split('\n').indexOf('# Room 300') + 1);
  await editor.screenshot('map-followed');
  await map.label('Room 299', 'Room 300').click();
  await map.route('From', 'Room 297').waitFor();
  await editor.press('0');
  await shows('act-15');
}

async function searchTheTower(editor, map) {
  await editor.open('tower.dialogue.md');
  await editor.clickTitleButton('Show Story Map');
  await map.box('Room 276 … Room 300').waitFor();
  await editor.screenshot('map-parts');
  assert.equal((await map.readableTitles()).length, 12);
  await map.frame.getByRole('textbox', { name: 'Find a scene' }).fill('room 150');
  await editor.press('Enter');
  await map.route('To', 'Room 151').waitFor();
  assert.ok((await map.readableTitles()).includes('Room 150'));
}

scenario('the panels keep their keys, and the map can be read at 10 scenes and at 300', { files }, async (editor, { workspace }) => {
  const map = new MapPanel(editor.webview());
  await useTheHub(editor, map, workspace);
  await crossTheEpic(editor, map);
  await searchTheTower(editor, map);
});
