// Questions to the server, and what the page says when one fails.

import { element } from "../lesson/player/helpers.js";

const GONE = "The server has stopped, so the maze cannot change. You can still play it, and download the maze.";
const HEARTBEAT = 2000; // milliseconds

export const sayTrouble = (text) => (element("trouble").textContent = text);

// The reply's fields; or null if there are none, and then the page has said why, unless `signal` called it off.
export async function ask(question, fields, signal) {
  try {
    const response = await fetch(question, { method: "POST", body: JSON.stringify(fields), signal });
    const reply = await response.json();
    if (response.ok) return signal?.aborted ? null : reply;
    sayTrouble(`Not done: ${reply.error}.`);
  } catch {
    if (!signal?.aborted) sayTrouble(GONE);
  }
  return null;
}

// Notice that the server has gone even if nothing is being asked. It never comes back to the same address.
export function watchServer() {
  fetch("alive").then(
    () => setTimeout(watchServer, HEARTBEAT),
    () => sayTrouble(GONE),
  );
}
