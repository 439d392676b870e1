from kaggle_environments.envs.halite.helpers import ShipAction


def towards(origin, target):
    return ShipAction.NORTH if origin.y < target.y else ShipAction.SOUTH
