// Paints a replay's maze on a canvas, in the colours of the page's palette.

import { clamp, element } from "./helpers.js";
import { drawEnd, drawRat, drawSides, drawSignal, stroke, write } from "./shapes.js";
import { Viewport } from "./viewport.js";

const MOST_LARGE_GOALS = 32; // with more in view, each stays within its cell
const ROOMY = 16; // the least cell, in the page's pixels, that has seams and numbers
const colour = (name) => getComputedStyle(element("palette").querySelector(`.${name}`)).backgroundColor;

export class MazeView {
  constructor(canvas) {
    this.pen = canvas.getContext("2d");
    this.view = new Viewport(canvas);
  }

  // `label` gives the text for a cell, if any. `heat` has each cell's share of the routes, and hides the rat's marks.
  draw(replay, { label, heat, cursor }) {
    const { lesson, route } = replay;
    Object.assign(this, { lesson, replay });
    this.view.fit(lesson, cursor ?? (route.length ? lesson.rowAndCol(route[0]) : lesson.start));
    this.pen.clearRect(0, 0, this.pen.canvas.width, this.pen.canvas.height);
    this.drawGround(heat ? () => "floor" : this.marks(route));
    if (heat) this.drawHeat(heat);
    if (this.isRoomy) this.drawSeams();
    this.drawAxes();
    this.drawRoute(route);
    if (lesson.sides) drawSides(this.pen, lesson, this.view, colour("line"), colour("one-way"));
    const covered = this.drawFigures();
    if (this.isRoomy) this.drawLabels(label, covered);
    if (cursor) this.drawCursor(cursor);
  }

  get isRoomy() {
    return this.view.size >= ROOMY * devicePixelRatio;
  }

  centre(cell) {
    return this.view.centre(this.lesson.rowAndCol(cell));
  }

  // A function from an open cell to the name of its colour.
  marks(route) {
    const [{ queued, visits }, onRoute, byVisits] = [this.replay, new Set(route), ["floor", "abandoned", "again"]];
    return (cell) => (onRoute.has(cell) ? "trail" : queued.has(cell) ? "queued" : byVisits[visits[cell]]);
  }

  // Each run of cells of one colour is one rectangle.
  drawGround(mark) {
    const [{ top, left, rows, cols, size, x, y }, fills] = [this.view, {}];
    const ground = (cell) => (this.lesson.isOpen(cell) ? mark(cell) : "wall");
    for (let row = 0; row < rows; row++) {
      const first = (top + row) * this.lesson.cols + left;
      for (let col = 0, end = 0; col < cols; col = end) {
        const name = ground(first + col);
        while (end < cols && ground(first + end) === name) end++;
        this.pen.fillStyle = fills[name] ??= colour(name);
        this.pen.fillRect(x + col * size, y + row * size, (end - col) * size, size);
      }
    }
  }

  drawHeat(heat) {
    const { pen, view } = this;
    pen.fillStyle = colour("heat");
    for (const cell of view.cells(this.lesson.cols)) {
      const [x, y] = this.centre(cell);
      pen.globalAlpha = heat[cell] && 0.1 + 0.9 * heat[cell]; // any share above 0 shows
      pen.fillRect(x - view.size / 2, y - view.size / 2, view.size, view.size);
    }
    pen.globalAlpha = 1;
  }

  drawSeams() {
    const { rows, cols, size, x, y } = this.view;
    this.pen.fillStyle = colour("seam");
    for (let row = 0; row <= rows; row++) this.pen.fillRect(x, y + row * size, cols * size, 1);
    for (let col = 0; col <= cols; col++) this.pen.fillRect(x + col * size, y, 1, rows * size);
  }

  // The sentences name cells by row and column. Where cells are small, only every 2nd, 5th or 10th is numbered.
  drawAxes() {
    const { top, left, rows, cols, size, x, y, font } = this.view;
    const numbered = (first, span, needed) => {
      const stride = [1, 2, 5, 10, 20, 50, 100].find((stride) => stride * size >= needed);
      return Array.from({ length: span }, (_, index) => first + index).filter((index) => index % stride === 0);
    };
    const ink = colour("number");
    for (const row of numbered(top, rows, font * 1.15)) {
      write(this.pen, row, [x - font * 0.4, this.view.centre([row, 0])[1]], font, ink, { align: "right" });
    }
    for (const col of numbered(left, cols, this.view.numberWidth(left + cols) + font / 4)) {
      write(this.pen, col, [this.view.centre([0, col])[0], y - font * 0.75], font, ink);
    }
  }

  drawRoute(route) {
    const [pen, { rows, cols, size, x, y }] = [this.pen, this.view];
    pen.save();
    pen.beginPath();
    pen.rect(x, y, cols * size, rows * size);
    pen.clip();
    stroke(
      pen,
      route.map((cell) => this.centre(cell)),
      size * (this.isRoomy ? 0.24 : this.lesson.sides ? 0.45 : 0.8),
      colour("route"),
    );
    pen.restore();
  }

  // The ends, the rat, and the tick or cross. Returns the cells that they cover.
  drawFigures() {
    const { pen, view, lesson, replay } = this;
    const figure = Math.max(view.size, 20 * devicePixelRatio);
    const [rat, last] = [replay.stack[0]?.cell, replay.last];
    const goals = [];
    for (const cell of view.cells(lesson.cols)) if (lesson.isGoal(cell) && cell !== rat) goals.push(cell);
    for (const goal of goals)
      drawEnd(pen, this.centre(goal), goals.length > MOST_LARGE_GOALS ? view.size : figure, "G");
    if (view.holds(lesson.start)) drawEnd(pen, view.centre(lesson.start), figure, "S");
    if (replay.stack.length) drawRat(pen, this.centre(rat), figure);
    const covered = new Set([...goals, rat, lesson.start[0] * lesson.cols + lesson.start[1]]);
    if (["blocked", "reject", "test"].includes(last?.event.kind)) {
      const [down, right] = last.event.name.endsWith("closed") ? last.move.step : [0, 0]; // it goes on the closed side
      const at = [
        clamp(last.row - down / 2, -0.5, lesson.rows - 0.5),
        clamp(last.col - right / 2, -0.5, lesson.cols - 0.5),
      ];
      drawSignal(pen, view.centre(at), figure, last.event.kind === "test");
      if (at.every(Number.isInteger)) covered.add(last.cell);
    }
    return covered;
  }

  // In the middle of a cell, or at its foot if a figure covers it.
  drawLabels(label, covered) {
    const [{ size }, ink, halo] = [this.view, colour("ink"), colour("floor")];
    for (const cell of this.view.cells(this.lesson.cols)) {
      const text = label(cell);
      if (!text) continue;
      const [[x, y], share] = [this.centre(cell), covered.has(cell) ? 0.28 : 0.36];
      const font = Math.min(Math.max(size * share, 11 * devicePixelRatio), (size * 1.2) / text.length);
      if (covered.has(cell))
        write(this.pen, text, [x + size * 0.47, y + size / 2 - font * 0.55], font, ink, {
          weight: 700,
          halo,
          align: "right",
        });
      else write(this.pen, text, [x, y], font, ink, { weight: 700, halo });
    }
  }

  drawCursor(cursor) {
    const [[x, y], { size }] = [this.view.centre(cursor), this.view];
    Object.assign(this.pen, { strokeStyle: colour("one-way"), lineWidth: 3 * devicePixelRatio });
    this.pen.strokeRect(x - size / 2, y - size / 2, size, size);
  }
}
