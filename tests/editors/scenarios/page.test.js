// A published page in Chromium. Its screenshot page-light.png is the manual's docs/images/page.png.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs/promises';
import * as os from 'node:os';
import * as path from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchBrowser, saveScreenshot } from '../harness/browser.js';
import { example, writeFiles } from '../harness/scenario.js';
import { patience } from '../harness/wait.js';

const home = await fs.mkdtemp(path.join(os.tmpdir(), 'dialogue-lsp-'));
const executable = path.join(home, 'dialogue-lsp');
await fs.copyFile(process.env.DIALOGUE_LSP, executable);
await fs.copyFile(new URL('../../../build/wasm/player.html', import.meta.url), path.join(home, 'player.html'));
const browser = await launchBrowser();
after(async () => {
  await browser.close();
  await fs.rm(home, { recursive: true });
});

const run = (...args) => execFileSync(executable, args, { cwd: home, encoding: 'utf8', input: '' });

async function publish(name, story, ...options) {
  await writeFiles(path.join(home, name), story);
  run('publish', name, '--out', `${name}.html`, ...options);
  return pathToFileURL(path.join(home, `${name}.html`)).href;
}

/** The test fails if the page asks for anything but itself, or logs an error. */
async function visit(t, address, window = {}) {
  const page = await browser.newPage({ reducedMotion: 'reduce', ...window });
  page.setDefaultTimeout(patience);
  const faults = [];
  page.on('request', (request) => request.url().startsWith(address.split('#')[0]) || faults.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  await page.locator('#transcript > *').first().waitFor();
  return page;
}

const transcriptOf = (page) => page.locator('#transcript > *').allTextContents();
const isTooWide = (page) => page.evaluate(() => globalThis.document.documentElement.scrollWidth > globalThis.innerWidth);

async function codeOf(page) {
  await page.getByRole('button', { name: 'Replay code' }).click();
  const code = await page.getByRole('textbox').inputValue();
  await page.keyboard.press('Escape');
  return code;
}

const files = await example('the-assize');
const assize = await publish('assize', files, '--title', 'The Assize');
const windows = {
  light: { viewport: { width: 900, height: 760 } },
  phone: { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true, colorScheme: 'dark' },
};

for (const [name, window] of Object.entries(windows)) {
  test(`The Assize plays to a verdict (${name}), and its code gives the same run in a terminal`, async (t) => {
    const page = await visit(t, assize, window);
    const options = page.getByRole('group', { name: 'Your choices' }).getByRole('button');
    await saveScreenshot(page, `page-${name}`);
    for (let turn = 0; await options.count(); ++turn) {
      assert.ok(turn < 200 && !(await isTooWide(page)));
      await options.nth(turn % (await options.count()))[window.hasTouch ? 'tap' : 'click']();
    }
    await page.locator('.ending').waitFor();
    await saveScreenshot(page, `page-${name}-verdict`);
    assert.equal(await page.locator('.working, #state:visible').count(), 0);

    const code = await codeOf(page);
    const printed = run('play', 'assize', '--replay', code);
    assert.ok(files['6-the-verdicts.dialogue.md'].includes(`# ${await page.locator('.scene').last().textContent()}\n`));
    let place = 0;
    for (const line of await page.locator('.scene, .speech, .narration').allTextContents()) {
      place = printed.indexOf(line, place);
      assert.ok(place >= 0, `The terminal lacks ${line}`);
    }
    assert.deepEqual(await transcriptOf(await visit(t, `${assize}#${code}`)), await transcriptOf(page));
  });
}

test('the keyboard chooses and goes back, a reload keeps the run, and a wrong code is named', async (t) => {
  const page = await visit(t, assize);
  const opening = await transcriptOf(page);
  await page.keyboard.press('2');
  assert.equal(await page.locator('.choice:focus').count(), 1);
  const chosen = await transcriptOf(page);
  assert.equal(chosen.filter((entry) => entry.includes('A curate.')).length, 1);
  await page.reload();
  await page.locator('.choice').waitFor();
  assert.deepEqual(await transcriptOf(page), chosen);
  await page.keyboard.press('Backspace');
  assert.deepEqual(await transcriptOf(page), opening);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  assert.equal(await page.locator('.choice').textContent(), chosen[opening.length]);

  await page.getByRole('button', { name: 'Replay code' }).click();
  await saveScreenshot(page, 'page-code');
  await page.getByRole('textbox').fill('dd2-wrong');
  await page.getByRole('button', { name: 'Play this code' }).click();
  await page.getByRole('alert').getByText('code').waitFor();
  assert.equal(await page.locator('.choice').count(), 1);
  await page.getByRole('button', { name: 'Start over' }).click();
  assert.equal(await page.locator('.choice').count(), 0);
  await page.getByRole('button', { name: 'Licences' }).click();
  await page.getByRole('dialog').getByText('cmark-gfm').waitFor();
});

const mixed = {
  'a.dialogue.md': `# Harbour <img src=x onerror=alert(1)>

Maud: I said *never*, **twice**, and ~~meant~~ it. #line=abcdef

نور: مرحبا، هل أنت *الغواص*؟

Maud: </script><b>Loud</b> ${'long'.repeat(40)}

- \`70%\` Rain.
- \`%\` Sun.

\`Pay()\`

- \`Rich?\` Buy the boat.
- שלום, **עולם**.
`,
  'dialogue-lsp.toml': '[variables]\ncoins = { type = "number", start = 3 }\n[keys]\nRich = "coins > 5"\n[commands]\nPay = "set coins -= 1"\n',
};

test('speech keeps its styles and its direction, and stays text', async (t) => {
  const page = await visit(t, await publish('mixed', mixed), { viewport: windows.phone.viewport });
  await saveScreenshot(page, 'page-styles');
  assert.deepEqual(await page.locator('main :is(em, strong, s)').allTextContents(), ['never', 'twice', 'meant', 'الغواص', 'עולם']);
  assert.deepEqual(await page.locator('main :is(.speech, .option)').evaluateAll((all) => all.map((one) => one.matches(':dir(rtl)'))), [false, true, false, true]);
  assert.equal(await page.locator('main :is(img, b, script)').count(), 0);
  assert.match((await page.getByRole('heading').allTextContents()).join('\n'), /^Harbour <img.*$/);
  assert.match((await transcriptOf(page)).join('\n'), /it\.\n[^]*<\/script><b>Loud<\/b>/);
  assert.ok(!(await isTooWide(page)));
});

test('--debug shows the odds, the variables and why an option is closed', async (t) => {
  const page = await visit(t, await publish('debug', mixed, '--debug'));
  await page.getByText('Variables').click();
  await saveScreenshot(page, 'page-debug');
  assert.match((await transcriptOf(page)).join('\n'), /70% \/ 30%/);
  assert.deepEqual(await page.locator('#values tr > *').allTextContents(), ['coins', '2']);
  assert.match(await page.locator('.option:disabled').textContent(), /Buy the boat.*Rich/);
});
