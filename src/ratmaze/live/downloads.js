// Saves the maze that is on show, or a page of it. Only the page needs the server.

import { element, made } from "../lesson/player/helpers.js";
import { ask } from "./connection.js";

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  made("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function bindDownloads(player, answers) {
  element("save-text").onclick = () =>
    player.lesson.text ? download("maze.txt", player.lesson.text) : element("save-record").click();
  element("save-record").onclick = () => {
    const fields = Object.entries(answers.shown.record).filter(
      ([name, value]) => value !== null && name !== "all_routes",
    );
    download("maze.json", `${JSON.stringify(Object.fromEntries(fields))}\n`);
  };
  element("save-page").onclick = async () => {
    const reply = await ask("offline", { record: answers.shown.record });
    if (reply) download("lesson.html", reply.page);
  };
}
