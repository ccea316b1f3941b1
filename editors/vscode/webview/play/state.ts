import { element } from '../shared/dom';
import type { StateEntry } from './messages';

type Field = HTMLInputElement | HTMLSelectElement;

// In characters. A longer name is wrapped.
const widestName = 24;

function fieldFor({ value, choices }: StateEntry): Field {
  if (choices.length === 0) {
    return element('input', { value: value ?? '', placeholder: 'not set', spellcheck: false, dir: 'auto' });
  }
  const offered = value === undefined || choices.includes(value) ? choices : [value, ...choices];
  return element(
    'select',
    {},
    ...(value === undefined ? [element('option', { selected: true, disabled: true }, 'random')] : []),
    ...offered.map((choice) => element('option', { value: choice, selected: choice === value }, choice)),
  );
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
  private values = new Map<string, string | undefined>();

  constructor(private readonly change: (key: string, value: string) => void) {}

  show(entries: StateEntry[], marksChanges: boolean): void {
    const focused = this.fields.querySelector<Field>(':focus')?.name;
    this.fields.replaceChildren(...entries.map((entry) => this.entry(entry, marksChanges)));
    const widest = entries.reduce((width, { name }) => Math.max(width, name.length), 0);
    this.fields.style.setProperty('--name', `${String(Math.min(widest, widestName) + 1)}ch`);
    this.values = new Map(entries.map(({ name, value }) => [name, value]));
    this.root.hidden = entries.length === 0;
    [...this.fields.querySelectorAll<Field>('[name]')].find(({ name }) => name === focused)?.focus();
  }

  private entry(entry: StateEntry, marksChanges: boolean): HTMLElement {
    const field = Object.assign(fieldFor(entry), { name: entry.name, ariaLabel: entry.name });
    field.addEventListener('change', () => {
      this.change(entry.name, field.value);
    });
    return element(
      'label',
      {
        className: marksChanges && this.values.get(entry.name) !== entry.value ? 'changed' : '',
        title: `${entry.name}: ${entry.type ?? 'not described in dialogue-lsp.toml'}`,
      },
      element('span', { dir: 'auto' }, entry.name),
      field,
    );
  }
}
