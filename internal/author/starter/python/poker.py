"""Space Mining Poker: buy tech when it is cheap, and spend it on rich asteroids."""

from agon import Json, run

CHEAP = 2  # what an auction's tech is worth to us
RICH = 8  # a known reward worth flying for
ENOUGH_TECH = 15


def decide(seen: Json, match: Json) -> Json:
    public, tech = seen["public"], seen["private"]["tech"]
    worth_flying = tech >= ENOUGH_TECH or (tech > 0 and public["base_reward"] >= RICH)
    if seen["phase"] == "join":
        return {"join": worth_flying}
    bankroll = public["players"][match["seat"]]["bankroll"]
    # Launching at once keeps rivals from buying more tech first.
    return {"bid": min(CHEAP, bankroll), "launch": worth_flying}


if __name__ == "__main__":
    run(decide)
