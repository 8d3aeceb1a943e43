// The buttons, sliders, keys and choices of view: what they do to the player, and how they show its state.

import { counted, element, made, number } from "./helpers.js";
import { bindKeys } from "./keys.js";

const MARK_PLACES = 300; // along the slider; routes nearer than that share a mark
const darkSystem = matchMedia("(prefers-color-scheme: dark)");

export function bindControls(player) {
  const buttons = {
    play: () => player.setPlaying(!player.clock.playing),
    back: () => player.jump(player.position - 1),
    forward: () => player.jump(player.position + 1),
    first: () => player.jump(0),
    last: () => player.jump(player.total),
    skip: () => player.jump(player.nextFind),
    hurry: () => player.hurry(),
    theme: () => {
      const style = document.documentElement.style;
      style.colorScheme = style.colorScheme ? "" : darkSystem.matches ? "light" : "dark";
      player.draw();
    },
  };
  for (const [id, action] of Object.entries(buttons)) element(id).onclick = action;
  element("scrub").oninput = ({ target }) => player.jump(target.valueAsNumber);
  element("speed").oninput = ({ target }) => player.setSpeed(2 ** target.valueAsNumber);
  element("versus").onchange = ({ target }) => player.compare(target.value);
  element("show-tree").onchange = element("show-ways").onchange = () => player.show();
  darkSystem.onchange = () => player.draw();

  const stride = () => Math.ceil(player.total / 20);
  const [faster, slower] = [2, 1 / 2].map((factor) => () => player.setSpeed(player.speed * factor));
  bindKeys({
    " ": buttons.play,
    p: buttons.play,
    n: buttons.skip,
    f: buttons.hurry,
    t: buttons.theme,
    ArrowLeft: buttons.back,
    ArrowRight: buttons.forward,
    Home: buttons.first,
    End: buttons.last,
    PageUp: () => player.jump(player.position - stride()),
    PageDown: () => player.jump(player.position + stride()),
    ArrowUp: faster,
    ArrowDown: slower,
    "+": faster,
    "-": slower,
    ...Object.fromEntries(player.lesson.methods.map(({ name }, index) => [index + 1, () => player.choose(name)])),
  });
}

// What changes only with the methods on show.
export function showChoices({ rivals, rival, total, finds }) {
  const options = rivals.map(({ name }) => made("option", `Beside ${name}`, { value: name }));
  element("versus").replaceChildren(made("option", rival ? "One method" : "Side by side…", { value: "" }), ...options);
  element("versus").value = rival?.name ?? "";
  element("scrub").max = total;
  const places = new Set(finds.map((find) => Math.round((find / total) * MARK_PLACES)));
  element("marks").replaceChildren(
    ...[...places].map((place) => made("i", "", { style: `left: ${(100 * place) / MARK_PLACES}%` })),
  );
}

export function showClock({ position, total, speed, clock, hurrySpeed, methods }) {
  const isAtCut =
    position === total && methods.some((method) => method.cut && !method.growing && method.trace.total === total);
  element("scrub").value = position;
  element("position").textContent =
    `Step ${number(position)} of ${number(total)}${isAtCut ? ", where the trace was cut" : ""}`;
  element("speed").value = Math.log2(speed);
  element("speed").ariaValueText = element("pace").textContent = `${counted(speed, "step")} a second`;
  element("play").textContent = clock.playing ? "Pause" : "Play";
  element("hurry").classList.toggle("on", hurrySpeed !== null);
  for (const story of document.querySelectorAll(".story")) story.ariaLive = clock.playing ? "off" : "polite";
}
