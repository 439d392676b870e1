// Gopher: the last to place wins, so keep more places than the opponent has.

import { best, random, run } from "./agon.mjs";

const STEPS = [[1, 0], [0, 1], [1, 1], [-1, 0], [0, -1], [-1, -1]];

function neighbours([q, r], size) {
  const around = STEPS.map(([dq, dr]) => [q + dq, r + dr]);
  return around.filter(([q, r]) => Math.max(Math.abs(q), Math.abs(r), Math.abs(q - r)) < size);
}

/** Counts the empty cells that touch exactly one of their stones and none of mine. */
function places(mine, theirs, size) {
  const closed = new Set([...mine, ...theirs, ...mine.flatMap((stone) => neighbours(stone, size))].map(String));
  const touched = theirs.flatMap((stone) => neighbours(stone, size)).map(String);
  return touched.filter((cell) => !closed.has(cell) && touched.indexOf(cell) === touched.lastIndexOf(cell)).length;
}

function decide(seen, match) {
  const [mine, theirs] = match.seat === 0 ? [seen.red, seen.blue] : [seen.blue, seen.red];
  return best(seen.legal, (move) => {
    const after = [...mine, move.cell];
    return places(after, theirs, seen.size) - places(theirs, after, seen.size) + random();
  });
}

run(decide);
