"""A transposition table: what a search has learned of each position."""

from collections.abc import Callable, Hashable
from math import inf

from gametree.model.game import State

UNKNOWN = (-inf, inf)


class TranspositionTable:
    """Alpha-beta often learns only a bound, so an entry is a least and a most.

    `key(state)` is what a state is filed under: states with one key share an entry.
    """

    def __init__(self, key: Callable[[State], Hashable] | None = None) -> None:
        self.key = key or (lambda state: state)
        self.bounds: dict[Hashable, tuple[float, float]] = {}

    def recall(self, key: Hashable, alpha: float, beta: float) -> float | None:
        """What a search with this window may return, or None if too little is known."""
        least, most = self.bounds.get(key, UNKNOWN)
        if least == most or least >= beta:
            return least
        if most <= alpha:
            return most
        return None

    def record(self, key: Hashable, value: float, alpha: float, beta: float) -> None:
        """Keep what a search returned, given the window that it began with."""
        least, most = self.bounds.get(key, UNKNOWN)
        if value > alpha:
            least = value
        if value < beta:
            most = value
        self.bounds[key] = least, most
