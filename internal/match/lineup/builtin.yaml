# Players that any command can seat by name, and matches that --lineup starts.
players:
  - {name: You, type: human}

lineups:
  - name: classics
    game: poker
    seats: [You, SpongeBob, AggressiveLauncher, PassiveLauncher, EVBot]
    options: {rounds: 20}
  - name: hot-seat
    game: gopher
    seats: [Red=human, Blue=human]
  - name: soups
    game: life
    seats: [best, random, random, random]
