// Dodo: the first who cannot move wins, so leave yourself fewer moves than the opponent.

import { best, random, run } from "./agon.mjs";

const RED_STEPS = [[1, 0], [0, 1], [1, 1]];

/** Counts the moves of one side. forward is 1 for Red and -1 for Blue. */
function mobility(checkers, others, forward, size) {
  const taken = new Set([...checkers, ...others].map(String));
  const isFree = ([q, r]) => Math.max(Math.abs(q), Math.abs(r), Math.abs(q - r)) < size && !taken.has(`${q},${r}`);
  return checkers.flatMap(([q, r]) => RED_STEPS.map(([dq, dr]) => [q + forward * dq, r + forward * dr])).filter(isFree).length;
}

function decide(seen, match) {
  const [mine, theirs, forward] = match.seat === 0 ? [seen.red, seen.blue, 1] : [seen.blue, seen.red, -1];
  return best(seen.legal, (move) => {
    const after = mine.map((cell) => (String(cell) === String(move.from) ? move.to : cell));
    return mobility(theirs, after, -forward, seen.size) - mobility(after, theirs, forward, seen.size) + random();
  });
}

run(decide);
