# For editors and type checkers, which cannot follow GAMES in the catalogue.

from gametree.games.connect_four import ConnectFour
from gametree.games.take_away import TakeAway
from gametree.games.tic_tac_toe import TicTacToe
from gametree.topics.chance.pig import Pig
from gametree.topics.finite_games.real_take_away import RealTakeAway
from gametree.topics.finite_games.supergame import Hypergame, Supergame
from gametree.topics.real_time.chess import Chess
from gametree.topics.solving.ghost import Ghost

__all__ = [
    "Chess",
    "ConnectFour",
    "Ghost",
    "Hypergame",
    "Pig",
    "RealTakeAway",
    "Supergame",
    "TakeAway",
    "TicTacToe",
]
