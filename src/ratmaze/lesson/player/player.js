// The state of the page: a lesson, one or two of its methods, and one position in their steps.

import { readAddress, writeAddress } from "./address.js";
import { showCards } from "./cards.js";
import { Clock } from "./clock.js";
import { bindControls, showChoices, showClock } from "./controls.js";
import { clamp, element } from "./helpers.js";
import { Lane } from "./lane.js";

const HURRIED_SECONDS = 10;
const LONG_TITLE = 60; // characters, past which the heading is smaller
const hasRoomForTree = () => innerWidth >= 1100 && innerHeight >= 560;

export class Player {
  position = 0;
  speeds = {}; // by method, those that were set by hand
  hurrySpeed = null;
  layers = { heat: null, cursor: null }; // what a live page adds to the maze
  clock = new Clock(this);
  lanes = ["", "rival-"].map((prefix) => new Lane(prefix, (position) => this.jump(position)));

  constructor(lesson) {
    this.lesson = lesson;
    element("title").classList.toggle("long", element("title").textContent.length > LONG_TITLE);
    bindControls(this);
    this.obeyAddress();
    addEventListener("hashchange", () => this.obeyAddress());
    const observer = new ResizeObserver(() => this.draw());
    for (const lane of this.lanes) for (const part of ["maze", "code", "tree"]) observer.observe(lane.part(part));
  }

  obeyAddress() {
    const { method, versus, step, tree, counts } = readAddress();
    element("show-tree").checked = tree ? tree === "1" : hasRoomForTree();
    element("show-ways").checked = counts === "1";
    this.arrange(method, versus);
    this.jump(Math.floor(Number(step)) || 0);
  }

  // Show another lesson, with the same methods where it has them.
  load(lesson, position) {
    this.lesson = lesson;
    this.arrange(this.method.name, this.rival?.name);
    this.seek(position);
  }

  playable(name) {
    return this.lesson.methods.find((method) => method.name === name && method.trace);
  }

  arrange(name, rivalName) {
    const { lesson } = this;
    this.method = this.playable(name) ?? this.playable(lesson.first);
    // A search for all routes is never set beside a search for one.
    this.rivals = lesson.methods.filter(
      (other) => other.trace && other !== this.method && other.allRoutes === this.method.allRoutes,
    );
    this.rival = this.rivals.find((other) => other.name === rivalName);
    this.methods = this.rival ? [this.method, this.rival] : [this.method];
    this.total = Math.max(...this.methods.map((method) => method.trace.total));
    this.finds = this.methods.flatMap((method) => method.trace.finds).sort((one, other) => one - other);
    this.lanes.forEach(({ root }, index) =>
      this.methods[index] ? root.isConnected || element("lanes").append(root) : root.remove(),
    );
    element("lanes").classList.toggle("pair", Boolean(this.rival));
    element("facts").textContent = lesson.facts;
    showCards(lesson, this.method, (chosen) => this.choose(chosen));
    showChoices(this);
  }

  choose(name) {
    if (!this.playable(name)) return;
    this.arrange(name, name === this.rival?.name ? this.method.name : this.rival?.name);
    this.jump(0);
  }

  compare(name) {
    this.arrange(this.method.name, name);
    this.jump(this.position);
  }

  get speed() {
    return this.hurrySpeed ?? this.speeds[this.method.name] ?? this.method.speed;
  }

  setSpeed(speed) {
    this.speeds[this.method.name] = Number(clamp(speed, 0.1, 1e6).toPrecision(speed < 10 ? 2 : 3));
    this.hurrySpeed = null;
    showClock(this);
  }

  // Play the rest in a few seconds; or, if the page is doing so, go back to the usual speed.
  hurry() {
    if (!this.clock.playing) this.setPlaying(true);
    this.hurrySpeed = this.hurrySpeed
      ? null
      : Math.ceil(Math.max(this.speed * 2, (this.total - this.position) / HURRIED_SECONDS));
    showClock(this);
  }

  // The position at which the next route is found, or else the end.
  get nextFind() {
    return this.finds.find((find) => find > this.position) ?? this.total;
  }

  setPlaying(on) {
    if (!on) return this.jump(this.position);
    this.clock.start();
    this.seek(this.position === this.total ? 0 : this.position);
  }

  stop() {
    this.clock.stop();
    this.hurrySpeed = null;
  }

  jump(position) {
    this.stop();
    this.seek(position);
  }

  seek(position) {
    this.position = clamp(position, 0, this.total);
    if (this.position === this.total) this.stop();
    this.show();
  }

  show() {
    const [tree, ways] = [element("show-tree").checked, element("show-ways").checked];
    element("lanes").classList.toggle("with-tree", tree);
    showClock(this);
    this.draw();
    writeAddress({
      method: this.method.name,
      step: this.position,
      versus: this.rival?.name ?? null,
      tree: tree === hasRoomForTree() ? null : Number(tree),
      counts: ways ? 1 : null,
    });
  }

  showLayer(name, value) {
    this.layers[name] = value;
    this.draw();
  }

  draw() {
    const layers = { ...this.layers, ways: element("show-ways").checked };
    this.methods.forEach((method, index) => this.lanes[index].show(method, this.position, layers));
  }
}
