// Keeps what the page shows in its address, after the #, so that a step can be reloaded and linked.

// Browsers refuse a page that rewrites its address too often. Past this many times in ten seconds, it is done less often.
const [MOST_AT_ONCE, DELAY] = [40, 400];
let [recentWrites, delayedWrite, latestFields] = [0, null, {}];

export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function writeAddress(fields) {
  latestFields = fields;
  if (recentWrites < MOST_AT_ONCE) writeLatest();
  else delayedWrite ??= setTimeout(writeLatest, DELAY);
}

function writeLatest() {
  clearTimeout(delayedWrite);
  delayedWrite = null;
  const hash = `#${new URLSearchParams(Object.entries(latestFields).filter(([, value]) => value !== null))}`;
  if (hash === location.hash) return;
  history.replaceState(null, "", location.href.split("#")[0] + hash);
  recentWrites++;
  setTimeout(() => recentWrites--, 10_000);
}
