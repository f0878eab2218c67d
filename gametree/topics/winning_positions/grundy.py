"""Grundy values: the size of the heap of Nim that a position plays like."""

import networkx

from gametree.games.nim import Nim
from gametree.model.errors import GameTreeError
from gametree.model.game import Game, Player, State
from gametree.topics.winning_positions.nim_values import (
    heap_values,
    least_missing,
    nim_sum,
)
from gametree.topics.winning_positions.position_graph import (
    PositionGraph,
    ending,
    mover,
    names,
    position_graph,
    turn_passes,
)

NO_MEANING = "so it has no Grundy value. gt.classify still says who wins."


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
        named = [part for part in parts if isinstance(part, Player)]
        if named != [mover(graph, state)]:
            continue
        other = _handed_over(state)
        moves = () if game.is_terminal(other) else game.actions(other)
        reached = {_handed_over(game.result(other, move)) for move in moves}
        if reached != set(graph[state]):
            raise GameTreeError(
                f"At {game.show(state)}, MAX and MIN have different moves, {NO_MEANING}"
            )


def _handed_over(state: State) -> State:
    return tuple(part.opponent if isinstance(part, Player) else part for part in state)
