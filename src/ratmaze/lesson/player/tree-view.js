// Draws the recursion tree as it grows. Only the calls in view are made, so the tree may be of any size.

import { clamp, counted, number } from "./helpers.js";

// Lengths are in font sizes.
const [LEVEL, BOX_HEIGHT, LETTER, LEAST_SCALE] = [2.5, 1.4, 0.62, 0.85];

export class TreeView {
  constructor(section, jump) {
    [this.heading, this.pane, this.sheet, this.svg] = ["h2", ".pane", ".sheet", "svg"].map((part) =>
      section.querySelector(part),
    );
    this.pane.onscroll = () => this.draw();
    this.svg.onclick = ({ target }) => target.closest("g") && jump(Number(target.closest("g").dataset.position));
  }

  show(replay) {
    this.replay = replay;
    if (!this.pane.clientWidth) return; // hidden
    const { calls } = replay.trace.tree;
    this.calls = calls.slice(0, calls.findLastIndex((call) => call.position <= replay.taken) + 1);
    this.heading.innerHTML = this.totals();
    this.measure();
    this.follow(this.calls.at(-1)?.position === replay.taken ? this.calls.at(-1) : replay.stack[0]);
    this.draw();
  }

  // The heading is the tree's key too.
  totals() {
    if (this.replay.queues) return `Search tree: ${counted(this.calls.length, "cell")}`;
    const [repeated, saved] = ["repeated", "saved"].map((mark) =>
      this.calls.reduce((sum, call) => sum + call[mark], 0),
    );
    const tag = (count, mark) => ` <span class="${mark}">${number(count)} ${mark}</span>`;
    const tags = tag(repeated, "repeated") + (this.replay.method.name === "memo" ? tag(saved, "saved") : "");
    return `Recursion tree: ${counted(this.calls.length - saved, "call")}${tags}`;
  }

  // The font shrinks a little if the finished tree then fits. The sheet that scrolls is as large as the tree so far.
  measure() {
    const { lesson, trace } = this.replay;
    this.boxWidth = `${lesson.rows - 1},${lesson.cols - 1}`.length * LETTER + 0.6;
    this.pitch = this.boxWidth + 0.5;
    this.spare = this.replay.queues ? 1 : (lesson.order.join(" ").length + 4) * LETTER; // for the moves left to try
    const [width, height] = [trace.tree.columns * this.pitch + this.spare, trace.tree.levels * LEVEL];
    const usual = parseFloat(getComputedStyle(this.pane).fontSize);
    const fitting = Math.min((this.pane.offsetWidth - 2) / width, (this.pane.offsetHeight - 2) / height);
    this.font = clamp(fitting, Math.max(11, usual * LEAST_SCALE), usual);
    const most = (field) => this.calls.reduce((most, call) => Math.max(most, call[field] + 1), 0);
    this.sheet.style.width = `${(most("column") * this.pitch + this.spare) * this.font}px`;
    this.sheet.style.height = `${most("depth") * LEVEL * this.font}px`;
  }

  centre(call) {
    return [(call.column + 0.5) * this.pitch, (call.depth + 0.4) * LEVEL];
  }

  // The part of the sheet that is in view: left, top, width and height.
  get window() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.pane;
    return [scrollLeft, scrollTop, clientWidth, clientHeight].map((length) => length / this.font);
  }

  follow(call) {
    const [[x, y], [left, top, width, height]] = [call ? this.centre(call) : [0, 0], this.window];
    const newLeft = Math.min(Math.max(left, x + this.pitch / 2 + this.spare - width), x - this.pitch / 2);
    const newTop = Math.min(Math.max(top, y + LEVEL - height), y - Math.min(LEVEL * 1.4, height / 2));
    this.pane.scrollTo(newLeft * this.font, newTop * this.font);
  }

  draw() {
    if (!this.pane.clientWidth) return;
    const [left, top, width, height] = this.window;
    const inView = this.calls.filter((call) => {
      const [[x, y], [from]] = [this.centre(call), this.centre(call.parent ?? call)];
      return (
        x > left - this.pitch - this.spare &&
        from < left + width + this.pitch &&
        y > top - 1 &&
        y < top + height + LEVEL
      );
    });
    const { stack, untried } = this.replay;
    const waiting = new Map(stack.map((call, index) => [call, untried[index]]));
    // Drawn in pixels from the corner of the view: far along a wide tree, a browser's own sums would be too coarse.
    const point = (call) => this.centre(call).map((length, axis) => (length - [left, top][axis]) * this.font);
    const edges = inView.filter((call) => call.parent).sort((one, other) => waiting.has(one) - waiting.has(other));
    Object.assign(this.svg.style, {
      width: `${this.pane.clientWidth}px`,
      height: `${this.pane.clientHeight}px`,
      fontSize: `${this.font}px`,
    });
    this.svg.innerHTML = [
      ...edges.map((call) => this.edge(call, point(call.parent), point(call), waiting.has(call))),
      ...inView.map((call) => this.box(call, point(call), waiting.get(call))),
    ].join("");
  }

  edge(call, [x0, y0], [x, y], isOnStack) {
    const path = `<path class="${isOnStack ? "on-stack" : ""}" d="M${x0} ${y0}v${this.font * 0.95}H${x}V${y}"/>`;
    return `${path}<text class="move" x="${x + 3}" y="${y - this.font * 0.82}">${call.move.letters}</text>`;
  }

  // `untried` is given only for a call on the stack.
  box(call, [x, y], untried) {
    const { font, replay } = this;
    const marks = {
      "on-stack": untried,
      rat: call === replay.stack[0],
      repeated: call.repeated,
      saved: call.saved,
      found: call.foundAt <= replay.taken,
    };
    const [width, height] = [this.boxWidth * font, BOX_HEIGHT * font];
    return `<g class="${Object.keys(marks)
      .filter((mark) => marks[mark])
      .join(" ")}" data-position="${call.position}" transform="translate(${x} ${y})">
      <rect x="${-width / 2}" y="${-height / 2}" width="${width}" height="${height}" rx="${font / 3}"/>
      <text class="cell" dy="0.35em">${replay.lesson.rowAndCol(call.cell).join()}</text>
      ${untried?.length ? `<text class="untried" x="${width / 2 + 4}" dy="0.35em">try ${untried.join(" ")}</text>` : ""}</g>`;
  }
}
