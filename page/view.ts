// A run as elements. A writer's words only ever become text nodes.
import type { Entry, Option, Run, Stretch } from './player';

const styleTags = ['em', 'strong', 's'] as const;
const speakerColours = 6;

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function wordsOf(stretches: readonly Stretch[]): (Node | string)[] {
  return stretches.map(({ text, styles }) =>
    styleTags.reduce<Node | string>((inner, tag, bit) => ((styles >> bit) & 1 ? element(tag, '', inner) : inner), text),
  );
}

export class Transcript {
  private shown: string[] = [];
  /** In the order in which they first speak. */
  private readonly speakers = new Map<string, number>();

  constructor(private readonly list: HTMLElement) {}

  /** Leaves alone what has not changed, so that a screen reader reads only the rest. Gives the first new element. */
  show(entries: readonly Entry[]): HTMLElement | undefined {
    const keys = entries.map((entry) => JSON.stringify(entry));
    let same = 0;
    while (same < keys.length && keys[same] === this.shown[same]) {
      ++same;
    }
    for (const old of [...this.list.children].slice(same)) {
      old.remove();
    }
    this.shown = keys;
    return entries.slice(same).map((entry) => this.list.appendChild(Object.assign(this.elementOf(entry), { dir: 'auto' })))[0];
  }

  private elementOf({ kind, name, words }: Entry): HTMLElement {
    switch (kind) {
      case 'scene':
        return element('h2', kind, ...wordsOf(words));
      case 'line':
        return name ? element('p', 'speech', this.speaker(name), ' ', ...wordsOf(words)) : element('p', 'narration', ...wordsOf(words));
      case 'choice':
        return element('p', kind, element('bdi', 'unseen', 'You chose: '), name && this.speaker(name), ...wordsOf(words));
      case 'ending':
        return Object.assign(element('p', kind, 'The end'), { lang: 'en' });
      case 'stop':
        return element('p', kind, ...wordsOf(words));
      default:
        return element('p', 'working', name || kind, words.length > 0 ? ': ' : '', ...wordsOf(words));
    }
  }

  /** It has a direction of its own, so the line takes that of its words. */
  private speaker(name: string): HTMLElement {
    this.speakers.set(name, this.speakers.get(name) ?? this.speakers.size);
    const colour = String((this.speakers.get(name) ?? 0) % speakerColours);
    return element('span', `speaker colour-${colour}`, element('bdi', '', name), element('span', 'unseen', ':'));
  }
}

export function buttonOf({ words, reason }: Option, choose: () => void): HTMLButtonElement {
  const label = element('span', 'label', ...(words.length > 0 ? wordsOf(words) : ['…']));
  if (reason !== undefined) {
    label.append(element('small', 'reason', reason));
  }
  return Object.assign(element('button', 'option', label), { dir: 'auto', disabled: reason !== undefined, onclick: choose });
}

export function rowsOf(state: Run['state']): HTMLElement[] {
  return state.map(({ name, value }) => element('tr', '', element('th', '', name), element('td', '', value)));
}
