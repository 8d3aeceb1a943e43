// The figures on the maze. Each takes the canvas's pen, and a point and a size in the canvas's pixels.

const [INK, FUR, PINK, WHITE, START, GOAL, STOP] = [
  "#1f2430",
  "#969caa",
  "#f7b2be",
  "#fff",
  "#009e73",
  "#d94810",
  "#e22848",
];
// In a maze of rooms, how each side can be crossed: the values of `Sides` in Python.
export const [CLOSED, ONWARD, BACK, OPEN] = [0, 1, 2, 3];

function disc(pen, x, y, width, fill) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.arc(x, y, width / 2, 0, 2 * Math.PI);
  pen.fill();
}

export function stroke(pen, points, width, colour) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.stroke();
}

// Text whose middle is at the point. A `halo` of another colour keeps it clear of what lies under it.
export function write(pen, text, [x, y], size, colour, { align = "center", weight = 400, halo } = {}) {
  Object.assign(pen, { fillStyle: colour, font: `${weight} ${size}px system-ui, sans-serif`, textAlign: align });
  if (halo)
    Object.assign(pen, { strokeStyle: halo, lineWidth: size / 3.5, lineJoin: "round" }).strokeText(
      text,
      x,
      y + size * 0.35,
    );
  pen.fillText(text, x, y + size * 0.35);
}

export function drawEnd(pen, [x, y], size, letter) {
  const side = size * 0.76;
  pen.fillStyle = letter === "S" ? START : GOAL;
  pen.beginPath();
  pen.roundRect(x - side / 2, y - side / 2, side, side, side * (letter === "S" ? 0.5 : 0.18));
  pen.fill();
  write(pen, letter, [x, y], side * 0.62, WHITE, { weight: 700 });
}

export function drawRat(pen, [x, y], size) {
  const pair = (right, down, width, fill) =>
    [-1, 1].forEach((side) => disc(pen, x + side * right * size, y + down * size, width * size, fill));
  pair(0.24, -0.2, 0.47, INK);
  pair(0, 0.08, 0.67, INK);
  pair(0.24, -0.2, 0.4, FUR);
  pair(0.24, -0.2, 0.25, PINK);
  pair(0, 0.08, 0.6, FUR);
  pair(0.11, 0.03, 0.09, INK);
  pair(0, 0.21, 0.13, PINK);
}

// A tick or a cross.
export function drawSignal(pen, [x, y], size, passed) {
  disc(pen, x, y, size * 0.5, passed ? START : STOP);
  const strokes = passed
    ? [
        [
          [-1, 0],
          [-0.3, 0.8],
          [1, -0.8],
        ],
      ]
    : [
        [
          [-1, -1],
          [1, 1],
        ],
        [
          [-1, 1],
          [1, -1],
        ],
      ];
  for (const points of strokes)
    stroke(
      pen,
      points.map(([right, down]) => [x + right * size * 0.1, y + down * size * 0.1]),
      size * 0.07,
      WHITE,
    );
}

// The thin walls of the rooms in a viewport.
export function drawSides(pen, lesson, view, wallColour, oneWayColour) {
  const [walls, gates, arrowheads] = [new Path2D(), new Path2D(), new Path2D()];
  const { top, left, rows, cols, size } = view;
  // A side begins at a room's top-left corner. Onward across it is (right, down), so it runs along (down, right).
  function side(way, row, col, right, down) {
    if (way === OPEN) return;
    const [x, y] = view.centre([row - 0.5, col - 0.5]);
    const path = way === CLOSED ? walls : gates;
    path.moveTo(x, y);
    path.lineTo(x + down * size, y + right * size);
    if (way === CLOSED) return;
    const point = (ahead, along) => [
      x + (right * ahead + down * along) * size,
      y + (down * ahead + right * along) * size,
    ];
    const tip = way === ONWARD ? 0.1 : -0.1;
    arrowheads.moveTo(...point(-tip, 0.34));
    arrowheads.lineTo(...point(tip, 0.5));
    arrowheads.lineTo(...point(-tip, 0.66));
  }
  for (let row = top; row <= top + rows; row++) {
    for (let col = left; col <= left + cols; col++) {
      if (row < top + rows) side(lesson.sides.upright[row * (lesson.cols + 1) + col], row, col, 1, 0);
      if (col < left + cols) side(lesson.sides.level[row * lesson.cols + col], row, col, 0, 1);
    }
  }
  const width = Math.max(1, Math.round(size / 14));
  for (const [path, lineWidth, strokeStyle] of [
    [gates, 1, oneWayColour],
    [arrowheads, width, oneWayColour],
    [walls, width, wallColour],
  ]) {
    const shift = (lineWidth % 2) / 2; // so that a line covers whole pixels
    pen.setTransform(1, 0, 0, 1, shift, shift);
    Object.assign(pen, { strokeStyle, lineWidth, lineCap: "square" }).stroke(path);
  }
  pen.resetTransform();
}
