// Life: start with puffer trains, which leave a growing trail behind them.

import { run } from "./agon.mjs";

// Bill Gosper's puffer train, 22 cells. It travels towards its first row.
const PUFFER = [
  ".OOO...........OOO",
  "O..O..........O..O",
  "...O....OOO......O",
  "...O....O..O.....O",
  "..O....O........O.",
];
const CELLS = PUFFER.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "O" ? [[x, y]] : [])));

function decide(seen, match) {
  // New tokens come all through the match, and this bot never spends them.
  if (seen.iteration > 0) return { wait: match.options.iterations };
  // One train towards each side of the 256x256 patch.
  return { cells: CELLS.flatMap(([x, y]) => [[40 + x, 20 + y], [200 + x, 235 - y], [20 + y, 200 + x], [235 - y, 40 + x]]) };
}

run(decide);
