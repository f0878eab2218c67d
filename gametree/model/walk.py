"""Going through a game: the one walk that unfolding, counting and checking share."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from gametree.model.checks import TWO_PLAYERS, check_turn
from gametree.model.game import (
    CHANCE,
    Action,
    Game,
    Mover,
    State,
    check_hashable,
    movers_of,
)
from gametree.model.lottery import lottery_at

Moves = Iterable[tuple[Action, State]]  # each action, and where it leads


def legal_moves(
    game: Game,
    state: State,
    most: int | None = None,
    takes: Sequence[Mover] = TWO_PLAYERS,
) -> Moves:
    """The moves at a state, checked. With `most`, a list that never ends is safe."""
    if not game.is_terminal(state):
        actions = list(islice(game.actions(state), most))
        check_turn(game, state, game.player(state), actions, takes)
        for action in actions:
            yield action, game.result(state, action)


def random_action(game: Game, state: State, dice: Random) -> Action:
    """Chance goes by its probabilities. A player's moves are all equally likely.

    Only `random()` is used, the one method whose results Python promises to keep.
    """
    player, actions = game.player(state), tuple(game.actions(state))
    if not actions:
        check_turn(game, state, player, actions, movers_of(game))
    if player is CHANCE:
        return actions[lottery_at(game, state).draw(dice)]
    return actions[int(dice.random() * len(actions))]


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
