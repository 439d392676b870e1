// Halite: build a yard and a few ships, mine the best cells nearby, and carry the cargo home.

import { best, run } from "./agon.mjs";

const FLEET = 6;
const FULL = 400; // cargo worth carrying home
const STEPS = { HOLD: [0, 0], NORTH: [-1, 0], SOUTH: [1, 0], EAST: [0, 1], WEST: [0, -1] };

function distance(a, b, size) {
  const rows = Math.abs(Math.floor(a / size) - Math.floor(b / size));
  const columns = Math.abs((a % size) - (b % size));
  return Math.min(rows, size - rows) + Math.min(columns, size - columns);
}

function moved(cell, order, size) {
  const [rows, columns] = STEPS[order];
  return ((Math.floor(cell / size) + rows + size) % size) * size + ((cell + columns + size) % size);
}

function decide(seen, match) {
  const { size, episodeSteps, spawnCost } = match.options;
  const stepsLeft = episodeSteps - seen.step;
  const [bank, yards, ships] = seen.players[seen.player];
  const [yard, home] = Object.entries(yards)[0] ?? [];
  if (!yard) return { [Object.keys(ships)[0]]: "CONVERT" };
  const orders = {};
  const claimed = new Set(); // the cells that ships are heading for
  const taken = new Set(); // where ships will be next turn, so that ours never collide
  for (const [ship, [cell, cargo]] of Object.entries(ships)) {
    const worth = (site) => (claimed.has(site) ? 0 : seen.halite[site] / (distance(cell, site, size) + 1));
    const goal = cargo >= FULL || (cargo > 0 && stepsLeft < size) ? home : best([...seen.halite.keys()], worth);
    claimed.add(goal);
    const order = best(Object.keys(STEPS), (order) => {
      const end = moved(cell, order, size);
      return taken.has(end) ? -2 * size : -distance(end, goal, size);
    });
    taken.add(moved(cell, order, size));
    if (order !== "HOLD") orders[ship] = order;
  }
  if (Object.keys(ships).length < FLEET && stepsLeft > 100 && bank >= spawnCost && !taken.has(home)) orders[yard] = "SPAWN";
  return orders;
}

run(decide);
