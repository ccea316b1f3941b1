import assert from 'node:assert/strict';
import * as path from 'node:path';
import { saveScreenshot } from './browser.js';
import { eventually } from './wait.js';

const shownWebview = 'iframe.webview.ready:visible';

/** The editor draws each space as U+00A0. */
const plain = (text) => text.replaceAll('\u00a0', ' ');

/** What a writer does and sees in VS Code. All knowledge of its page's structure belongs here. */
export class Editor {
  constructor(page) {
    this.page = page;
  }

  async ready() {
    await this.page.locator('.editor-instance .view-line').first().waitFor();
  }

  async command(title) {
    await this.#pick('F1', `>${title}`, title);
  }

  async chooseTheme(name) {
    await this.press('Control+k', 'Control+t');
    await this.page.getByPlaceholder('Select Color Theme').fill(name);
    await this.page.locator('.quick-input-widget .monaco-list-row.focused', { hasText: name }).waitFor();
    await this.press('Enter');
    await this.page.locator('.quick-input-widget').waitFor({ state: 'hidden' });
  }

  /** Line and column count from 1. */
  async moveTo(line, column) {
    await this.#pick('Control+g', `:${line}:${column}`, `line ${line}`);
    await this.cursorReaches(line, column);
  }

  /** With no column, anywhere on the line. */
  async cursorReaches(line, column = '') {
    await this.page.locator('#status\\.editor\\.selection', { hasText: `Ln ${line}, Col ${column}` }).waitFor();
  }

  /** The first group shows this script, with its cursor on this line, whether or not it has the focus. */
  async showsSource(name, line) {
    const group = this.page.locator('.editor-group-container').first();
    await group.locator('.tab.active', { hasText: name }).waitFor();
    await group.locator('.active-line-number', { hasText: new RegExp(`^${line}$`) }).waitFor();
  }

  /** In the first group, since a panel may have the focus. */
  async open(name) {
    if ((await this.page.locator('.editor-group-container').count()) > 1) {
      await this.command('Focus First Editor Group');
    }
    await this.#pick('Control+p', name, name);
    await this.page.locator('.editor-group-container.active .tab.active', { hasText: name }).waitFor();
  }

  tab(name) {
    return this.page.locator('.tab', { hasText: name });
  }

  async closeTab(name) {
    await this.page.locator('.tab', { hasText: name }).click({ button: 'middle' });
    await this.page.locator('.tab', { hasText: name }).waitFor({ state: 'detached' });
  }

  /** In the Explorer, which must list it. The script opens in the first group. */
  async renameFile(name, newName) {
    await this.command('Focus First Editor Group');
    await this.press('Control+Shift+e');
    await this.page.getByRole('treeitem', { name }).click();
    await this.press('F2');
    await this.page.getByRole('textbox', { name: 'Type file name' }).fill(newName);
    await this.press('Enter');
    const tab = this.page.locator('.tab', { hasText: newName });
    // The editor asks first if links must follow.
    const consent = this.dialogButton('OK');
    await tab.or(consent).first().waitFor();
    if (await consent.isVisible()) {
      await consent.click();
    }
    await tab.waitFor();
  }

  /** The names on the tabs of each group, from the left. */
  async tabs() {
    const groups = await this.page.locator('.editor-group-container').all();
    return Promise.all(groups.map((group) => group.locator('.tab .label-name').allTextContents()));
  }

  async saveAll() {
    await this.command('File: Save All Files');
    await this.page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
  }

  /** The active editor of the first group. */
  async saveAs(file) {
    await this.command('Focus First Editor Group');
    await this.command('File: Save As...');
    await this.answerFileDialog('Save As', file);
    await this.tab(path.basename(file)).waitFor();
  }

  async answerFileDialog(title, file) {
    const picker = this.page.locator('.quick-input-widget:visible', { hasText: title });
    await picker.locator('.monaco-list-row').first().waitFor();
    await picker.locator('input[type=text]').fill(file);
    // It takes no Enter while it lists a folder.
    await eventually(async () => {
      await picker.locator('input[type=text]').press('Enter');
      await picker.waitFor({ state: 'detached', timeout: 3000 });
    });
  }

  async answerInput(title, text) {
    await this.page.locator('.quick-input-widget:visible', { hasText: title }).locator('input[type=text]').fill(text);
    await this.press('Enter');
  }

  dialogButton(name) {
    return this.page.getByRole('dialog').getByRole('button', { name, exact: true });
  }

  async reload() {
    // An address that names a file to open keeps the editor from bringing its tabs back.
    const address = new URL(this.page.url());
    address.searchParams.delete('payload');
    await this.page.evaluate((url) => globalThis.history.replaceState(null, '', url), address.href);
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.ready();
  }

  /** Needs the window's permission `clipboard-read`. */
  clipboard() {
    return this.page.evaluate(() => globalThis.navigator.clipboard.readText());
  }

  async type(text) {
    await this.page.keyboard.type(text);
  }

