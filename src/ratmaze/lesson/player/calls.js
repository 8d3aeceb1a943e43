// The recursion tree of a trace: a call for each time that the rat enters a cell, under the call that it came from.
// In breadth-first search a cell goes under the one from which it was queued. Nothing here searches.

// `calls` are in the order in which they are made. For each position, `current` has the rat's call, and `tried` the
// last move that this call has tried.
export function callsOf(trace) {
  const [calls, current, tried, seen] = [[], [null], [null], new Set()];
  const queues = trace.method.name === "bfs";
  let [rat, dequeued] = [null, 0];
  for (let position = 1; position <= trace.total; position++) {
    const { event, move, cell } = trace.step(position);
    const saved = event.name === "blocked dead end"; // memo makes no call here, and the tree shows that
    if (saved || event.kind === (queues ? "queue" : "enter")) {
      const [depth, repeated] = [rat ? rat.depth + 1 : 0, seen.has(cell) && !saved];
      calls.push({ cell, move, parent: rat, depth, position, saved, repeated, foundAt: Infinity, width: 0, column: 0 });
      seen.add(cell);
    }
    tried.push(event.kind === "back" ? rat.move : event.kind === "blocked" ? move : null);
    if (event.kind === "enter") rat = queues ? calls[dequeued++] : calls.at(-1);
    else if (event.kind === "back") rat = rat.parent;
    else if (event.kind === "found") rat.foundAt = position;
    current.push(rat);
  }
  const levels = calls.reduce((most, call) => Math.max(most, call.depth + 1), 0);
  return { calls, current, tried, levels, columns: placeInColumns(calls) };
}

// A call stands above its first child, and each leaf has a column of its own, so nothing moves as the tree grows.
// Returns the number of columns.
function placeInColumns(calls) {
  for (const call of calls.toReversed()) {
    call.width ||= 1;
    if (call.parent) call.parent.width += call.width;
  }
  const nextFree = new Map();
  for (const call of calls.slice(1)) {
    call.column = nextFree.get(call.parent) ?? call.parent.column;
    nextFree.set(call.parent, call.column + call.width);
  }
  return calls[0]?.width ?? 0;
}
