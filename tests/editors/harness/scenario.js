import * as fs from 'node:fs/promises';
import * as os from 'node:os';
import * as path from 'node:path';
import { test } from 'node:test';
import { launchBrowser } from './browser.js';
import { CodeServer } from './codeServer.js';
import { Editor } from './editor.js';
import { patience } from './wait.js';

export { eventually } from './wait.js';

/**
 * A test in a fresh VS Code with the packaged extension installed.
 *
 * - `files` maps paths to their text; they make up the workspace, and the first is opened.
 * - `settings` are the user's settings, and `window` is Playwright's options for the page.
 * - It is the universal package, unless `isNative`.
 * - `beforeStart` may change the installed extension, whose folder it is given.
 */
export function scenario(name, { files, settings = {}, window = {}, beforeStart, isNative }, play) {
  test(name, async (t) => {
    const home = await fs.mkdtemp(path.join(os.tmpdir(), 'dialogue-lsp-'));
    const server = new CodeServer(path.join(home, 'data'));
    let browser;
    t.after(async () => {
      await browser?.close();
      await server.stop();
      await fs.rm(home, { recursive: true, force: true, maxRetries: 5 });
    });

    const workspace = path.join(home, 'story');
    await writeFiles(workspace, files);
    const extension = await server.install(isNative ? process.env.VSIX : process.env.UNIVERSAL_VSIX);
    await beforeStart?.(extension);
    const host = await server.start({ 'workbench.colorTheme': 'Dark Modern', ...settings });

    browser = await launchBrowser();
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...window });
    page.setDefaultTimeout(patience);
    const payload = JSON.stringify([['openFile', `vscode-remote://${host}${workspace}/${Object.keys(files)[0]}`]]);
    await page.goto(`http://${host}/?${new URLSearchParams({ folder: workspace, payload })}`);

    const editor = new Editor(page);
    try {
      await editor.ready();
      await play(editor, { workspace, extension });
    } catch (error) {
      await editor.screenshot(`failed-${name.replaceAll(/\W+/g, '-')}`);
      throw error;
    }
  });
}

/** The files of a story in docs/examples, as `scenario` takes them. */
export async function example(name) {
  const folder = new URL(`../../../docs/examples/${name}/`, import.meta.url);
  const read = async (file) => [file, await fs.readFile(new URL(file, folder), 'utf8')];
  return Object.fromEntries(await Promise.all((await fs.readdir(folder)).map(read)));
}

export async function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    await fs.mkdir(path.dirname(file), { recursive: true });
    await fs.writeFile(file, text);
  }
}