  /** As one edit, which no typing aid changes. */
  async paste(text) {
    await this.page.locator('.editor-instance .monaco-editor.focused').waitFor();
    await this.page.locator(':focus').evaluate((target, words) => {
      const clipboardData = new globalThis.DataTransfer();
      clipboardData.setData('text/plain', words);
      target.dispatchEvent(new globalThis.ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /** The editor applies its rules for Enter and for pairs only once it has coloured the line. */
  async typeAsAWriter(text) {
    for (const part of text.split(/(?=\n)|(?<=[\n\t]|[-#] )/)) {
      await (part === '\t' ? this.press('Tab') : this.page.keyboard.type(part, { delay: 20 }));
      await this.page.waitForTimeout(250);
    }
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  async clickTitleButton(label) {
    await this.page.locator('.editor-actions').getByRole('button', { name: label }).click();
  }

  async language() {
    return (await this.page.locator('#status\\.editor\\.mode').innerText()).trim();
  }

  /** The visible lines, inlay hints included, in no set order. */
  async lines() {
    return (await this.page.locator('.editor-instance .view-line').allInnerTexts()).map(plain);
  }

  /** The kind is `error`, `warning` or `info`. */
  squiggles(kind) {
    return this.page.locator(`.editor-instance .squiggly-${kind}`);
  }

  /** The first stretch of one colour that holds this text. */
  token(text) {
    return this.page.locator('.editor-instance .view-line span span', { hasText: text }).first();
  }

  /** As `RRGGBB`. */
  async colourOf(text) {
    const colour = await this.token(text).evaluate((span) => globalThis.getComputedStyle(span).color);
    return Buffer.from(colour.match(/\d+/g).slice(0, 3).map(Number)).toString('hex').toUpperCase();
  }

  /** Opens the hover at a place, waits until it holds `expected`, and returns it. */
  async hoverAt(line, column, expected) {
    const hover = this.page.locator('.editor-instance .monaco-hover:visible', { hasText: expected });
    // A hover asked for before the server runs stays empty, so ask again.
    await eventually(async () => {
      await this.press('Escape');
      await this.moveTo(line, column);
      await this.press('Control+k', 'Control+i');
      await hover.waitFor({ timeout: 10_000 });
    });
    return hover;
  }

  /** The cells of each row of a table's body. */
  async tableIn(element) {
    const rows = await element.locator('tbody tr').all();
    return Promise.all(rows.map(async (row) => (await row.locator('td').allInnerTexts()).map(plain)));
  }

  suggestion(label) {
    return this.page.locator('.suggest-widget.visible .monaco-list-row', { hasText: label }).first();
  }

  /** The labels of the visible suggestions, from the top. */
  async suggestions() {
    return (await this.page.locator('.suggest-widget.visible .monaco-list-row .label-name').allInnerTexts()).map(plain);
  }

  /** Opens the box for a new name at the cursor, and returns its field. */
  async startRename() {
    await this.press('F2');
    const field = this.page.locator('.rename-box input:focus');
    await field.waitFor();
    return field;
  }

  /** Opens the quick fixes at the cursor, and returns the first, once that is the one with this title. */
  async firstQuickFix(title) {
    const row = this.page.locator('.action-widget .monaco-list-row.focused', { hasText: title });
    await eventually(async () => {
      await this.press('Escape', 'Control+.');
      await row.waitFor({ timeout: 10_000 });
    });
    return row;
  }

  /** Waits for a visible lens with this title, which may be a pattern. */
  async showsLens(title) {
    const fits = (lens) => (title instanceof RegExp ? title.test(lens) : lens === title);
    await eventually(async () => {
      const lenses = await this.lenses();
      assert.ok(lenses.some(fits), `${title} is not among ${lenses.join(', ')}`);
    });
  }

  /** The titles of the visible lenses. */
  async lenses() {
    return (await this.page.locator('.editor-instance .codelens-decoration > *').allInnerTexts()).map(plain);
  }

  /** The first lenses move the lines down, which closes a hover. */
  async lensesArrive() {
    await this.page.locator('.editor-instance .codelens-decoration:visible', { hasText: 'reached' }).first().waitFor();
  }

  /** One of the lenses with this title, counting from 0. */
  lens(title, index) {
    return this.page.locator('.editor-instance .codelens-decoration a', { hasText: title }).nth(index);
  }

  /** A row of the open quick pick. */
  row(label) {
    return this.page.locator('.quick-input-widget .monaco-list-row .label-name', { hasText: label });
  }

  /** Filters the open quick pick, and takes the row with this label. */
  async pickRow(label) {
    await this.page.locator('.quick-input-widget .monaco-list-row').first().waitFor();
    await this.type(label);
    await this.page.locator('.quick-input-widget .monaco-list-row.focused', { hasText: label }).waitFor();
    await this.press('Enter');
  }

  /** What the open input box says of its value. */
  inputMessage(text) {
    return this.page.locator('.quick-input-message', { hasText: text });
  }

  status(text) {
    return this.page.locator('.statusbar-item', { hasText: text });
  }

  notifications() {
    return this.page.locator('.notifications-toasts .notification-list-item');
  }

  /** The visible part of the Output panel. */
  async output() {
    return (await this.page.locator('.part.panel .view-line').allInnerTexts()).map(plain).join('');
  }

  /** The one that shows. */
  webview() {
    return this.page.frameLocator(shownWebview).frameLocator('#active-frame');
  }

  webviewBox() {
    return this.page.locator(shownWebview).boundingBox();
  }

  webviewHasFocus() {
    return this.page.locator(shownWebview).evaluate((frame) => frame === frame.ownerDocument.activeElement);
  }

  /** Saves the window, or only the editor, as build/screenshots/NAME.png. */
  async screenshot(name, { editorOnly = false } = {}) {
    await saveScreenshot(editorOnly ? this.page.locator('.part.editor') : this.page, name);
  }

  /** Types into the picker that `key` opens, and takes its first row once that shows `row`. */
  async #pick(key, input, row) {
    const picker = this.page.locator('.quick-input-widget');
    // The picker closes when a starting workbench moves the focus, and lists only what is registered so far.
    await eventually(async () => {
      await this.press(key);
      await picker.locator('input[type=text]').fill(input, { timeout: 10_000 });
      await picker.locator('.monaco-list-row.focused', { hasText: row }).waitFor({ timeout: 10_000 });
    });
    // Not a click: the rows move as the list is filtered.
    await this.press('Enter');
  }
}
