// Space Mining Poker: buy tech when it is cheap, and spend it on rich asteroids.

import { run } from "./agon.mjs";

const CHEAP = 2; // what an auction's tech is worth to us
const RICH = 8; // a known reward worth flying for
const ENOUGH_TECH = 15;

function decide(seen, match) {
  const { tech } = seen.private;
  const worthFlying = tech >= ENOUGH_TECH || (tech > 0 && seen.public.base_reward >= RICH);
  if (seen.phase === "join") return { join: worthFlying };
  const { bankroll } = seen.public.players[match.seat];
  // Launching at once keeps rivals from buying more tech first.
  return { bid: Math.min(CHEAP, bankroll), launch: worthFlying };
}

run(decide);
