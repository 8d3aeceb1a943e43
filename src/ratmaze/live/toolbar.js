// The tools above the maze: what each changes in the record, and how they show it.

import { clamp, element, made } from "../lesson/player/helpers.js";
import { ask } from "./connection.js";
import { cleared, resized, shapeOf } from "./edits.js";

const ARROWS = { R: "→", D: "↓", L: "←", U: "↑", SE: "↘", SW: "↙", NW: "↖", NE: "↗" };
const spelt = (order) => order.join(order.some((move) => move.length > 1) ? "," : "");
let moves; // as the arrows last left them, which may be ahead of the server's answer
let halfTyped = null; // the box whose text is not yet an edit, and so must not be overwritten

export function bindToolbar(player, history, longestSide) {
  const edits = {
    moves: ({ value }) => ({ moves: value }),
    limit: ({ value }) => ({
      max_moves: /^\s*\d+\s*$/.test(value) ? Number(value) : value.trim().toLowerCase() || null,
    }),
    corners: ({ value }) => ({ corners: value }),
    task: ({ value }) => ({ all_routes: value === "all" }),
    "every-cell": ({ checked }) => ({ every_cell: checked }),
    rows: (input) => resized(history.record, [side(input, 0), shapeOf(history.record)[1]]),
    cols: (input) => resized(history.record, [shapeOf(history.record)[0], side(input, 1)]),
  };
  const side = (input, axis) =>
    (input.value = clamp(Math.round(input.valueAsNumber) || shapeOf(history.record)[axis], 1, longestSide));
  for (const [id, fields] of Object.entries(edits)) element(id).onchange = ({ target }) => history.edit(fields(target));
  element("rows").max = element("cols").max = longestSide;
  element("kind").value = history.record.exits ? "rooms" : "blocks";
  element("editor").oninput = ({ target }) => (halfTyped = target);
  element("editor").onchange = () => (halfTyped = null);
  element("editor").onsubmit = (event) => event.preventDefault();
  element("clear").onclick = () => history.edit(cleared(history.record));
  element("random").onclick = async () =>
    history.edit(await ask("random", { record: history.record, kind: element("kind").value }));
  bindUndo(history);
  bindArrows(player, history);
}

function bindUndo(history) {
  element("undo").onclick = () => history.undo();
  element("redo").onclick = () => history.redo();
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.target.matches("#moves, #limit"))
      return;
    event.preventDefault();
    element(event.shiftKey ? "redo" : "undo").click();
  });
}

// An arrow takes its move away, or adds it as the last to try.
function bindArrows(player, history) {
  for (const { letters, name } of player.lesson.moves) {
    const toggle = () => {
      moves = moves.includes(letters) ? moves.filter((move) => move !== letters) : [...moves, letters];
      history.edit({ moves: spelt(moves) });
    };
    const button = made("button", ARROWS[letters], {
      type: "button",
      value: letters,
      title: name,
      ariaLabel: name,
      onclick: toggle,
    });
    element("arrows").appendChild(button).append(made("sub", ""));
  }
}

export function showToolbar({ order }, { record, past, future }) {
  moves = order;
  const [rows, cols] = shapeOf(record);
  const values = {
    rows,
    cols,
    moves: spelt(order),
    limit: record.max_moves ?? "",
    corners: record.corners,
    task: record.all_routes ? "all" : "one",
  };
  for (const [id, value] of Object.entries(values)) if (element(id) !== halfTyped) element(id).value = value;
  element("corners").hidden = order.every((move) => move.length === 1);
  element("every-cell").checked = record.every_cell;
  [element("undo").disabled, element("redo").disabled] = [!past.length, !future.length];
  element("hint").textContent =
    `Click or drag on ${record.exits ? "the sides of rooms" : "cells"} for walls. Drag S or G.`;
  for (const button of element("arrows").children) {
    button.classList.toggle("on", order.includes(button.value));
    button.lastChild.textContent = order.indexOf(button.value) + 1 || "";
    button.ariaLabel = `${button.title}: ${order.includes(button.value) ? `tried as move ${button.lastChild.textContent}` : "not a move"}`;
  }
}
