// Runs the live page: the player, and the tools that change its maze.

import { readAddress } from "../lesson/player/address.js";
import { decoded } from "../lesson/player/decoding.js";
import { element } from "../lesson/player/helpers.js";
import { Player } from "../lesson/player/player.js";
import { Answers } from "./answers.js";
import { ask, watchServer } from "./connection.js";
import { bindDownloads } from "./downloads.js";
import { EditHistory } from "./history.js";
import { bindCursor, bindPointer } from "./pointer.js";
import { bindToolbar, showToolbar } from "./toolbar.js";

// The tab remembers its edited maze, so that reloading loses nothing. The step in the address may be far along.
async function openingLesson() {
  const built = JSON.parse(element("lesson").textContent);
  const record = JSON.parse(sessionStorage.getItem(location.pathname)) ?? built.record;
  const isBuiltEnough = record === built.record && !readAddress().step;
  const reply = isBuiltEnough ? null : await ask("searches", { record });
  return decoded(reply ? { ...built, ...reply, record } : built);
}

function run(lesson) {
  const player = new Player(lesson);
  const history = new EditHistory(lesson.record, () => answers.update());
  const answers = new Answers(player, history, () => {
    showToolbar(player.lesson, history);
    sessionStorage.setItem(location.pathname, JSON.stringify(history.record));
  });
  for (const { mazeView } of player.lanes) {
    bindPointer(mazeView.view, history);
    bindCursor(mazeView.view.canvas, history, (cursor) => player.showLayer("cursor", cursor));
  }
  element("show-heat").onchange = () => answers.update();
  bindToolbar(player, history, lesson.longestSide);
  bindDownloads(player, answers);
  answers.update();
  watchServer();
}

run(await openingLesson());
