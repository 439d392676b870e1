// Lighthouses: gather energy, capture the nearest lighthouse, and link it where that is sure to work.

import { best, run } from "./agon.mjs";

const STEPS = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
const RESERVE = 600; // a lighthouse loses 10 a round, so this holds it for 60

const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** Searches outwards, and gives the first step of a shortest way to any goal. */
function firstStep(land, start, goals) {
  const reached = new Set([String(start)]);
  const queue = [{ cell: start }];
  for (const { cell, first } of queue) {
    if (goals.some((goal) => same(goal, cell))) return first;
    for (const step of STEPS) {
      const [x, y] = [cell[0] + step[0], cell[1] + step[1]];
      if (land[y][x] && !reached.has(`${x},${y}`)) {
        reached.add(`${x},${y}`);
        queue.push({ cell: [x, y], first: first ?? step });
      }
    }
  }
  return [0, 0];
}

/** Tells on which side of the line ab c lies, by the sign; 0 is on it. */
const side = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);

/** Tells whether a link would pass through no lighthouse and cross no link. */
function isClear(a, b, lighthouses) {
  return lighthouses.every(({ position: c, connections }) => {
    const between = (a[0] - c[0]) * (b[0] - c[0]) + (a[1] - c[1]) * (b[1] - c[1]) < 0;
    const crosses = (d) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
    return !(between && side(a, b, c) === 0) && !connections.some(crosses);
  });
}

function decide(seen, match) {
  const here = seen.lighthouses.find((each) => same(each.position, seen.position));
  const affordable = seen.lighthouses.filter((each) => each.owner !== match.seat && seen.energy > each.energy + RESERVE);
  if (affordable.includes(here)) return { command: "attack", energy: seen.energy };
  if (here?.owner === match.seat) {
    for (const { position, owner, have_key } of seen.lighthouses) {
      const linked = [here.position, ...here.connections].some((end) => same(end, position));
      if (owner === match.seat && have_key && !linked && isClear(here.position, position, seen.lighthouses)) {
        return { command: "connect", destination: position };
      }
    }
  }
  const land = match.setup.map;
  const grazing = ([dx, dy]) => (land[seen.position[1] + dy][seen.position[0] + dx] ? seen.view[3 + dy][3 + dx] : -1);
  const goals = affordable.map((each) => each.position);
  const [x, y] = goals.length > 0 ? firstStep(land, seen.position, goals) : best(STEPS, grazing);
  return { command: "move", x, y };
}

run(decide);
