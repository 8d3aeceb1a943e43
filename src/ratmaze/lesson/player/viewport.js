// Which cells a canvas shows, and where. A maze that does not fit scrolls with the rat. Lengths are canvas pixels.

import { clamp } from "./helpers.js";

export class Viewport {
  top = 0;
  left = 0;

  constructor(canvas) {
    this.canvas = canvas;
  }

  // Size the canvas and the cells, and keep the cell `followed` well inside the view.
  fit(lesson, followed) {
    const [canvas, ratio] = [this.canvas, devicePixelRatio];
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.font = clamp(Math.min(width / lesson.cols, height / lesson.rows) * 0.24, 12 * ratio, 24 * ratio);
    // The numbers go above and to the left. The other sides have room for the cross on a move that leaves the maze.
    const [before, above, after] = [this.numberWidth(lesson.rows) + this.font / 2, this.font * 1.4, this.font];
    const [across, down] = [width - before - after, height - above - after];
    const least = lesson.sides ? 8 : 3;
    this.size = Math.floor(clamp(Math.min(across / lesson.cols, down / lesson.rows), least * ratio, 200 * ratio));
    this.rows = clamp(Math.floor(down / this.size), 1, lesson.rows);
    this.cols = clamp(Math.floor(across / this.size), 1, lesson.cols);
    this.top = following(followed[0], this.top, this.rows, lesson.rows);
    this.left = following(followed[1], this.left, this.cols, lesson.cols);
    this.x = Math.round(before + (across - this.cols * this.size) / 2);
    this.y = Math.round(above + (down - this.rows * this.size) / 2);
  }

  // The widest number of a row or column, where there are so many.
  numberWidth(cells) {
    return `${cells - 1}`.length * this.font * 0.65;
  }

  centre([row, col]) {
    return [this.x + (col - this.left + 0.5) * this.size, this.y + (row - this.top + 0.5) * this.size];
  }

  holds([row, col]) {
    return row >= this.top && row < this.top + this.rows && col >= this.left && col < this.left + this.cols;
  }

  // The row and column under a pointer, with fractions: (2.5, 0.5) is the middle of the cell (2, 0).
  under({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const [x, y] = [(clientX - box.left) * devicePixelRatio, (clientY - box.top) * devicePixelRatio];
    return [this.top + (y - this.y) / this.size, this.left + (x - this.x) / this.size];
  }

  // Each cell in view, in a maze of `cols` columns.
  *cells(cols) {
    for (let row = this.top; row < this.top + this.rows; row++) {
      for (let col = this.left; col < this.left + this.cols; col++) yield row * cols + col;
    }
  }
}

// Where a view of `span` cells begins, given where it began. It moves only when `at` nears its edge.
function following(at, first, span, cells) {
  const isNearEdge = at - first < span / 8 || at - first >= span - span / 8;
  return clamp(isNearEdge ? at - (span >> 1) : first, 0, cells - span);
}
