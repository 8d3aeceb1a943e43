// The steps that Python recorded of one method. A position is a number of steps taken, so step 1 is the first.

import { callsOf } from "./calls.js";

export class Trace {
  #tree;

  constructor(lesson, method, table) {
    Object.assign(this, { lesson, method, total: table.length / 4 });
    [this.events, this.moves, this.rows, this.cols] = [0, 1, 2, 3].map((column) =>
      table.subarray(column * this.total, (column + 1) * this.total),
    );
    this.finds = []; // the position at which each route is found
    for (let index = 0; index < this.total; index++) {
      this.rows[index] += this.rows[index - 1] ?? 0;
      this.cols[index] += this.cols[index - 1] ?? 0;
      if (method.events[this.events[index]].kind === "found") this.finds.push(index + 1);
    }
  }

  // The step that leads to a position. Its row and column may be outside the maze.
  step(position) {
    const [row, col] = [this.rows[position - 1], this.cols[position - 1]];
    const [event, move] = [this.method.events[this.events[position - 1]], this.lesson.moves[this.moves[position - 1]]];
    return { event, move, row, col, cell: row * this.lesson.cols + col };
  }

  get tree() {
    return (this.#tree ??= callsOf(this));
  }

  // The calls from the rat's back to the first.
  stack(position) {
    const calls = [];
    for (let call = this.tree.current[position]; call; call = call.parent) calls.push(call);
    return calls;
  }

  // The moves from the start to the rat, as `Route.directions` spells them.
  directions(position) {
    const moves = this.stack(position)
      .slice(0, -1)
      .map((call) => call.move.letters);
    return moves.reverse().join(this.lesson.order.some((letters) => letters.length > 1) ? "," : "");
  }
}
