import { element } from '../shared/dom';
import { isDoubleClickOn } from '../shared/focus';
import type { Place } from '../shared/messages';
import { scriptLabelOf, startLabel } from '../shared/names';
import type { Cause, PlayEvent, PlayOption, Run } from './messages';
import { scriptMarks, transcriptRow, withoutEchoes } from './transcript';

// In pixels: enough to see the line before, or the button for earlier lines.
const roomAbove = 96;

export interface StoryActions {
  choose: (number: number) => void;
  acceptOffer: () => void;
  reveal: (place: Place, toEdit: boolean) => void;
  showEarlier: () => void;
}

function opening({ from, set }: Run): string {
  const settings = Object.entries(set).map(([key, value]) => `${key} = ${value}`);
  const start = (from ? ` from ${startLabel(from)}` : '') + (settings.length > 0 ? ` with ${settings.join(', ')}` : '');
  return start && `Playing${start}`;
}

function sourceLabel({ uri, range }: Place): string {
  return `Show line ${String(range.start.line + 1)} of ${scriptLabelOf(uri)}. Double-click to edit it`;
}

/** How many of a run's events were there before. Most moves only add some, but naming a start changes its end. */
function countSeen(run: Run, before: Run | undefined): number {
  const firstNew = run.transcript.findIndex(({ kind, text }, index) => {
    const old = before?.transcript[index + run.omitted - before.omitted];
    return old?.kind !== kind || old.text !== text;
  });
  return firstNew < 0 ? run.transcript.length : firstNew;
}

/** The second half of a double click would act on what comes next, unseen. */
function onSingleClick(act: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail < 2) {
      act();
    }
  };
}

/** The scrolling part of the page: what was played, and the menu that is waiting. */
export class StoryView {
  private readonly opening = element('p', { className: 'opening', dir: 'auto' });
  private readonly earlier = element('button', { className: 'earlier', hidden: true });
  private readonly transcript = element('ol', { className: 'transcript', ariaLabel: 'Transcript' });
  private readonly menu = element('div', { className: 'menu', role: 'group', ariaLabel: 'Options' });
  private readonly spoken = element('div', { className: 'spoken', ariaLive: 'polite' });
  private readonly accept = element('button');
  private readonly offer = element(
    'div',
    { className: 'offer', hidden: true },
    element('p', {}, 'A jump to another script was passed over. Play takes such jumps once the story has a start.'),
    this.accept,
  );
  private readonly more = element('button', { tabIndex: -1, hidden: true });
  readonly root = element(
    'main',
    { tabIndex: -1 },
    this.opening,
    this.earlier,
    this.transcript,
    this.offer,
    this.menu,
    this.spoken,
    element('div', { className: 'more' }, this.more),
  );
  private shown: Run | undefined;

  constructor(private readonly actions: StoryActions) {
    this.earlier.onclick = actions.showEarlier;
    this.accept.onclick = onSingleClick(actions.acceptOffer);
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
    this.menu.replaceChildren(...run.options.map((option) => this.menuRow(option)));
    this.offer.hidden = !run.offer;
    if (run.offer) {
      this.accept.textContent = run.offer.title;
      // It is not the story's end.
      this.transcript.querySelector('.ending:last-child .label')?.replaceChildren('End of this script');
    }

    if (cause === 'earlier') {
      this.root.scrollTop = this.root.scrollHeight - below;
    } else if (cause === 'start' || cause === 'move') {
      const seen = cause === 'start' ? 0 : countSeen(run, this.shown);
      this.present(rows.slice(withoutEchoes(run.transcript.slice(0, seen)).length));
    } else if (wasAtEnd || cause === 'return') {
      this.root.scrollTop = this.root.scrollHeight;
    }
    this.shown = run;
    this.markMore();
  }

  choose(number: number): void {
    this.menu.querySelectorAll<HTMLElement>('.option')[number - 1]?.click();
  }

  /** The page itself takes the keys, so that no option looks preferred. */
  focus(): void {
    this.root.focus({ preventScroll: true });
  }

  /** Up and down through the lines and the options. From neither, up is the last line and down the first option. */
  moveFocus(step: 1 | -1): void {
    const lines = [...this.transcript.querySelectorAll<HTMLElement>('[tabindex]')];
    const stops = [...lines, ...this.root.querySelectorAll<HTMLElement>('.offer:not([hidden]) button, .option:not(.closed)')];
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
    this.more.hidden = options === 0 && !isBelow(this.transcript) && !isBelow(this.offer);
    this.more.textContent = options > 0 ? `↓ ${String(options)} option${options > 1 ? 's' : ''} below` : '↓ More below';
  }

  private rowsOf(transcript: PlayEvent[]): HTMLElement[] {
    const marks = scriptMarks(transcript);
    return transcript.map((event, index) => {
      const row = transcriptRow(event, transcript[index - 1], marks[index]);
      const { uri, range } = event;
      if (uri && range) {
        row.tabIndex = -1;
        row.title = sourceLabel({ uri, range });
        row.onclick = (click) => {
          const toEdit = isDoubleClickOn(row, click);
          // Dragging over words to copy them ends in a click too.
          if (toEdit || (click.detail < 2 && getSelection()?.isCollapsed !== false)) {
            this.actions.reveal({ uri, range }, toEdit);
          }
        };
        row.onkeydown = ({ key }) => {
          if (key === 'Enter') {
            this.actions.reveal({ uri, range }, false);
          }
        };
      }
      return row;
    });
  }

  /** A click on an option chooses it, so its source has a button of its own. */
  private menuRow({ number, label, open, reason, uri, range }: PlayOption): HTMLElement {
    const option = element(
      'button',
      // A closed one still takes a click, since a value that was typed just before may open it.
      open ? { className: 'option' } : { className: 'option closed', ariaDisabled: 'true', tabIndex: -1 },
      element('kbd', {}, String(number)),
      element('span', { dir: 'auto' }, label || `Option ${String(number)}`),
      ...(reason ? [element('small', { dir: 'auto' }, reason)] : []),
    );
    option.onclick = onSingleClick(() => {
      this.actions.choose(number);
    });
    const title = sourceLabel({ uri, range });
    const source = element('button', { className: 'source', title, ariaLabel: title }, '↗');
    source.onclick = (click) => {
      this.actions.reveal({ uri, range }, isDoubleClickOn(source, click));
    };
    return element('div', {}, option, source);
  }
}
