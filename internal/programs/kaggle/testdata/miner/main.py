# ruff: noqa: F401, F403, F405
from kaggle_environments import evaluate, make
from kaggle_environments.envs.halite.helpers import *
from steering import towards

print("loaded")
moves_made: List[int] = []


@board_agent
def mine(board):
    assert moves_made == list(range(board.step)), "globals must persist"
    moves_made.append(board.step)
    me = board.current_player
    for yard in me.shipyards:
        if not me.ships:
            yard.next_action = ShipyardAction.SPAWN
    for ship in me.ships:
        if not me.shipyards:
            ship.next_action = ShipAction.CONVERT
        elif ship.halite > 100:
            ship.next_action = towards(ship.position, me.shipyards[0].position)
        elif ship.cell.halite < 20:
            ship.next_action = ShipAction.NORTH
    assert board.next().step == board.step + 1
