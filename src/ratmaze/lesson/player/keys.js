// The page's keys. They give way to whatever has the focus, and to scrolling.

const UP_AND_DOWN = [" ", "ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"];
const SIDEWAYS = ["ArrowLeft", "ArrowRight"];

function hasUsualJob(key, target) {
  if (target.matches("select, input:not([type=range], [type=checkbox])")) return true;
  if (target.matches("[type=range]") && key !== " ") return UP_AND_DOWN.includes(key) || SIDEWAYS.includes(key);
  if (target.matches("button, [type=checkbox]") && key === " ") return true;
  return [document.documentElement, target.closest(".scrolls")].some(
    (pane) =>
      (UP_AND_DOWN.includes(key) && pane?.scrollHeight > pane?.clientHeight + 1) ||
      (SIDEWAYS.includes(key) && pane?.scrollWidth > pane?.clientWidth + 1),
  );
}

// `actions` has a function for each key, with letters in lower case.
export function bindKeys(actions) {
  addEventListener("keydown", (event) => {
    const action = actions[event.key] ?? actions[event.key.toLowerCase()];
    if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (hasUsualJob(event.key, event.target)) return;
    event.preventDefault();
    action();
  });
}
