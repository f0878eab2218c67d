"""Going through a game: the one walk that unfolding, counting and checking share."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from gametree.model.checks import check_turn
from gametree.model.game import Action, Game, State, check_hashable

Moves = Iterable[tuple[Action, State]]  # each action, and where it leads


def legal_moves(game: Game, state: State, most: int | None = None) -> Moves:
    """The moves at a state, checked. With `most`, a list that never ends is safe."""
    if not game.is_terminal(state):
        actions = list(islice(game.actions(state), most))
        check_turn(game, state, game.player(state), actions)
        for action in actions:
            yield action, game.result(state, action)


def walk(
    start: State,
    moves: Callable[[State], Moves],
    *,
    merge: bool = True,
    depth_first: bool = False,
) -> Iterator[tuple[State, Action, State, bool]]:
    """Each move from `start` on: its state, action and child, and if the child is new.

    The nearest states come first, unless `depth_first`. The walk goes on from new
    children only. Without `merge` every child is new, as in a tree.
    """
    seen = {start}
    waiting = deque([(start, iter(moves(start)))])
    end = -1 if depth_first else 0
    while waiting:
        state, untried = waiting[end]
        move = next(untried, None)
        if move is None:
            del waiting[end]
            continue
        action, child = move
        is_new = True
        if merge:
            check_hashable("state", child)
            is_new = child not in seen
            seen.add(child)
        yield state, action, child, is_new
        if is_new:
            waiting.append((child, iter(moves(child))))
