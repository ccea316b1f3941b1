import { element } from '../shared/dom';
import type { Move, Run } from './messages';

function textField(className: string, title: string, enter: (value: string) => void): HTMLInputElement {
  const field = element('input', { className, title, spellcheck: false });
  field.addEventListener('focus', () => {
    field.select();
  });
  field.addEventListener('keydown', ({ key }) => {
    if (key === 'Enter') {
      enter(field.value.trim());
    }
  });
  // Only Enter starts over, so what was typed and left must not pass for the run's own.
  field.addEventListener('blur', () => {
    field.value = field.defaultValue;
  });
  return field;
}

export class Toolbar {
  readonly back = element('button', { title: 'Back to the menu before (B)', disabled: true }, 'Back');
  readonly reroll = element('button', { title: 'Start over with a new seed (R)' }, 'Reroll');
  readonly root: HTMLElement;
  private readonly seed: HTMLInputElement;
  private readonly code: HTMLInputElement;
  private readonly copy = element('button', { className: 'copy', title: 'Copy the replay code' }, 'Copy');

  constructor(move: (move: Move) => void, copyCode: () => void) {
    this.seed = textField('seed', 'Type a seed and press Enter to start over with it', (seed) => {
      move({ seed });
    });
    this.code = textField('replay', 'Paste a replay code and press Enter to play it', (code) => {
      move({ code });
    });
    this.back.onclick = () => {
      move({ back: true });
    };
    this.reroll.onclick = () => {
      move({ reroll: true });
    };
    this.copy.onclick = () => {
      copyCode();
      this.copy.textContent = 'Copied';
    };
    this.root = element(
      'header',
      {},
      this.back,
      this.reroll,
      element('label', {}, 'Seed', this.seed),
      element('span', { className: 'sharing' }, element('label', {}, 'Replay', this.code), this.copy),
    );
  }

  show(run: Run): void {
    this.back.disabled = !run.canGoBack;
    this.seed.value = this.seed.defaultValue = run.seed;
    this.code.value = this.code.defaultValue = run.code;
    this.copy.textContent = 'Copy';
  }
}
