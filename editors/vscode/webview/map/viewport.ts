import type { Point } from './messages';

const largestScale = 2.5;
const readableScale = 0.8;
const scaleWithFigures = 0.55;
const scaleWithTitles = 0.45;
const scaleWithWords = 0.2;
const keyStep = 80;
const dragThreshold = 4;

/** Pans and zooms a sheet inside a frame. */
export class Viewport {
  /** Until the reader moves the view, it may follow the story and the frame. */
  isMoved = false;

  private offset: Point = { x: 0, y: 0 };
  private scale = 1;
  private size = { width: 0, height: 0 };

  constructor(
    private readonly frame: HTMLElement,
    private readonly sheet: HTMLElement,
    /** `hiddenLeft` is how much of the sheet lies left of the frame. */
    private readonly moved: (hiddenLeft: number) => void,
  ) {
    frame.addEventListener('wheel', this.onWheel, { passive: false });
    frame.addEventListener('keydown', this.onKey);
    frame.addEventListener('pointerdown', this.onPress);
  }

  resize({ width, height }: { width: number; height: number }): void {
    this.size = { width, height };
  }

  /** The place on the sheet that is in the middle of the frame. */
  get centre(): Point {
    const { x, y } = this.middle;
    return { x: (x - this.offset.x) / this.scale, y: (y - this.offset.y) / this.scale };
  }

  centreOn({ x, y }: Point, scale = this.scale): void {
    this.scale = scale;
    this.offset = { x: this.middle.x - x * scale, y: this.middle.y - y * scale };
    this.sheet.style.transform = `translate(${String(this.offset.x)}px, ${String(this.offset.y)}px) scale(${String(scale)})`;
    this.sheet.style.setProperty('--scale', String(scale));
    this.sheet.classList.toggle('far', scale < scaleWithFigures);
    this.sheet.classList.toggle('distant', scale < scaleWithWords);
    this.moved(Math.max(0, -this.offset.x / scale));
  }

  fit(): void {
    this.centreOn({ x: this.size.width / 2, y: this.size.height / 2 }, this.fittingScale);
  }

  /** The whole story if that can be read, and otherwise its start. */
  open(start: Point): void {
    if (this.fittingScale >= scaleWithTitles) {
      this.fit();
      return;
    }
    const fitsAcross = this.size.width * readableScale <= this.frame.clientWidth;
    const x = fitsAcross ? this.size.width / 2 : start.x;
    this.centreOn({ x, y: start.y + (this.middle.y - 60) / readableScale }, readableScale);
  }

  /** Brings a place to the middle, near enough to be read. */
  visit(place: Point): void {
    this.isMoved = true;
    this.centreOn(place, Math.max(this.scale, readableScale));
  }

  shows(part: Element): boolean {
    const [inner, outer] = [part.getBoundingClientRect(), this.frame.getBoundingClientRect()];
    const isInside =
      inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;
    return isInside && this.scale >= scaleWithWords;
  }

  /** `fixed` is the place in the frame that stays put. */
  zoom(factor: number, fixed = this.middle): void {
    const scale = Math.min(largestScale, Math.max(Math.min(this.fittingScale, scaleWithWords), this.scale * factor));
    const shift = 1 / this.scale - 1 / scale;
    const { centre, middle } = this;
    this.isMoved = true;
    this.centreOn({ x: centre.x + (fixed.x - middle.x) * shift, y: centre.y + (fixed.y - middle.y) * shift }, scale);
  }

  private get middle(): Point {
    return { x: this.frame.clientWidth / 2, y: this.frame.clientHeight / 2 };
  }

  private get fittingScale(): number {
    const scale = Math.min(1.15, this.frame.clientWidth / this.size.width, this.frame.clientHeight / this.size.height);
    // A hidden frame has no size.
    return scale > 0 ? scale : 1;
  }

  /** The middle of the frame never leaves the sheet, so the map cannot be lost. */
  private pan(right: number, down: number): void {
    const within = (value: number, most: number): number => Math.max(0, Math.min(most, value));
    const { x, y } = this.centre;
    this.isMoved = true;
    this.centreOn({
      x: within(x + right / this.scale, this.size.width),
      y: within(y + down / this.scale, this.size.height),
    });
  }

  private readonly onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) {
      const { left, top } = this.frame.getBoundingClientRect();
      const turn = Math.max(-25, Math.min(25, event.deltaY));
      this.zoom(Math.exp(-turn / 100), { x: event.clientX - left, y: event.clientY - top });
    } else if (event.shiftKey) {
      this.pan(event.deltaX + event.deltaY, 0);
    } else {
      this.pan(event.deltaX, event.deltaY);
    }
  };

  private readonly onKey = (event: KeyboardEvent): void => {
    const page = this.frame.clientHeight * 0.8;
    const steps: Partial<Record<string, [number, number]>> = {
      ArrowLeft: [-keyStep, 0],
      ArrowRight: [keyStep, 0],
      ArrowUp: [0, -keyStep],
      ArrowDown: [0, keyStep],
      PageUp: [0, -page],
      PageDown: [0, page],
    };
    const step = steps[event.key];
    if (step && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      this.pan(...step);
    }
  };

  private readonly onPress = (press: PointerEvent): void => {
    if (press.button > 1) {
      return;
    }
    const drag = new AbortController();
    let last = press;
    const move = (event: PointerEvent): void => {
      const [right, down] = [last.clientX - event.clientX, last.clientY - event.clientY];
      if (event.buttons === 0) {
        drag.abort();
      } else if (last !== press || Math.hypot(right, down) > dragThreshold) {
        // The capture also keeps a drag that began on a scene from clicking it.
        this.frame.setPointerCapture(event.pointerId);
        this.pan(right, down);
        last = event;
      }
    };
    this.frame.addEventListener('pointermove', move, { signal: drag.signal });
  };
}
