import { element } from '../shared/dom';
import type { SourceRange } from '../shared/messages';
import type { Cause, Continuation, PlayEvent, PlayOption, Run } from './messages';
import { transcriptRow, withoutEchoes } from './transcript';

// In pixels: enough to see the line before, or the button for earlier lines.
const roomAbove = 96;

export interface StoryActions {
  choose: (number: number) => void;
  continueElsewhere: () => void;
  reveal: (range: SourceRange) => void;
  showEarlier: () => void;
}

function opening({ from, set }: Run): string {
  const settings = Object.entries(set).map(([key, value]) => `${key} = ${value}`);
  const start = (from ? ` from #${from}` : '') + (settings.length > 0 ? ` with ${settings.join(', ')}` : '');
  return start && `Playing${start}`;
}

function scriptName({ uri }: Continuation): string {
  return decodeURIComponent(uri.slice(uri.lastIndexOf('/') + 1)).replace(/\.dialogue\.md$/, '');
}

/** The scrolling part of the page: what was played, and the menu that is waiting. */
export class StoryView {
  private readonly opening = element('p', { className: 'opening', dir: 'auto' });
  private readonly earlier = element('button', { className: 'earlier', hidden: true });
  private readonly transcript = element('ol', { className: 'transcript', ariaLabel: 'Transcript' });
  private readonly menu = element('div', { className: 'menu', role: 'group', ariaLabel: 'Options' });
  private readonly spoken = element('div', { className: 'spoken', ariaLive: 'polite' });
  private readonly onward = element('button', {
    className: 'onward',
    title: 'Take the jump that was passed over, with the state as it stood there (C)',
    hidden: true,
  });
  private readonly more = element('button', { tabIndex: -1, hidden: true });
  readonly root = element(
    'main',
    { tabIndex: -1 },
    this.opening,
    this.earlier,
    this.transcript,
    this.onward,
    this.menu,
    this.spoken,
    element('div', { className: 'more' }, this.more),
  );
  private eventCount = 0;

  constructor(private readonly actions: StoryActions) {
    this.earlier.onclick = actions.showEarlier;
    this.onward.onclick = ({ detail }) => {
      if (detail < 2) {
        actions.continueElsewhere();
      }
    };
    this.more.onclick = () => {
      this.root.scrollBy({ top: Math.max(this.root.clientHeight - roomAbove, roomAbove) });
      this.focus();
    };
    const markMore = (): void => {
      this.markMore();
    };
    this.root.addEventListener('scroll', markMore);
    new ResizeObserver(markMore).observe(this.root);
  }

  show(run: Run, cause: Cause): void {
    const below = this.root.scrollHeight - this.root.scrollTop;
    const wasAtEnd = below - this.root.clientHeight < 8;
    const rows = this.rowsOf(withoutEchoes(run.transcript));
    this.opening.textContent = opening(run);
    this.earlier.hidden = run.omitted === 0;
    this.earlier.textContent = `Show earlier lines (${run.omitted.toLocaleString('en')} more)`;
    this.transcript.replaceChildren(...rows);
    this.menu.replaceChildren(...run.options.map((option) => this.button(option)));
    this.onward.hidden = !run.continuation;
    if (run.continuation) {
      this.onward.textContent = `Continue in ${scriptName(run.continuation)}`;
      // It is not the story's end.
      this.transcript.querySelector('.ending:last-child .label')?.replaceChildren('End of this script');
    }

    if (cause === 'earlier') {
      this.root.scrollTop = this.root.scrollHeight - below;
    } else if (cause !== 'edit') {
      const seen = cause === 'start' ? 0 : Math.max(0, this.eventCount - run.omitted);
      this.present(rows.slice(withoutEchoes(run.transcript.slice(0, seen)).length));
    } else if (wasAtEnd) {
      this.root.scrollTop = this.root.scrollHeight;
    }
    this.eventCount = run.omitted + run.transcript.length;
    this.markMore();
  }

  continueElsewhere(): void {
    if (!this.onward.hidden) {
      this.onward.click();
    }
  }

  choose(number: number): void {
    this.menu.querySelectorAll('button')[number - 1]?.click();
  }

  /** The page itself takes the keys, so that no option looks preferred. */
  focus(): void {
    this.root.focus({ preventScroll: true });
  }

  /** Up and down through the lines and the options. From neither, up is the last line and down the first option. */
  moveFocus(step: 1 | -1): void {
    const lines = [...this.transcript.querySelectorAll<HTMLElement>('[tabindex]')];
    const stops = [...lines, ...this.root.querySelectorAll<HTMLElement>('.onward:not([hidden]), .menu :enabled')];
    const at = stops.findIndex((stop) => stop === document.activeElement);
    stops[at < 0 ? lines.length + Math.min(step, 0) : at + step]?.focus();
  }

  /** Scrolls as far as it can without passing over anything unread. */
  private present(fresh: HTMLElement[]): void {
    for (const row of fresh) {
      row.classList.add('fresh');
    }
    this.spoken.textContent = fresh.flatMap((row) => [...row.children].map((part) => part.textContent)).join(' ');
    this.root.scrollTop = fresh[0] ? fresh[0].offsetTop - roomAbove : this.root.scrollHeight;
  }

  /** The fold can fall between two options, where nothing else shows that there are more. */
  private markMore(): void {
    const fold = this.root.getBoundingClientRect().bottom + 1;
    const isBelow = (part: Element): boolean => part.getBoundingClientRect().bottom > fold;
    const options = [...this.menu.children].filter(isBelow).length;
    this.more.hidden = options === 0 && !isBelow(this.transcript) && !isBelow(this.onward);
    this.more.textContent = options > 0 ? `↓ ${String(options)} option${options > 1 ? 's' : ''} below` : '↓ More below';
  }

  private rowsOf(transcript: PlayEvent[]): HTMLElement[] {
    return transcript.map((event, index) => {
      const row = transcriptRow(event, transcript[index - 1]);
      const { range } = event;
      if (range) {
        row.tabIndex = -1;
        row.title = `Go to line ${String(range.start.line + 1)}`;
        row.onclick = () => {
          // Dragging over words to copy them ends in a click too.
          if (getSelection()?.isCollapsed !== false) {
            this.actions.reveal(range);
          }
        };
        row.onkeydown = ({ key }) => {
          if (key === 'Enter') {
            this.actions.reveal(range);
          }
        };
      }
      return row;
    });
  }

  private button({ number, label, open, reason }: PlayOption): HTMLElement {
    const button = element(
      'button',
      { disabled: !open },
      element('kbd', {}, String(number)),
      element('span', { dir: 'auto' }, label || `Option ${String(number)}`),
      ...(reason ? [element('small', { dir: 'auto' }, reason)] : []),
    );
    button.onclick = ({ detail }) => {
      // The second half of a double click would answer the next menu unseen.
      if (detail < 2) {
        this.actions.choose(number);
      }
    };
    return button;
  }
}
