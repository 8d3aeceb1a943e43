// All that the page shows of one method: its maze, tree, sentence, pseudocode, stack, routes and counters.

import { fromTemplate, made, named, number, reveal } from "./helpers.js";
import { labelsOf } from "./labels.js";
import { MazeView } from "./maze-view.js";
import { Replay } from "./replay.js";
import { RouteList } from "./route-list.js";
import { BACK, ONWARD } from "./shapes.js";
import { TreeView } from "./tree-view.js";

const STACK_SHOWN = 30;

export class Lane {
  // Each part's id is its class after the `prefix`. `jump` takes the page to a position.
  constructor(prefix, jump) {
    this.root = fromTemplate("lane");
    const parts = [
      "maze",
      "view",
      "one-way-key",
      "tree",
      "sentence",
      "verdict",
      "code",
      "stack-name",
      "stack",
      "routes",
      "counters",
    ];
    for (const name of parts) this.part(name).id = prefix + name;
    this.mazeView = new MazeView(this.part("maze"));
    this.treeView = new TreeView(this.part("tree"), jump);
    this.routeList = new RouteList(this.part("routes"), jump);
  }

  part(name) {
    return this.root.querySelector(`.${name}`);
  }

  // `layers` says what else to draw on the maze: `heat`, `ways` and a `cursor`.
  show(method, position, layers) {
    if (method !== this.replay?.method) this.begin(method);
    this.replay.seek(position);
    this.showStory();
    this.showStack();
    this.showCounters();
    this.routeList.show(this.replay);
    this.showCode();
    this.showMaze(layers);
    this.treeView.show(this.replay);
  }

  begin(method) {
    this.replay = new Replay(method.trace);
    this.part("name").textContent = method.name;
    this.part("code").replaceChildren(...method.code.map((line) => made("li", line)));
    this.part("abandoned-name").textContent = method.left;
    const sides = Object.values(method.trace.lesson.sides ?? {});
    this.part("one-way-key").hidden = !sides.some((ways) => ways.includes(ONWARD) || ways.includes(BACK));
  }

  showStory() {
    const { method, taken, ended, kinds } = this.replay;
    this.part("sentence").textContent = taken ? this.replay.sentence : `${method.idea}. Press Play.`;
    this.part("verdict").textContent = !ended ? "" : method.growing ? "Searching further…" : method.verdict;
    this.part("verdict").classList.toggle("found", kinds.found > 0 && !method.cut);
  }

  showCode() {
    const [code, lit] = [this.part("code"), this.replay.last?.event.line];
    [...code.children].forEach((line, index) => line.classList.toggle("lit", index === lit));
    reveal(code, code.children[lit ?? 0]);
  }

  showStack() {
    const { queues, queued, stack, lesson } = this.replay;
    const cells = queues ? [...queued] : stack.map((call) => call.cell);
    this.part("stack-name").textContent = `${queues ? "Queue" : "Stack"}: ${number(cells.length)}`;
    this.part("stack").replaceChildren(
      ...cells.slice(0, STACK_SHOWN).map((cell) => made("li", named(lesson.rowAndCol(cell)))),
    );
  }

  showCounters() {
    const { queues, kinds } = this.replay;
    const third = queues ? ["Queued", kinds.queue] : ["Backed up", kinds.back];
    [["Entered", kinds.enter], ["Blocked", kinds.blocked], third, ["Routes", kinds.found]].forEach(
      ([name, count], index) => {
        const [term, value] = this.part("counters").children[index].children;
        [term.textContent, value.textContent] = [name, number(count)];
      },
    );
  }

  showMaze(layers) {
    const { queues, lesson } = this.replay;
    const { label, meaning } = labelsOf(this.replay, layers);
    const marks = !layers.heat;
    const keys = {
      "abandoned-key": marks,
      "again-key": marks && !queues,
      "queued-key": marks && queues,
      "heat-key": !marks,
    };
    for (const [name, isShown] of Object.entries(keys)) this.part(name).hidden = !isShown;
    this.part("meaning").textContent = meaning;
    this.mazeView.draw(this.replay, { ...layers, label });
    // Small cells have no numbers. The words keep their room, or the cells would grow, and have numbers after all.
    this.part("meaning").style.visibility = meaning.startsWith("numbers") && !this.mazeView.isRoomy ? "hidden" : "";
    const { top, left, rows, cols } = this.mazeView.view;
    const isWhole = rows === lesson.rows && cols === lesson.cols;
    this.part("view").textContent = isWhole
      ? ""
      : `showing ${named([top, left])} to ${named([top + rows - 1, left + cols - 1])}`;
  }
}
