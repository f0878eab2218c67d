"""Solving Connect Four at full size. Importing this module needs numba."""

from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from gametree.games.connect_four import ConnectFour, Discs
from gametree.model.game import MAX
from gametree.model.progress import Progress
from gametree.search.solve import too_big_to_solve
from gametree.topics.solving import connect_four_kernel as kernel

MOST_SLOT_BITS = 23  # two entries of 8 bytes a slot: 128 MB


class Solver:
    """Solves positions that follow from `game.initial`, and keeps what it learns."""

    def __init__(self, game: ConnectFour, symmetry: bool = True) -> None:
        self.game = game
        bits = min(max(game.gaps(game.initial) - 12, 10), MOST_SLOT_BITS)
        self.table = np.zeros(2 << bits, np.int64)
        self.work = work = np.zeros(kernel.WORK_SIZE, np.int64)
        work[kernel.WIDTH], work[kernel.HEIGHT] = game.width, game.height
        work[kernel.BOTTOM] = bottom = sum(game.bottom.values())
        work[kernel.UPPER] = sum(bottom << row for row in range(game.height)[::-2])
        work[kernel.FULL], work[kernel.SYMMETRY] = game.full, symmetry
        work[kernel.SLOT_BITS] = bits

    @property
    def visited(self) -> int:
        return int(self.work[kernel.VISITED])

    def solve(self, state: Discs, max_nodes: int) -> tuple[float, int | None]:
        """The value for MAX, and the best move that is nearest the centre."""
        self.work[kernel.LIMIT] = min(self.visited + max_nodes, 1 << 62)
        # Compiled code cannot be interrupted, so it runs aside while this thread waits.
        with ThreadPoolExecutor(1) as pool, Progress() as progress:
            try:
                search = pool.submit(self._search, state)
                while not wait([search], timeout=0.1).done:
                    progress.say(f"Solving: {self.visited:,} nodes")
                return search.result()
            finally:
                self.work[kernel.LIMIT] = 0

    def _search(self, state: Discs) -> tuple[float, int | None]:
        game, moves = self.game, self.game.sensible_moves(state)
        self.work[kernel.VISITED] += 1
        if game.is_terminal(state):
            return game.utility(state, MAX), None
        sign = game.player(state).sign
        for goal in (1, 0):
            for move in moves:
                if not self._achieves(game.result(state, move), 1 - goal):
                    return sign * goal, move
        return -sign, moves[0]

    def _achieves(self, state: Discs, goal: int) -> bool:
        game = self.game
        if game.is_terminal(state):
            return game.utility(state, game.player(state)) >= goal
        if game.winning_moves(state):
            return True
        answer: bool = kernel.achieves(*state, goal, self.table, self.work)
        if self.visited > self.work[kernel.LIMIT]:
            raise too_big_to_solve(self.visited)
        return answer
