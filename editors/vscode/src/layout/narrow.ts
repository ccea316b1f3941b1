import type { Point } from '../../webview/map/messages';

/** A scene, a label or a point of a route, with the room that it takes to each side of its place. */
export interface Piece {
  readonly place: Point;
  readonly left: number;
  readonly right: number;
}

/** Room for a script's name. */
const leastWidth = 360;
/** A map as narrow as this gains nothing by being pressed. */
const easyWidth = 800;

const roomOf = (pieces: Piece[]): number => pieces.reduce((sum, { left, right }) => sum + left + right, 0);

/** Moves pieces apart by as little as it can: those that would overlap move as one run, centred on their places. */
function spread(level: Piece[], width: number): void {
  const runs: { pieces: Piece[]; start: number; room: number }[] = [];
  for (const piece of level) {
    let run = { pieces: [piece], start: piece.place.x - piece.left, room: roomOf([piece]) };
    for (;;) {
      run.start = Math.max(0, Math.min(width - run.room, run.start));
      const before = runs.at(-1);
      if (!before || before.start + before.room <= run.start) {
        break;
      }
      runs.pop();
      const pieces = [...before.pieces, ...run.pieces];
      const start = (before.start * before.pieces.length + (run.start - before.room) * run.pieces.length) / pieces.length;
      run = { pieces, start, room: before.room + run.room };
    }
    runs.push(run);
  }
  for (const { pieces, start } of runs) {
    let x = start;
    for (const { place, left, right } of pieces) {
      place.x = x + left;
      x += left + right;
    }
  }
}

/**
 * Dagre keeps long routes straight, which sets each script to the side of the one before. This presses its layout
 * together until the fullest level is packed, with each level in the same order, and returns the new width.
 */
export function narrow(pieces: Piece[], width: number, margin: number): number {
  const levels = new Map<number, Piece[]>();
  for (const piece of [...pieces].sort((a, b) => a.place.x - b.place.x)) {
    const level = levels.get(piece.place.y) ?? [];
    levels.set(piece.place.y, level);
    level.push(piece);
  }
  const inner = Math.max(leastWidth, Math.min(width, easyWidth), ...[...levels.values()].map(roomOf));
  for (const { place } of pieces) {
    place.x *= inner / width;
  }
  for (const level of levels.values()) {
    spread(level, inner);
  }
  for (const { place } of pieces) {
    place.x += margin;
  }
  return inner + 2 * margin;
}
