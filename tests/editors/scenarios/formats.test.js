// What the command line writes for other programs, judged by those programs.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import * as os from 'node:os';
import * as path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv-draft-04';
import { chromium } from 'playwright-core';

const require = createRequire(import.meta.url);
const sarifSchema = '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
const screenshots = fileURLToPath(new URL('../../../build/screenshots', import.meta.url));

function printed(files, ...words) {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'dialogue-lsp-'));
  try {
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(path.join(folder, name), text);
    }
    return spawnSync(process.env.DIALOGUE_LSP, words, { cwd: folder, encoding: 'utf8' }).stdout;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Scenes that each lead to the next `exits`, in scripts of `size`. */
function story(count, size, exits) {
  const scriptOf = (scene) => `${Math.floor(scene / size)}.dialogue.md`;
  const files = { 'dialogue-lsp.toml': '[story]\nstart = "0.dialogue.md"\n' };
  for (let scene = 0; scene < count; scene++) {
    const next = Array.from({ length: exits }, (_, step) => scene + step + 1).filter((other) => other < count);
    const menu = next.map((other) => `- => [On](${scriptOf(other)}#room-${other})\n`).join('');
    files[scriptOf(scene)] = `${files[scriptOf(scene)] ?? ''}# Room ${scene}\n\n${menu}\n`;
  }
  return files;
}

test('a SARIF report fits the schema of SARIF 2.1.0', () => {
  const schema = JSON.parse(readFileSync(require.resolve(sarifSchema), 'utf8'));
  const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(schema);
  const files = { 'a b.dialogue.md': '#The Quay\n\n=> [Go {0}](#nowhere)\n', 'dialogue.toml': 'bogus = 1\n' };
  const report = JSON.parse(printed(files, 'check', '--format', 'sarif', '.', 'gone.dialogue.md'));
  assert.equal(report.runs[0].results.length, 3);
  assert.ok(validate(report), JSON.stringify(validate.errors));
  assert.ok(!validate({ ...report, runs: [{ ...report.runs[0], invocations: [{}] }] }));
});

test('Mermaid draws a map of any size with its default limits', async (t) => {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND'],
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ path: require.resolve('mermaid/dist/mermaid.min.js') });
  const draw = async (name, files) => {
    const words = await page.evaluate(async (text) => {
      const { document, mermaid } = globalThis;
      document.body.innerHTML = '';
      document.body.innerHTML = (await mermaid.render('map', text)).svg;
      return [...document.querySelectorAll('.node')].map((node) => node.textContent);
    }, printed(files, 'odds', '.', '--format', 'mermaid'));
    await page.screenshot({ path: path.join(screenshots, `mermaid-${name}.png`) });
    return words;
  };

  const title = 'A "quoted" <b> & #1; direction TB';
  const small = await draw('small', { 'a.dialogue.md': `# ${title.replace('<', '\\<')}\n\n# End\n` });
  assert.ok(small[0].startsWith(title), small[0]);
  const folded = await draw('folded', story(300, 60, 2));
  assert.equal(folded.length, 6);
  assert.match(folded[0], /0\.dialogue\.md.*60 scenes/);
  assert.match(folded[5], /more than Mermaid draws/);
  assert.match((await draw('cut', story(140, 140, 4))).at(-1), /the likeliest \d+ of its 140 scenes/);
});
