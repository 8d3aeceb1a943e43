// Changes to a maze's record. Each takes a record, and gives the fields that change.
// `maze` has a string for each row, with # for a wall. In a maze of rooms, `exits` has such rows for some moves, with
// a 0 where that move may not leave a room.

const SIDES = { R: [0, 1], D: [1, 0], L: [0, -1], U: [-1, 0] };
const OPPOSITE = { R: "L", D: "U", L: "R", U: "D" };

export const shapeOf = ({ maze }) => [maze.length, maze[0].length];
export const isWall = ({ maze }, [row, col]) => maze[row][col] === "#";
// The start is end 0, and the goals follow. -1 for any other cell.
export const endAt = ({ start, goals }, cell) => [start, ...goals].findIndex((end) => `${end}` === `${cell}`);

const isInside = ([rows, cols], [row, col]) => row >= 0 && row < rows && col >= 0 && col < cols;
const beyond = ([row, col], move) => [row + (SIDES[move]?.[0] ?? 0), col + (SIDES[move]?.[1] ?? 0)];
const withSymbol = (rows, [row, col], symbol) =>
  rows.with(row, rows[row].slice(0, col) + symbol + rows[row].slice(col + 1));
const tabulated = ([rows, cols], symbolAt) =>
  Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => symbolAt([row, col])).join(""));
const openMask = (shape, move) => tabulated(shape, (cell) => (isInside(shape, beyond(cell, move)) ? "1" : "0"));
const eachMask = (exits, change) =>
  exits && Object.fromEntries(Object.entries(exits).map(([move, mask]) => [move, change(move, mask)]));

// No wall is built on an end.
export function withWall(record, cell, wall) {
  return wall && endAt(record, cell) >= 0 ? {} : { maze: withSymbol(record.maze, cell, wall ? "#" : ".") };
}

export function isClosed({ exits }, cell, move) {
  return exits[move]?.[cell[0]][cell[1]] === "0";
}

// A thin wall closes a move and its reverse. The outer wall stays as it is.
export function withSide(record, cell, move, closed) {
  const [shape, exits] = [shapeOf(record), { ...record.exits }];
  if (!isInside(shape, beyond(cell, move))) return {};
  for (const [from, way] of [
    [cell, move],
    [beyond(cell, move), OPPOSITE[move]],
  ]) {
    exits[way] = withSymbol(exits[way] ?? openMask(shape, way), from, closed ? "0" : "1");
  }
  return { exits };
}

// An end opens the cell that it is put on. Null if another end is there.
export function withEnd(record, end, cell) {
  if (![-1, end].includes(endAt(record, cell))) return null;
  const [start, ...goals] = [record.start, ...record.goals].with(end, cell);
  return { start, goals, ...withWall(record, cell, false) };
}

export function cleared(record) {
  const shape = shapeOf(record);
  return { maze: tabulated(shape, () => "."), exits: eachMask(record.exits, (move) => openMask(shape, move)) };
}

// New cells are open. A goal in the last corner stays in that corner, and an end that is cut off moves inside.
export function resized(record, shape) {
  const old = shapeOf(record);
  const inside = (end) => end.map((at, axis) => Math.min(at, shape[axis] - 1));
  const moved = (goal) => inside(goal.every((at, axis) => at === old[axis] - 1) ? shape : goal);
  const start = inside(record.start);
  const goals = [...new Map(record.goals.map(moved).map((goal) => [`${goal}`, goal])).values()]; // each once
  const isOpen = (cell) => !isInside(old, cell) || !isWall(record, cell) || endAt({ start, goals }, cell) >= 0;
  const exit = (move, mask) => (cell) => {
    if (!isInside(shape, beyond(cell, move))) return "0";
    return isInside(old, cell) && isInside(old, beyond(cell, move)) ? mask[cell[0]][cell[1]] : "1";
  };
  const exits = eachMask(record.exits, (move, mask) => tabulated(shape, exit(move, mask)));
  return { maze: tabulated(shape, (cell) => (isOpen(cell) ? "." : "#")), start, goals, exits };
}
