// Unpacks what lesson/recording.py wrote. From here on a cell is one number: row * cols + col.

import { Trace } from "./trace.js";

function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

const unpackedBytes = async (text) => new Uint8Array(await unpacked(text));
const bitOf = (bits) => (cell) => (bits[cell >> 3] >> (7 - (cell & 7))) & 1;

// The lesson, in which each method has a `trace` unless it has a `refusal`.
export async function decoded(data) {
  const [rows, cols] = data.shape;
  const lesson = {
    ...data,
    rows,
    cols,
    rowAndCol: (cell) => [Math.floor(cell / cols), cell % cols],
    isOpen: bitOf(await unpackedBytes(data.grid)),
    isGoal: bitOf(await unpackedBytes(data.goals)),
    sides: data.sides && {
      upright: await unpackedBytes(data.sides.upright),
      level: await unpackedBytes(data.sides.level),
    },
  };
  for (const method of lesson.methods.filter((method) => !method.refusal)) {
    method.trace = new Trace(lesson, method, new Int32Array(await unpacked(method.steps)));
  }
  return lesson;
}
