/** What a writer does and sees in the play panel. */
export class PlayPanel {
  constructor(frame) {
    this.frame = frame;
  }

  /** The rows of one kind, such as `line`, `draw` or `ending`, and perhaps only those that hold `text`. */
  rows(kind, text) {
    return this.frame.locator(`.transcript .${kind}`, { hasText: text });
  }

  option(label) {
    return this.frame.getByRole('group', { name: 'Options' }).getByRole('button', { name: label });
  }

  /** The button beside a waiting option that leads to its source. */
  sourceOf(label) {
    return this.frame.locator('.menu > *', { hasText: label }).getByRole('button', { name: 'Show line' });
  }

  /** The scripts that the run has passed into. */
  scripts() {
    return this.frame.locator('.transcript .script').allTextContents();
  }

  button(name) {
    return this.frame.getByRole('button', { name, exact: true });
  }

  /** `Seed`, `Replay`, or a variable's name. */
  field(name) {
    return this.frame.getByLabel(name, { exact: true });
  }

  async enter(name, value) {
    await this.field(name).fill(value);
    await this.field(name).press('Enter');
  }

  /** The names under State that do not show whole. */
  cutNames() {
    return this.frame
      .locator('.fields span')
      .evaluateAll((names) => names.filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent));
  }

  hasFocus() {
    return this.frame.locator('body').evaluate((body) => body.ownerDocument.hasFocus());
  }

  notice(text) {
    return this.frame.getByRole('status').filter({ hasText: text });
  }

  async transcript() {
    return this.frame.locator('.transcript .content').allTextContents();
  }
}
