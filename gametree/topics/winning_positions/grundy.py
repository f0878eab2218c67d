"""Grundy values: the size of the heap of Nim that a position plays like."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import count
from operator import xor

import networkx

from gametree.games.nim import Nim
from gametree.model.errors import GameTreeError, TooBig
from gametree.model.game import Game, Player, State
from gametree.topics.winning_positions.position_graph import (
    PositionGraph,
    ending,
    mover,
    names,
    position_graph,
    turn_passes,
)

MOST_STEPS = 5_000_000
NO_MEANING = "so it has no Grundy value. gt.classify still says who wins."


def least_missing(values: Iterable[int]) -> int:
    """
    >>> least_missing([0, 1, 3]), least_missing([])
    (2, 0)
    """
    present = set(values)
    return next(value for value in count() if value not in present)


def nim_sum(values: Iterable[int]) -> int:
    """
    >>> nim_sum([8, 13, 5]), nim_sum([9, 7, 12])
    (0, 2)
    """
    return reduce(xor, values, 0)


def grundy(game: object) -> int:
    """Of the first position: the least whole number that no move from it leads to.

    The player to move loses just when it is 0. Both players must have the same moves,
    and the last move must win. It takes what `position_graph` does.
    """
    if type(game) is Nim:  # a subclass may have other rules
        if game.misere:
            raise GameTreeError(f"In misère play the last move loses, {NO_MEANING}")
        values = heap_values(game.take, max(game.heaps))
        return nim_sum(values[heap] for heap in game.heaps)
    graph = position_graph(game)
    _check_last_move_wins(graph)
    if isinstance(game, Game):
        _check_impartial(game, graph)
    value: dict[State, int] = {}
    for state in reversed(list(networkx.topological_sort(graph))):
        value[state] = least_missing(value[child] for child in graph[state])
    return value[graph.graph.get("initial", next(iter(graph)))]


@lru_cache(maxsize=64)
def heap_values(take: tuple[int, ...] | None, largest: int) -> Sequence[int]:
    """Of one heap of Nim on its own, for each size from 0 to the largest."""
    if take is None:
        return range(largest + 1)
    if largest * len(take) > MOST_STEPS:
        raise TooBig(
            f"That is {len(take):,} moves to try on each of {largest:,} heaps, and the "
            f"limit is {MOST_STEPS:,} in all. Use smaller heaps."
        )
    values: list[int] = []
    for size in range(largest + 1):
        values.append(least_missing(values[size - x] for x in take if x <= size))
    return values


def _check_last_move_wins(graph: PositionGraph) -> None:
    name = names(graph)
    for state in graph:
        if not graph[state] and (label := ending(graph, state)) != "lost":
            how = "in a draw" if label == "drawn" else "with the last mover losing"
            raise GameTreeError(f"This game ends {how} at {name[state]}, {NO_MEANING}")
        if not all(turn_passes(graph, state, child) for child in graph[state]):
            raise GameTreeError(
                f"In this game a player moves twice running, from {name[state]}, "
                + NO_MEANING
            )
    if not networkx.is_directed_acyclic_graph(graph):
        raise GameTreeError(f"This game can loop for ever, {NO_MEANING}")


def _check_impartial(game: Game, graph: PositionGraph) -> None:
    """It can be seen only where a state is a tuple that names the player to move."""
    for state in graph:
        parts = state if type(state) is tuple else ()
        if [part for part in parts if isinstance(part, Player)] != [
            mover(graph, state)
        ]:
            continue
        other = _handed_over(state)
        moves = () if game.is_terminal(other) else game.actions(other)
        if {_handed_over(game.result(other, move)) for move in moves} != {
            *graph[state]
        }:
            raise GameTreeError(
                f"At {game.show(state)}, MAX and MIN have different moves, {NO_MEANING}"
            )


def _handed_over(state: State) -> State:
    return tuple(part.opponent if isinstance(part, Player) else part for part in state)
