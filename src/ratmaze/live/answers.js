// Keeps the searches, the count and the heat map up to date with the edits.
//
// An edit is answered at once with the first steps of each search, and then with the count. Longer traces follow when
// the edits pause. The next edit calls off whatever is still being worked out.

import { decoded } from "../lesson/player/decoding.js";
import { element } from "../lesson/player/helpers.js";
import { ask, sayTrouble } from "./connection.js";

const PAUSE = 200; // milliseconds without an edit, after which slow work begins or is owned up to
const LONG_COUNT = 22; // characters, past which the count is in smaller type

export class Answers {
  slowWork = new AbortController();

  // `onSettled` is called when the page shows the history's record again.
  constructor(player, history, onSettled) {
    Object.assign(this, { player, history, onSettled, shown: history.snapshot() });
  }

  // One question is out at a time. Edits that come meanwhile are asked about together.
  async update() {
    if (this.isAsking) return;
    element("lanes").ariaBusy = this.isAsking = true;
    this.slowWork.abort();
    while (this.shown.record !== this.history.record && (await this.showSearches(this.history.snapshot())));
    element("lanes").ariaBusy = this.isAsking = false;
    this.onSettled();
    this.askSlowQuestions();
  }

  // Returns whether they could be shown. If not, the edits since the last that could are taken back.
  async showSearches(state) {
    const reply = await ask("searches", { record: state.record, quick: true });
    if (reply) {
      const lesson = await decoded(reply);
      sayTrouble("");
      this.shown = state;
      element("count").classList.add("stale");
      // The old heat map stays for a moment if it can, or the maze would flicker at each edit.
      if (`${lesson.shape}` !== `${this.player.lesson.shape}`) this.player.layers.heat = null;
      this.player.load(lesson, Infinity);
    } else {
      this.history.restore(this.shown);
      this.shown = this.history.snapshot();
    }
    return Boolean(reply);
  }

  async askSlowQuestions() {
    const [{ signal }, { record }] = [(this.slowWork = new AbortController()), this.shown];
    const afterPause = (work) => setTimeout(() => signal.aborted || work(), PAUSE);
    if (this.player.lesson.methods.some((method) => method.growing))
      afterPause(() => this.showWholeTraces(record, signal));
    // Asks a question, and owns up with `text` if the answer is slow to come.
    const askPatiently = async (question, text) => {
      const waiting = afterPause(() => this.showCount({ text }, null));
      return ask(question, { record }, signal).finally(() => clearTimeout(waiting));
    };
    const count = await askPatiently("count", "Counting the routes…");
    if (!count) return;
    const wantsHeat = element("show-heat").checked && count.exact;
    this.showCount(count, wantsHeat ? this.player.layers.heat : null);
    const heat = wantsHeat && (await askPatiently("heat", `${count.text}; mapping…`));
    if (heat)
      this.showCount(heat.shares ? count : { ...count, text: `${count.text}: too large to map here` }, heat.shares);
  }

  async showWholeTraces(record, signal) {
    const reply = await ask("searches", { record }, signal);
    const lesson = reply && (await decoded(reply));
    if (!lesson || signal.aborted) return;
    const { position, total } = this.player;
    this.player.load(lesson, position === total ? Infinity : position);
  }

  showCount({ text, exact }, heat) {
    if (heat !== this.player.layers.heat) this.player.showLayer("heat", heat);
    Object.assign(element("count"), {
      textContent: text,
      title: exact ?? "",
      className: text.length > LONG_COUNT ? "long" : "",
    });
  }
}
