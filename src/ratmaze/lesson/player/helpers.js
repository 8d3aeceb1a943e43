// Small helpers that every part of the page uses.

export const element = (id) => document.getElementById(id);
export const fromTemplate = (id) => element(id).content.firstElementChild.cloneNode(true);
export const made = (tag, text, properties) =>
  Object.assign(document.createElement(tag), { textContent: text }, properties);
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
export const number = (value) => value.toLocaleString("en");
export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const named = ([row, col]) => `(${row}, ${col})`;

// Scroll a pane, and never the page, just enough to show one of its items.
export function reveal(pane, item) {
  const [outer, inner] = [pane.getBoundingClientRect(), item.getBoundingClientRect()];
  const spare = clamp((outer.height - inner.height) / 2, 0, inner.height);
  if (inner.top - spare < outer.top || inner.height > outer.height) pane.scrollTop += inner.top - spare - outer.top;
  else if (inner.bottom + spare > outer.bottom) pane.scrollTop += inner.bottom + spare - outer.bottom;
}
