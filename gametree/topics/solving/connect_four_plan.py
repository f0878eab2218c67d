"""What `solve` does differently for Connect Four, with numba or without it."""

import copy
from importlib import import_module
from typing import TYPE_CHECKING

from gametree.games.connect_four import ConnectFour
from gametree.model.files import IN_BROWSER
from gametree.model.game import Game
from gametree.model.watcher import Result
from gametree.model.wrappers import Variation, unvaried
from gametree.search.solve import Plan

if TYPE_CHECKING:
    from gametree.topics.solving.connect_four_solver import Solver

PLAIN_GAPS = 25  # the most empty cells that plain Python is expected to finish
FAST_GAPS = 42  # and the compiled solver
FAST_NODES = 1_000_000_000
TRIAL_NODES = 5_000_000  # for a bigger board, in case the position is an easy one
MOVE_NODES = 10_000_000  # for one move in play


class ConnectFourPlan(Plan):
    """Of equally good moves, it gives the one nearest the centre."""

    game: ConnectFour

    def __init__(self, game: Game) -> None:
        super().__init__(copy.copy(unvaried(game)))
        self.game.initial = game.initial
        self.gaps = self.game.gaps(game.initial)

    def fits(self) -> bool:
        """Whether a bitboard fits in a machine word, less its sign."""
        return self.game.width * (self.game.height + 1) <= 63

    def compiles(self) -> bool:
        try:
            import_module("numba")
        except ImportError:
            return False
        return self.fits()

    def solver(self, symmetry: bool = True) -> "Solver":
        from gametree.topics.solving.connect_four_solver import Solver  # loads numba

        return Solver(self.game, symmetry)

    def shortcut(self, symmetry: bool, max_nodes: int | None) -> Result | None:
        if not self.compiles():
            return None
        usual = FAST_NODES if self.gaps <= FAST_GAPS else TRIAL_NODES
        solver = self.solver(symmetry)
        value, move = solver.solve(self.game.initial, max_nodes or usual)
        return Result(value, move, solver.visited)

    def worth_searching(self) -> Game:
        return Variation(self.game, actions=self.game.sensible_moves)

    def is_hopeless(self) -> bool:
        return self.gaps > PLAIN_GAPS

    def advice(self) -> str:
        if not self.fits():
            return ""
        if self.compiles():
            return "Leave out fast=False, and the compiled solver will take it on."
        return (
            f"{self.game!r} needs the compiled solver, and that needs numba, "
            f"{how_to_get_numba()} Smaller boards, such as ConnectFour(5, 4), "
            "need nothing."
        )

    def nodes_for_a_move(self) -> int | None:
        return MOVE_NODES if self.compiles() else None


def how_to_get_numba() -> str:
    if IN_BROWSER:
        return (
            "which cannot run in a browser. Install the course on your computer for it."
        )
    return (
        "from gametree's `fast` extra: run `%pip install numba` in a cell, or "
        "`pip install numba` in a terminal, and restart the kernel."
    )
