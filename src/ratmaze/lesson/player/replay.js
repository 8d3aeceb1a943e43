// Where a search stands after some of its steps.

import { counted, named } from "./helpers.js";

export class Replay {
  constructor(trace) {
    Object.assign(this, { trace, lesson: trace.lesson, method: trace.method, queues: trace.method.name === "bfs" });
    this.rewind();
  }

  rewind() {
    this.taken = 0;
    this.visits = new Uint8Array(this.lesson.rows * this.lesson.cols); // 0, 1, or 2 for more
    this.queued = new Set();
    this.numbers = new Map(); // by cell: its distance for bfs, and for memo the moves with which it is a dead end
    this.kinds = { enter: 0, blocked: 0, back: 0, queue: 0, found: 0, test: 0, reject: 0 };
  }

  seek(position) {
    if (position < this.taken) this.rewind();
    while (this.taken < Math.min(position, this.trace.total)) this.take(this.trace.step(++this.taken));
    this.stack = this.trace.stack(this.taken);
  }

  take({ event, cell }) {
    this.kinds[event.kind]++;
    if (event.kind === "enter") {
      this.visits[cell] = Math.min(this.visits[cell] + 1, 2);
      this.queued.delete(cell);
      if (!this.queues) this.numbers.delete(cell);
    } else if (event.kind === "queue") {
      this.queued.add(cell);
      this.numbers.set(cell, `${this.depth}`);
    } else if (event.kind === "back" && this.countsMovesLeft) {
      this.numbers.set(cell, `≤${this.lesson.limit - this.depth}`);
    }
  }

  get countsMovesLeft() {
    return this.method.name === "memo" && this.lesson.limit !== null;
  }

  get last() {
    return this.taken ? this.trace.step(this.taken) : null;
  }

  get ended() {
    return this.taken === this.trace.total;
  }

  // The moves from the start to the last step's cell: the rat's own, or one that it has left or is looking at.
  get depth() {
    const rat = this.trace.tree.current[this.taken];
    return (rat?.depth ?? -1) + (["back", "blocked", "queue"].includes(this.last.event.kind) ? 1 : 0);
  }

  get sentence() {
    const { event, row, col, move } = this.last;
    const blanks = {
      cell: named([row, col]),
      move: move?.name,
      depth: this.depth,
      left: counted(this.lesson.limit - this.depth, "move"),
    };
    return event.sentence.replace(/\{(\w+)\}/g, (_, key) => blanks[key]);
  }

  // The cells to draw as the route, from its end. A search for all routes backs out in the end, and leaves its last.
  get route() {
    const isSpent = this.ended && !this.stack.length && this.kinds.found;
    return (isSpent ? this.trace.stack(this.trace.finds.at(-1)) : this.stack).map((call) => call.cell);
  }

  // The moves that each call on the stack has yet to try, from the rat's back to the first.
  get untried() {
    const { order, isGoal } = this.lesson;
    return this.stack.map((call, index) => {
      const tried = index ? this.stack[index - 1].move : this.trace.tree.tried[this.taken];
      return this.queues || isGoal(call.cell) ? [] : order.slice(order.indexOf(tried?.letters) + 1);
    });
  }
}
