# Who can play, and which matches to set up. docs/lineups.md has every key.
# Paths are relative to this file.

players:
  - {name: You, type: human}
  - {name: Friend, type: human}

  # A built-in strategy with parameters. `agon games dodo` lists them.
  - {name: Deep, type: mcts, params: {playouts: 8000}}

  # A program that speaks agon/1 on stdin and stdout. `agon new` writes you one.
  - {name: Ada, type: exec, command: python3 examples/python/bot.py}

  # A bot that listens. Start it first: agon bot best --listen 49000
  - {name: Alex, type: tcp, address: "localhost:49000"}

# Start one from the app, or with: agon play --lineup friday
lineups:
  # Every kind of seat at one table. You and Friend share the keyboard.
  - name: friday
    game: poker
    seats: [You, Friend, best, Ada, Alex]
    options: {rounds: 20, initial_bankroll: 1000}

  - name: flop-and-river
    game: poker
    seats: [You, SpongeBob, EVBot, best]
    options: {rounds: 20, reveals: 2, max_auctions: 3, loan_limit: 200}

  - name: dodo-duel
    game: dodo
    seats: [You, Deep]

  - name: soups
    game: life
    seats: [best, random, random, random]
