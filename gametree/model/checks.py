"""Catching the slips that a game's author makes, and saying where they are."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager, suppress
from itertools import islice
from math import inf
from typing import Any

from gametree.model.errors import GameTreeError, is_number
from gametree.model.game import (
    MAX,
    MIN,
    Evaluator,
    Game,
    State,
    check_game,
    check_hashable,
)
from gametree.model.tree import Tree
from gametree.model.wrappers import innermost


def check_player(game: Game, state: State, player: object) -> None:
    """The gate. The searches and analyses are for MAX and MIN, and nobody else."""
    if player is not MAX and player is not MIN:
        raise GameTreeError(
            f"player() gave {player!r} at {game.show(state)}. "
            "It must give gt.MAX or gt.MIN."
        )


def check_two_player(game: Game) -> None:
    """A tree goes through the gate whole. Any other game goes a turn at a time."""
    check_game(game)
    if isinstance(tree := innermost(game), Tree):
        for player, name in tree.movers.items():
            check_player(tree, name, player)


def check_turn(game: Game, state: State, player: object, actions: Sized) -> None:
    check_player(game, state, player)
    if not actions:
        raise GameTreeError(
            f"There are no moves at {game.show(state)}, yet the game is not over. "
            "Make is_terminal() true there, or add a move such as a pass."
        )


def check_value(game: Game, state: State, value: object) -> None:
    if not is_number(value):
        raise GameTreeError(
            f"The value at {game.show(state)} is {value!r}, which is not a number. "
            "utility() and evaluate() must return one."
        )


def endless(game: Game, play: Iterable[State], limit: int) -> GameTreeError:
    """The error for a play that has grown too long, naming its loop if it has one."""
    first_seen: dict[State, int] = {}
    for index, state in enumerate(play):
        if state in first_seen:
            loop = [*list(first_seen)[first_seen[state] :], state]
            shown = [str(game.show(member)) for member in loop]
            if len(shown) > 7:
                shown[3:-2] = ["…"]
            return GameTreeError(
                f"This game can loop for ever: {' → '.join(shown)}. Stop early with "
                "depth=, or use gt.classify(gt.position_graph(game)), which allows "
                "loops."
            )
        first_seen[state] = index
    return GameTreeError(
        f"One play of this game goes on for more than {limit:,} moves, and may never "
        "end. Stop early with depth=."
    )


@contextmanager
def explaining_slips(game: Game) -> Iterator[None]:
    """If its block crashes, look for the cause in the game. Until then it is free."""
    try:
        yield
    except (TypeError, AttributeError):
        with suppress(TypeError, AttributeError):  # the same crash, met again
            _check_first_play(innermost(game))
        raise


def _check_first_play(game: Game) -> None:
    state = game.initial
    for _ in range(100):
        if game.is_terminal(state):
            return
        actions: Any = game.actions(state)
        if not isinstance(actions, Iterable):
            raise GameTreeError(
                f"actions() gave {actions!r} at {game.show(state)}. It must return "
                "the legal moves, as a list."
            )
        for action in islice(actions, 1):
            check_hashable("action", action)
            if (child := game.result(state, action)) is None:
                raise GameTreeError(
                    f"result() gave None for the move {action!r} at "
                    f"{game.show(state)}. It must return the new state."
                )
            check_hashable("state", child)
            state = child


def checked_evaluator(game: Game, evaluate: Evaluator | None) -> Evaluator:
    check_game(game)
    if not callable(evaluate):
        raise GameTreeError(
            "Give evaluate=, a function that estimates a state from MAX's point of "
            f"view, such as game.open_lines. It is {evaluate!r}."
        )
    return evaluate


def utility_range(game: Game) -> tuple[float, float]:
    """The least and the most that a game pays, if its own class says so.

    A subclass may pay more, so it does not inherit the range.
    """
    rules = type(innermost(game))
    match given := vars(rules).get("utility_range", (-inf, inf)):
        case (least, most) if is_number(least) and is_number(most) and least < most:
            return least, most
    raise GameTreeError(
        f"{rules.__name__}.utility_range must be the least and then the most that the "
        f"game pays, such as (-1, 1), not {given!r}."
    )
