// A card for each method, with its number of steps.

import { counted, element, fromTemplate, number } from "./helpers.js";

// Steps are compared only among the methods that do what the lesson asks: find one route, or all of them.
const isCompared = (lesson, method) => method.trace && method.allRoutes === lesson.allRoutes;

function stepsOf(lesson, method) {
  if (!isCompared(lesson, method)) return method.trace ? "one route only" : "cannot do this";
  const { total } = method.trace;
  return method.growing ? `over ${number(total)}…` : method.cut ? `cut at ${number(total)}` : counted(total, "step");
}

export function showCards(lesson, chosen, choose) {
  const longest = Math.max(...lesson.methods.map((method) => (isCompared(lesson, method) ? method.trace.total : 0)));
  lesson.methods.forEach((method, index) => {
    const card = element("methods").children[index] ?? element("methods").appendChild(fromTemplate("method"));
    const compared = isCompared(lesson, method);
    card.querySelector("b").textContent = method.name;
    card.querySelector(".total").textContent = stepsOf(lesson, method);
    card.querySelector("small").textContent = card.title = method.refusal ?? method.idea;
    card.querySelector(".bar").style.visibility = compared ? "" : "hidden";
    card.querySelector("i").style.width = compared ? `${(100 * method.trace.total) / longest}%` : 0;
    card.classList.toggle("cut", Boolean(compared && method.cut));
    Object.assign(card, {
      disabled: !method.trace,
      ariaPressed: method === chosen,
      onclick: () => choose(method.name),
    });
  });
}
