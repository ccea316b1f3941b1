import { element } from '../shared/dom';
import { connect } from '../shared/host';
import type { Cause, FromPage, Move, Run, ToPage } from './messages';
import './play.css';
import { StateView } from './state';
import { StoryView } from './story';
import { Toolbar } from './toolbar';

const send = connect<ToPage, FromPage>((message) => {
  if (message.type === 'run') {
    show(message.run, message.cause);
  } else {
    refuse(message.message);
  }
});

const toolbar = new Toolbar(move, () => {
  send({ type: 'copy' });
});
const story = new StoryView({
  choose: (choose) => {
    move({ choose });
  },
  acceptOffer: () => {
    send({ type: 'accept' });
  },
  reveal: (place) => {
    send({ type: 'reveal', place });
  },
  showEarlier: () => {
    send({ type: 'earlier' });
  },
});
const state = new StateView((key, value) => {
  move({ change: { key, value } });
});
const notice = element('p', { className: 'notice', role: 'status' });
let shown: Run | undefined;

function move(made: Move): void {
  send({ type: 'move', move: made });
}

function tell(message: string, tone: 'quiet' | 'trouble'): void {
  notice.textContent = message;
  notice.dataset.tone = tone;
}

function show(run: Run, cause: Cause): void {
  shown = run;
  if (run.misfit) {
    tell(run.misfit, 'trouble');
  } else {
    tell(cause === 'edit' ? 'Replayed after the edit. The whole run still fits.' : '', 'quiet');
  }
  toolbar.show(run);
  state.show(run.state, cause === 'move');
  story.show(run, cause);
  // Never while the writer is typing in the script.
  if (document.hasFocus() && (cause === 'start' || document.activeElement?.matches('body, :disabled'))) {
    story.focus();
  }
}

function refuse(message: string): void {
  tell(message, 'trouble');
  state.show(shown?.state ?? [], false);
}

const shortcuts: Record<string, () => void> = {
  b: () => {
    toolbar.back.click();
  },
  r: () => {
    toolbar.reroll.click();
  },
  arrowup: () => {
    story.moveFocus(-1);
  },
  arrowdown: () => {
    story.moveFocus(1);
  },
};

document.addEventListener('keydown', (event) => {
  if (event.key === 'Escape') {
    story.focus();
  }
  if (event.ctrlKey || event.metaKey || event.altKey || document.activeElement?.matches('input, select')) {
    return;
  }
  const shortcut = shortcuts[event.key.toLowerCase()];
  if (shortcut) {
    event.preventDefault();
    shortcut();
  } else if (/^[1-9]$/.test(event.key) && !event.repeat) {
    story.choose(Number(event.key));
  }
});

document.body.append(toolbar.root, story.root, notice, state.root);
