"""Playing a user's game a few times, to find faults that would crash nothing."""

import random
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from io import StringIO
from itertools import islice
from math import isclose
from weakref import WeakValueDictionary

from gametree.model.errors import GameTreeError, is_number
from gametree.model.game import MAX, MIN, Action, Game, State, is_ours
from gametree.model.words import numeral

PROBE_MOVES = 400  # in all its plays
WATCHED_MOVES = 30  # of those, before and after which the state is looked over
OFFERED_MOVES = 100  # the most that are taken from a state: they may never run out

_sound: WeakValueDictionary[int, Game] = WeakValueDictionary()


def probe(game: Game) -> None:
    """It plays a copy, so that a game which counts its calls counts none of these."""
    if is_ours(type(game)) or id(game) in _sound:
        return
    fault = ""
    # If a crash matters, the search itself will meet it.
    with suppress(Exception), redirect_stdout(StringIO()):
        fault = _fault_in(*deepcopy((game, game.initial)))
    if fault:
        raise GameTreeError(fault)
    _sound[id(game)] = game


def _fault_in(game: Game, start: State) -> str:
    dice, state = random.Random(0), start
    for move in range(PROBE_MOVES):
        if game.is_terminal(state):
            if fault := _unfair_pay(game, state):
                return fault
            state = start
            continue
        actions = _first_actions(game, state)
        action = actions[int(dice.random() * len(actions))]
        before = move < WATCHED_MOVES and (game.show(state), _outward(game, state))
        child = game.result(state, action)
        if before and before != (game.show(state), _outward(game, state)):
            return (
                "result() changed the state that it was given, for the move "
                f"{action!r} at {before[0]}. It must return a new state, and leave the "
                "old one as it was: a search comes back to it."
            )
        state = child
    return ""


def _first_actions(game: Game, state: State) -> list[Action]:
    return list(islice(game.actions(state), OFFERED_MOVES))


def _outward(game: Game, state: State) -> object:
    """What can be seen of a state. Its moves may come in any order."""
    if game.is_terminal(state):
        return None
    return game.player(state), len(_first_actions(game, state))


def _unfair_pay(game: Game, end: State) -> str:
    if game.numbered_players:
        return ""
    one, other = game.utility(end, MAX), game.utility(end, MIN)
    if not (is_number(one) and is_number(other)) or isclose(one, -other, abs_tol=1e-9):
        return ""
    said = (
        f"At {game.show(end)}, utility() pays MAX {numeral(one)} and MIN "
        f"{numeral(other)}"
    )
    if one == other:
        return (
            f"{said}, so it seems to ignore the player. Return what the game pays that "
            "player: MIN gets minus what MAX gets."
        )
    return (
        f"{said}, so the game is not zero-sum. Pay MIN minus what MAX gets; or give "
        "each player a payoff of its own with numbered_players, and use gt.maxn."
    )
