"""Counting a game: its positions, its plays and the nodes of its tree."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from graphlib import CycleError, TopologicalSorter

from gametree.model.checks import check_turn, endless, explaining_slips
from gametree.model.errors import TooBig, check_count, check_option
from gametree.model.game import Game, State, check_game
from gametree.model.progress import Progress
from gametree.model.size import too_many_positions
from gametree.model.words import counted

MAX_COUNTED = 1_000_000
COUNTED_BEFORE_GUESSING = 200  # positions expanded


@dataclass(frozen=True, repr=False)
class Census:
    positions: int  # distinct states
    plays: int  # ways for the game to go: the leaves of its tree
    nodes: int  # of its tree, which holds a position once for each way to reach it
    by_ply: tuple[int, ...]  # the positions first reached after 0, 1, 2… moves

    def __repr__(self) -> str:
        counts = {"position": self.positions, "play": self.plays, "node": self.nodes}
        return ", ".join(
            counted(n, name) if n < 10**18 else f"about {Decimal(n):.2e} {name}s"
            for name, n in counts.items()
        )


def census(
    game: Game,
    depth: int | None = None,
    *,
    symmetry: bool = False,
    max_positions: int | None = None,
) -> Census:
    """How big a game is, or its first `depth` plies. It visits each position once.

    With `symmetry`, positions that share a `game.canonical` form count as one.
    Plays and nodes are always those of the whole tree.
    """
    check_game(game)
    check_option("symmetry", symmetry, [True, False])
    if depth is not None:
        check_count("depth", depth, 0)
    if max_positions is not None:
        check_count("max_positions", max_positions, 1)
    key = game.canonical if symmetry else lambda state: state
    with explaining_slips(game), Progress() as progress:
        states, plies, children = _explore(game, depth, key, max_positions, progress)
    plays, nodes = [1] * len(states), [1] * len(states)
    for number in _children_first(game, states, children):
        if below := children[number]:
            plays[number] = sum([plays[child] for child in below])
            nodes[number] += sum([nodes[child] for child in below])
    earliest = dict(zip(reversed(states), reversed(plies), strict=True))
    by_ply = Counter(sorted(earliest.values()))
    return Census(len(earliest), plays[0], nodes[0], tuple(by_ply.values()))


def _explore(
    game: Game,
    depth: int | None,
    key: Callable[[State], State],
    max_positions: int | None,
    progress: Progress,
) -> tuple[list[State], list[int], list[list[int]]]:
    """Number the states, nearest first. Gives each one's state, ply and children."""
    states, plies, children = [key(game.initial)], [0], list[list[int]]()
    numbers = {states[0]: 0}
    for number, state in enumerate(states):  # which grows as we go
        ply = plies[number]
        if depth is not None and (number == 0 or ply > plies[number - 1]):
            numbers = {}  # under a limit, what follows a state depends on its ply
        children.append([])
        if ply != depth and not game.is_terminal(state):
            actions = list(game.actions(state))
            check_turn(game, state, game.player(state), actions)
            for action in actions:
                child = key(game.result(state, action))
                if child not in numbers:
                    numbers[child] = len(states)
                    states.append(child)
                    plies.append(ply + 1)
                children[number].append(numbers[child])
        if number % 1024 == 0:
            progress.say(f"Counting: {len(states):,} positions")
        full = len(states) > (max_positions or MAX_COUNTED)
        guess = (
            number == COUNTED_BEFORE_GUESSING and not max_positions and depth is None
        )
        if full or (guess and too_many_positions(game)):
            raise TooBig(
                f"This game is too big to count: the census stopped at {len(states):,} "
                "positions. Count its first few plies with a small depth=, or allow "
                "more with max_positions=."
            )
    return states, plies, children


def _children_first(
    game: Game, states: list[State], children: list[list[int]]
) -> list[int]:
    order = list(reversed(range(len(states))))
    if all(child > number for number in order for child in children[number]):
        return order  # the usual case, and much the quicker
    try:
        return list(TopologicalSorter(dict(enumerate(children))).static_order())
    except CycleError as error:
        loop = [states[number] for number in reversed(error.args[1])]
        raise endless(game, loop, len(loop)) from None
