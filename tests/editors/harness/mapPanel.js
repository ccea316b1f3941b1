/** What a writer does and sees in the map. */
export class MapPanel {
  constructor(frame) {
    this.frame = frame;
  }

  scene(title) {
    return this.frame.locator('.scene', { hasText: title });
  }

  /** What is folded. */
  box(title) {
    return this.frame.locator('.box', { hasText: title });
  }

  button(name) {
    return this.frame.getByRole('button', { name });
  }

  /** Among the chosen scene's routes. The way is `To` or `From`. */
  route(way, title) {
    return this.frame.getByRole('group', { name: way }).getByRole('button', { name: title });
  }

  /** The figure on the route between two titles. */
  label(from, to) {
    return this.frame.locator(`.chance[title^="${from} → ${to} ·"]`);
  }

  /** The titles that show whole, inside the panel, and in letters of 9 pixels or more. */
  readableTitles() {
    return this.frame.locator('.card .title').evaluateAll((titles) => {
      const isReadable = (title) => {
        const [box, frame] = [title, title.closest('main')].map((part) => part.getBoundingClientRect());
        const size = (parseFloat(globalThis.getComputedStyle(title).fontSize) * box.width) / title.offsetWidth;
        const isInside = box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
        return size > 8.9 && isInside && title.scrollHeight < title.clientHeight * 1.25;
      };
      return titles.filter(isReadable).map((title) => title.textContent);
    });
  }
}
