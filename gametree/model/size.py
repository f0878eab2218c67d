"""Guessing early, from random plays, that a game is too big to go through."""

import random
from collections.abc import Iterator
from itertools import islice

from gametree.model.drafts import MAX_LEVELS, MAX_NODES
from gametree.model.game import Game, State
from gametree.model.watcher import MAX_VISITS

SAMPLED_POSITIONS = 4_000  # positions
VAST = MAX_VISITS**2  # plays: at its best, alpha-beta reads the square root of them


def random_play(game: Game, rng: random.Random) -> Iterator[tuple[State, int]]:
    """Each unfinished state of one play, and a guess at the width of the next ply.

    The product of the numbers of moves so far is an unbiased one (Knuth, 1975).
    """
    state, width = game.initial, 1
    for _ in range(MAX_LEVELS):
        if game.is_terminal(state) or not (actions := list(game.actions(state))):
            return
        width *= len(actions)
        yield state, width
        state = game.result(state, rng.choice(actions))


def too_many_nodes(game: Game) -> bool:
    """Whether most plays suggest a tree a hundred times too big to write out."""
    rng = random.Random(0)
    votes = [
        any(width > 100 * MAX_NODES for _, width in random_play(game, rng))
        for _ in range(9)
    ]
    return sum(votes) >= 5


def too_many_positions(game: Game) -> bool:
    """Whether a game seems to have too many plays, and millions of positions.

    A vast tree may still have few positions, so sample those that lie where it is
    vast: among a million or two, some of 4,000 would be the same.
    """
    rng, seen, short = random.Random(0), set[State](), 0
    while short < 20 + len(seen):
        before = len(seen)
        far = (state for state, width in random_play(game, rng) if width > VAST)
        for state in islice(far, 40):  # endings are alike: stay in mid-game
            if state in seen:
                return False
            seen.add(state)
            if len(seen) == SAMPLED_POSITIONS:
                return True
        short += len(seen) == before
    return False
