import { reasonFor } from '../wasm/engine';
import { startPlayer, unpacked, type Entry, type Move, type Player } from './player';
import { buttonOf, rowsOf, Transcript } from './view';

function part<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`The page has no ${id}.`);
  }
  return found;
}

const options = part('options', HTMLElement);
const notice = part('notice', HTMLElement);
const back = part('back', HTMLButtonElement);
const again = part('again', HTMLButtonElement);
const codeDialog = part('code-dialog', HTMLDialogElement);
const code = part('code', HTMLTextAreaElement);
const codeNotice = part('code-notice', HTMLElement);
const transcript = new Transcript(part('transcript', HTMLElement));

function focusOn(element: HTMLElement, block: ScrollLogicalPosition): void {
  element.tabIndex = element instanceof HTMLButtonElement ? 0 : -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block });
}

/** So that a reload, or a link, goes on with the run. */
function keepInAddress(runCode: string): void {
  try {
    history.replaceState(null, '', `#${runCode}`);
  } catch {
    // A mail program's viewer may forbid it, and the story plays all the same.
  }
}

function isTitle(entry: Entry | undefined): boolean {
  return entry?.kind === 'scene' && entry.words.map(({ text }) => text).join('') === document.title;
}

function openOptions(): HTMLButtonElement[] {
  return [...options.querySelectorAll<HTMLButtonElement>('button:enabled')];
}

function play(player: Player): void {
  let runCode = '';

  const maker = (move: Move) => (): void => {
    make(move);
  };

  function make(move: Move): void {
    const run = player(move);
    const firstNew = transcript.show(run.entries.slice(isTitle(run.entries[0]) ? 1 : 0));
    options.replaceChildren(...run.options.map((option) => buttonOf(option, maker({ choose: option.number }))));
    options.hidden = run.options.length === 0;
    again.hidden = !options.hidden;
    back.disabled = !run.canGoBack;
    notice.textContent = run.trouble ?? '';
    part('state', HTMLElement).hidden = run.state.length === 0;
    part('values', HTMLElement).replaceChildren(...rowsOf(run.state));
    runCode = run.code;
    keepInAddress(runCode);
    if (move.choose !== undefined && firstNew) {
      focusOn(firstNew, 'start');
    } else if (run.canGoBack || move.back) {
      focusOn(openOptions()[0] ?? again, 'center');
    } else {
      focusOn(part('title', HTMLElement), 'end');
    }
  }

  function followAddress(): void {
    make(location.hash.length > 1 ? { code: location.hash.slice(1) } : {});
  }

  back.onclick = maker({ back: true });
  again.onclick = part('restart', HTMLElement).onclick = maker({});
  part('show-code', HTMLElement).onclick = () => {
    code.value = runCode;
    codeNotice.textContent = '';
    codeDialog.showModal();
    part('copy', HTMLElement).focus();
  };
  part('copy', HTMLElement).onclick = () => {
    code.select();
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(code.value))
      .then(
        () => (codeNotice.textContent = 'Copied.'),
        () => (codeNotice.textContent = 'The code is selected. Copy it as you would any text.'),
      );
  };
  part('replay', HTMLElement).onclick = () => {
    codeDialog.close();
    make({ code: code.value });
  };
  addEventListener('hashchange', followAddress);
  followAddress();
}

function takeKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) {
    return;
  }
  const open = openOptions();
  const place = open.findIndex((option) => option === document.activeElement);
  const step = ['ArrowUp', '', 'ArrowDown'].indexOf(event.key) - 1;
  if (place >= 0 && Math.abs(step) === 1) {
    open.at((place + step) % open.length)?.focus();
  } else if (event.key === 'Backspace') {
    back.click();
  } else if (/^[1-9]$/.test(event.key) && !event.repeat) {
    options.querySelectorAll('button')[Number(event.key) - 1]?.click();
  } else {
    return;
  }
  event.preventDefault();
}

part('title', HTMLElement).textContent = document.title;
part('show-licences', HTMLElement).onclick = async () => {
  part('licences', HTMLElement).textContent = await unpacked(part('notices', HTMLElement)).text();
  part('licence-dialog', HTMLDialogElement).showModal();
};
addEventListener('keydown', takeKey);
addEventListener('error', ({ message }) => (notice.textContent = `The story cannot go on: ${message}`));
startPlayer(part('module', HTMLElement), part('story', HTMLElement))
  .then(play)
  .catch((fault: unknown) => {
    notice.textContent = `This browser cannot play the story. Try an up-to-date one. (${reasonFor(fault)})`;
  });
