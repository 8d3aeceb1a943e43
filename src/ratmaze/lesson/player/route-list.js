// The routes found so far, spelt out. Each is a button that goes to the step at which it was found.

import { made, number, reveal } from "./helpers.js";

const ROUTES_A_PAGE = 100;

export class RouteList {
  constructor(list, jump) {
    Object.assign(this, { list, jump });
  }

  // Going back to a route does not forget the later ones. Only going back to the beginning does.
  show({ trace, taken, kinds }) {
    if (trace !== this.trace || taken === 0) Object.assign(this, { trace, known: 0, page: null });
    this.known = Math.max(this.known, kinds.found);
    const chosen = kinds.found - 1;
    const first = Math.max(0, chosen - (chosen % ROUTES_A_PAGE));
    const end = Math.min(first + ROUTES_A_PAGE, this.known);
    const page = `${first} ${end} ${end < this.known}`;
    if (page !== this.page) this.fill(first, end);
    this.page = page;
    this.list.hidden = !this.known;
    for (const button of this.list.children) button.ariaCurrent = button.route === chosen;
    const button = this.list.querySelector("[aria-current=true]");
    if (button) reveal(this.list, button);
  }

  fill(first, end) {
    const buttons = [];
    const add = (route, text) =>
      buttons.push(made("button", text, { route, onclick: () => this.jump(this.trace.finds[route]) }));
    if (first) add(first - 1, "earlier routes…");
    for (let route = first; route < end; route++) {
      const name = this.trace.method.allRoutes ? `${number(route + 1)}.` : "Route:";
      add(route, `${name} ${this.trace.directions(this.trace.finds[route]) || "no moves"}`);
    }
    if (end < this.known) add(end, "later routes…");
    this.list.replaceChildren(...buttons);
  }
}
