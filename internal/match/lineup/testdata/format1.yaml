# Every key of the first format. Later versions must read this file unchanged.
python: python3
move_time: 2s
limits: {line: 8MiB}

players:
  - {name: Zoë, type: human}
  - {name: Deep, type: mcts, params: {playouts: 8000}}
  - name: Ada
    type: exec
    command: python3 bot.py
    dir: entries/ada
    env: {OMP_NUM_THREADS: 1}
    memory: 512MiB
  - {name: Alex, type: tcp, address: "localhost:49000"}
  - {name: Miner, type: kaggle, path: submission.py}

lineups:
  # The weekly game.
  - name: friday
    game: poker
    seats: [Zoë, Ada, Alex, best]   # Zoë deals
    options: {rounds: 20}

  # For practice.
  - {name: duel, game: dodo, seats: [Zoë, Deep]}

# The end.
jobs: 2
