// The numbers in the cells: which to show, and what they mean.

// A whole percentage that says 0 only for no route, and 100 only for all.
const percent = (share) =>
  share <= 0.005 ? "<1" : share >= 0.995 && share < 1 - 1e-9 ? ">99" : `${Math.round(share * 100)}`;
const shortened = (digits) => (digits.length > 5 ? `${digits[0]}.${digits[1]}e${digits.length - 1}` : digits);

// `label` gives a cell's text, and `meaning` goes in the key. What was asked for comes before a method's own numbers.
export function labelsOf(replay, { heat, ways }) {
  const { counts, refusal } = replay.lesson.ways;
  if (heat) return { label: (cell) => heat[cell] && percent(heat[cell]), meaning: "" };
  if (ways && counts)
    return { label: (cell) => shortened(counts[cell]), meaning: "numbers: routes from there to the goal" };
  const meaning = ways ? refusal : replay.queues ? "numbers: moves from the start" : "";
  return { label: (cell) => replay.numbers.get(cell), meaning };
}
