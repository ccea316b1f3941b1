import { keepTabInside } from '../shared/focus';
import { connect } from '../shared/host';
import type { Cause, FromPage, Move, Run, ToPage } from './messages';
import { Notice } from './notice';
import './play.css';
import { afterPressIn } from './press';
import { StateView } from './state';
import { StoryView } from './story';
import { Toolbar } from './toolbar';

const send = connect<ToPage, FromPage>((message) => {
  afterPress(() => {
    ({ refusals } = message);
    if (message.type === 'run') {
      show(message.run, message.cause);
    } else {
      refuse(message.message);
    }
  });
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
  reveal: (place, toEdit) => {
    send({ type: 'reveal', place, toEdit });
  },
  showEarlier: () => {
    send({ type: 'earlier' });
  },
});
const state = new StateView((key, value) => {
  move({ change: { key, value } });
});
const notice = new Notice();
const afterPress = afterPressIn(story.root);
let shown: Run | undefined;
let refusals = 0;

function move(made: Move): void {
  send({ type: 'move', move: made, refusals });
}

function show(run: Run, cause: Cause): void {
  shown = run;
  notice.show(run, cause);
  toolbar.show(run);
  state.show(run.state, cause === 'move');
  story.show(run, cause);
  // Never while the writer is typing in the script.
  if (document.hasFocus() && (cause === 'start' || document.activeElement?.matches('body, :disabled'))) {
    story.focus();
  }
}

function refuse(message: string): void {
  notice.warn(message);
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

document.body.append(toolbar.root, story.root, notice.root, state.root);
keepTabInside();
