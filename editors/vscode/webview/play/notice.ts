import { element } from '../shared/dom';
import type { Cause, Run } from './messages';

/** From the last, since a long transcript lacks its beginning. */
function choicesIn({ transcript }: Run): string[] {
  return transcript.flatMap(({ kind, text = '' }) => (kind === 'choice' ? [text] : [])).reverse();
}

/** The line under the story, which says what became of the run. */
export class Notice {
  readonly root = element('p', { className: 'notice', role: 'status' });
  private chosen: string[] = [];

  show(run: Run, cause: Cause): void {
    const choices = choicesIn(run);
    if (cause !== 'edit' && cause !== 'earlier') {
      this.chosen = run.misfit ? [] : choices;
    }
    // Nothing tells a reworded option from a new one in its place, so the writer must judge.
    const changed = this.chosen.findIndex((text, index) => (choices[index] ?? text) !== text);
    if (run.misfit) {
      this.warn(run.misfit);
    } else if (changed >= 0) {
      this.warn(`You chose “${this.chosen[changed] ?? ''}”. The run now takes “${choices[changed] ?? ''}” in its place.`);
    } else {
      this.tell(cause === 'edit' ? 'Replayed after the edit. The whole run still fits.' : '', 'quiet');
    }
  }

  warn(message: string): void {
    this.tell(message, 'trouble');
  }

  private tell(message: string, tone: 'quiet' | 'trouble'): void {
    this.root.textContent = message;
    this.root.dataset.tone = tone;
  }
}
