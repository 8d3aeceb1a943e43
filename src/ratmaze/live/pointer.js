// Editing the maze on its canvas, with a mouse, a finger or the keys.

import { clamp } from "../lesson/player/helpers.js";
import { endAt, isClosed, isWall, shapeOf, withEnd, withSide, withWall } from "./edits.js";

const NEAR_SIDE = 0.25; // of a room's width
const ARROW_KEYS = { ArrowRight: ["R", 0, 1], ArrowDown: ["D", 1, 0], ArrowLeft: ["L", 0, -1], ArrowUp: ["U", -1, 0] };

// The moves that cross the sides of a room that a point is near, nearest first.
function sidesNear([row, col]) {
  const gaps = { U: row % 1, D: 1 - (row % 1), L: col % 1, R: 1 - (col % 1) };
  return Object.keys(gaps)
    .filter((move) => gaps[move] < NEAR_SIDE)
    .sort((one, other) => gaps[one] - gaps[other]);
}

// What a drag does is settled where it begins: it moves an end, or builds walls, or takes them away.
// Returns a function from the record and a point on the way to the fields that change.
function toolAt(first, point) {
  const [cell, cellOf] = [point.map(Math.floor), (at) => at.map(Math.floor)];
  const [end, [side]] = [endAt(first, cell), first.exits && !isWall(first, cell) ? sidesNear(point) : []];
  if (side) {
    const closed = !isClosed(first, cell, side);
    return (record, at) => {
      const near = sidesNear(at); // at a corner, a drag along one wall must not catch those that cross it
      return at === point || near.length === 1 ? withSide(record, cellOf(at), near[0], closed) : {};
    };
  }
  if (end >= 0) return (record, at) => withEnd(first, end, cellOf(at)) ?? {}; // the walls that it passes over stay
  return (record, at) => withWall(record, cellOf(at), !isWall(first, cell));
}

// Points close enough together that a quick drag misses no cell.
function pointsBetween(from, to) {
  const count = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) * 4);
  return Array.from({ length: count }, (_, index) =>
    from.map((at, axis) => at + ((to[axis] - at) * (index + 1)) / count),
  );
}

export function bindPointer(view, history) {
  const { canvas } = view;
  const isOnMaze = (point) => view.holds(point) && shapeOf(history.record).every((side, axis) => point[axis] < side);
  canvas.onmousedown = (event) => event.preventDefault(); // a click leaves the keys to the player
  canvas.onpointerdown = (event) => {
    let point = view.under(event);
    if (event.button || !event.isPrimary || !isOnMaze(point)) return;
    document.activeElement.blur();
    const [tool, drag] = [toolAt(history.record, point), Symbol()];
    const apply = (points) =>
      history.edit(
        points.reduce((record, at) => ({ ...record, ...tool(record, at) }), history.record),
        drag,
      );
    apply([point]);
    canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (move) =>
      move.isPrimary && apply(pointsBetween(point, (point = view.under(move))).filter(isOnMaze));
  };
  canvas.onlostpointercapture = () => (canvas.onpointermove = null);
}

// With the focus on the maze, the arrow keys move a cursor. `showCursor` takes its cell, or null.
export function bindCursor(canvas, history, showCursor) {
  let cursor = [0, 0];
  const moveCursor = (...by) =>
    showCursor((cursor = shapeOf(history.record).map((side, axis) => clamp(cursor[axis] + by[axis], 0, side - 1))));
  Object.assign(canvas, {
    tabIndex: 0,
    role: "application",
    onfocus: () => moveCursor(0, 0),
    onblur: () => showCursor(null),
  });
  canvas.ariaLabel = "The maze. The arrow keys move, Enter builds or removes a wall, and S and G place the ends.";
  canvas.onkeydown = (event) => {
    const [{ record }, [move, ...step]] = [history, ARROW_KEYS[event.key] ?? []];
    const end = ["s", "g"].indexOf(event.key.toLowerCase());
    if (event.ctrlKey || event.metaKey || event.altKey || !(move || end >= 0 || event.key === "Enter")) return;
    event.preventDefault();
    moveCursor(0, 0); // the maze may have shrunk
    if (move && event.shiftKey && record.exits)
      history.edit(withSide(record, cursor, move, !isClosed(record, cursor, move)));
    else if (move) moveCursor(...step);
    else history.edit(end >= 0 ? withEnd(record, end, cursor) : withWall(record, cursor, !isWall(record, cursor)));
  };
}
