/**
 * Returns a way to put work off while the mouse is pressed in `part`.
 * A click needs the same element under both its halves, and its first half can itself bring news, by ending a field.
 */
export function afterPressIn(part: HTMLElement): (work: () => void) => void {
  let waiting: (() => void)[] | undefined;
  const release = (): void => {
    const due = waiting ?? [];
    waiting = undefined;
    for (const work of due) {
      work();
    }
  };
  part.addEventListener('pointerdown', ({ button }) => {
    waiting ??= button === 0 ? [] : undefined;
  });
  for (const end of ['pointerup', 'pointercancel', 'blur']) {
    // The click comes just after.
    window.addEventListener(end, () => setTimeout(release));
  }
  return (work) => {
    if (waiting) {
      waiting.push(work);
    } else {
      work();
    }
  };
}
