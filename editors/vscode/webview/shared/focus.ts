// The keys leave a page only when the writer says so, since the next one would be typed into a script.
import { element } from './dom';

let firstClicked: EventTarget | null = null;
document.addEventListener(
  'click',
  ({ detail, target }) => {
    firstClicked = detail < 2 ? target : firstClicked;
  },
  { capture: true },
);

/** Both clicks must be on `part`: the first may have been on something else, which then made way for it. */
export function isDoubleClickOn(part: Element, { detail }: MouseEvent): boolean {
  return detail === 2 && firstClicked instanceof Node && part.contains(firstClicked);
}

/** Makes Tab go round the page. Call it once the body is filled. */
export function keepTabInside(): void {
  const edge = (farEnd: number): HTMLElement => {
    const onfocus = (): void => {
      const parts = [...document.querySelectorAll<HTMLElement>('button, input, select, summary, main')];
      parts.filter((part) => part.tabIndex >= 0 && !part.matches(':disabled') && part.checkVisibility()).at(farEnd)?.focus();
    };
    return element('span', { tabIndex: 0, onfocus });
  };
  document.body.prepend(edge(-1));
  document.body.append(edge(0));
}
