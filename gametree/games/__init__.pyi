# The one list of public names. Editors read it, and so does __init__.py.

from .chess import Chess as Chess
from .connect_four import ConnectFour as ConnectFour
from .ghost import Ghost as Ghost
from .nim import Nim as Nim
from .pig import Pig as Pig
from .real_take_away import RealTakeAway as RealTakeAway
from .supergame import Hypergame as Hypergame
from .supergame import Supergame as Supergame
from .take_away import TakeAway as TakeAway
from .tic_tac_toe import TicTacToe as TicTacToe
