import { element } from '../shared/dom';
import type { StateEntry } from './messages';

// In characters. A longer name is wrapped.
const widestName = 24;

/** One variable or key. It stays through the moves of a run, so that none of them ends what is being typed or picked. */
class Row {
  readonly root: HTMLElement;
  private readonly field: HTMLInputElement | HTMLSelectElement;
  private value: string | undefined;
  /** What the field held when it was last filled or sent. */
  private settled = '';

  constructor({ name, type, choices }: StateEntry, change: (key: string, value: string) => void) {
    this.field =
      choices.length === 0
        ? element('input', { ariaLabel: name, placeholder: 'not set', spellcheck: false, dir: 'auto' })
        : element('select', { ariaLabel: name }, ...choices.map((value) => element('option', { value }, value)));
    this.field.addEventListener('change', () => {
      this.settled = this.field.value;
      change(name, this.field.value);
    });
    const title = `${name}: ${type ?? 'not described in dialogue-lsp.toml'}`;
    this.root = element('label', { title }, element('span', { dir: 'auto' }, name), this.field);
  }

  show({ value, choices }: StateEntry, marksChanges: boolean): void {
    const { field } = this;
    this.root.classList.toggle('changed', marksChanges && this.value !== value);
    this.value = value;
    if (field instanceof HTMLSelectElement) {
      field.querySelector(':disabled')?.remove();
      if (value === undefined || !choices.includes(value)) {
        field.prepend(element('option', { value: value ?? '', disabled: true }, value ?? 'random'));
      }
    } else if (field === document.activeElement && field.value !== this.settled) {
      return;
    }
    field.value = this.settled = value ?? '';
  }
}

/** The game's state, as fields that change it. */
export class StateView {
  private readonly fields = element('div', { className: 'fields' });
  readonly root = element(
    'details',
    { className: 'state', open: true, hidden: true },
    element('summary', {}, 'State'),
    this.fields,
  );
  private rows: Row[] = [];
  private form = '';

  constructor(private readonly change: (key: string, value: string) => void) {}

  show(entries: StateEntry[], marksChanges: boolean): void {
    const form = JSON.stringify(entries.map(({ name, type, choices }) => [name, type, choices]));
    const isNew = form !== this.form;
    if (isNew) {
      this.form = form;
      this.rows = entries.map((entry) => new Row(entry, this.change));
      this.fields.replaceChildren(...this.rows.map(({ root }) => root));
      const widest = entries.reduce((width, { name }) => Math.max(width, name.length), 0);
      this.fields.style.setProperty('--name', `${String(Math.min(widest, widestName) + 1)}ch`);
      this.root.hidden = entries.length === 0;
    }
    entries.forEach((entry, row) => this.rows[row]?.show(entry, marksChanges && !isNew));
  }
}
