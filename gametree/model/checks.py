"""Catching the slips that a game's author makes, and saying where they are."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager, suppress
from itertools import islice
from math import inf
from typing import Any

from gametree.model.errors import GameTreeError, MetChance, is_number
from gametree.model.game import (
    CHANCE,
    MAX,
    MIN,
    Evaluator,
    Game,
    Mover,
    State,
    check_game,
    check_hashable,
)
from gametree.model.probe import probe
from gametree.model.tree import Tree
from gametree.model.words import listed
from gametree.model.wrappers import innermost

TWO_PLAYERS, WITH_CHANCE = (MAX, MIN), (MAX, MIN, CHANCE)
USE_MAXN = (
    "Each player of this game has a payoff of its own, and this is for MAX against "
    "MIN. Use gt.maxn."
)


def check_player(
    game: Game, state: State, player: object, takes: Sequence[Mover] = TWO_PLAYERS
) -> None:
    """The gate. A search or an analysis `takes` some movers, and nobody else."""
    if id(player) in map(id, takes):  # by identity: True is not player 1
        return
    if game.numbered_players and MAX in takes:
        raise GameTreeError(USE_MAXN)
    if player is CHANCE:
        raise MetChance(
            f"Chance moves at {game.show(state)}, and this is for MAX and MIN alone. "
            "Use gt.expectiminimax, or gt.star1 to prune."
        )
    names = [str(m) if isinstance(m, int) else f"gt.{m}" for m in takes]
    cause = f"player() gave {player!r} at {game.show(state)}."
    cause += f" It must give {listed(names, 'or')}."
    if isinstance(player, int) and MAX in takes:
        cause += " For players 1, 2, …, set numbered_players, and use gt.maxn."
    raise GameTreeError(cause)


def check_movers(game: Game, takes: Sequence[Mover] = TWO_PLAYERS) -> None:
    """A tree goes through the gate whole. Any other game goes a turn at a time."""
    check_game(game)
    if game.numbered_players and MAX in takes:
        raise GameTreeError(USE_MAXN)
    if isinstance(tree := innermost(game), Tree):
        for player, name in tree.movers.items():
            check_player(tree, name, player, takes)


def check_turn(
    game: Game,
    state: State,
    player: object,
    actions: Sized,
    takes: Sequence[Mover] = TWO_PLAYERS,
) -> None:
    check_player(game, state, player, takes)
    if not actions:
        raise GameTreeError(
            f"There are no moves at {game.show(state)}, yet the game is not over. "
            "Make is_terminal() true there, or add a move such as a pass."
        )


def check_value(game: Game, state: State, value: object) -> None:
    if isinstance(value, tuple) and game.numbered_players:
        for payoff in value:
            check_value(game, state, payoff)
    elif not is_number(value):
        raise GameTreeError(
            f"The value at {game.show(state)} is {value!r}, which is not a number. "
            "utility() and evaluate() must return one."
        )


def checked_range(name: str, given: Any) -> tuple[float, float]:
    match given:
        case (least, most) if is_number(least) and is_number(most) and least < most:
            return least, most
    raise GameTreeError(
        f"{name} must be two numbers, the lower first, such as (0, 10), not {given!r}."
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
                "depth=. If it has two players and no chance, you can also use "
                "gt.classify(gt.position_graph(game)), which allows loops."
            )
        first_seen[state] = index
    return GameTreeError(
        f"One play of this game goes on for more than {limit:,} moves, and may never "
        "end. Stop early with depth=."
    )


@contextmanager
def explaining_slips(game: Game) -> Iterator[None]:
    """Look for silent faults in the game first, and for the cause of any crash."""
    probe(innermost(game))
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
    given = vars(rules).get("utility_range", (-inf, inf))
    return checked_range(f"{rules.__name__}.utility_range", given)
