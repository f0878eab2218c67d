"""Looking through a game for a play that shows it is not totally finite."""

import random
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from gametree.model.checks import (
    WITH_CHANCE,
    check_movers,
    check_turn,
    check_value,
    explaining_slips,
)
from gametree.model.errors import GameTreeError, check_count
from gametree.model.game import CHANCE, MAX, Action, Game, State, check_hashable
from gametree.model.progress import Progress
from gametree.model.walk import Moves, walk
from gametree.model.words import counted

MAX_POSITIONS = 50_000
PlaySoFar = list[tuple[Action, State]]  # the first state has no action before it


@dataclass(frozen=True)
class InfinitelyMany:
    """Moves that can be tested with `in`, but that no search can go through."""

    words: str
    test: Callable[[object], bool]

    def __contains__(self, action: object) -> bool:
        return self.test(action)

    def __iter__(self) -> Iterator[Action]:
        raise GameTreeError(
            f"There are infinitely many moves here ({self.words}), so no search can "
            "try them all. Reason about the game instead, or try it with gt.play."
        )

    def __repr__(self) -> str:
        return self.words


class Witness(NamedTuple):
    """A play from the start. For a loop, its last state has come up before."""

    reason: str
    actions: tuple[Action, ...]
    states: tuple[State, ...]


class Survey:
    """`witnesses` are by condition. `complete` says that every position was seen."""

    def __init__(self, game: Game, max_positions: int = MAX_POSITIONS) -> None:
        check_movers(game, WITH_CHANCE)
        check_count("max_positions", max_positions, 1)
        self.game, self.budget = game, max_positions
        self.witnesses: dict[int, Witness] = {}
        self.positions, self.complete, self.declined = 1, True, False
        self.most_moves, self.declared = 0, _declarations(game)
        self.moves_left = 50 * max(max_positions, 1000)  # a turn's list may never end
        with explaining_slips(game), Progress() as self.progress:
            self._depth_first()
            if not self.complete:
                self._at_random()

    def _depth_first(self) -> None:
        play: PlaySoFar = [(None, self.game.initial)]
        on_path = {self.game.initial}

        def moves(state: State) -> Moves:
            for action in self._actions(play):
                yield from self._try(state, action)

        for state, action, child, is_new in walk(play[0][1], moves, depth_first=True):
            if self.moves_left <= 0 or self.declined:
                return
            while play[-1][1] is not state:
                on_path.remove(play.pop()[1])
            self._extend(play, action, child)
            if child in on_path:
                self._found(4, play, "closes a loop that can go on for ever")
            if not is_new:
                play.pop()
            elif self.positions == self.budget:
                self.complete = False
                return
            else:
                self.positions += 1
                on_path.add(child)

    def _at_random(self) -> None:
        """Going depth first sees one corner of a big game. Random plays see more."""
        rng, play, self.moves_left = random.Random(0), PlaySoFar(), 10 * self.budget
        for _ in range(self.budget):
            if 3 in self.witnesses or self.moves_left <= 0:
                break
            actions = self._actions(play) if play else []
            if actions and (moves := self._try(play[-1][1], rng.choice(actions))):
                self._extend(play, *moves[0])
            else:
                play = [(None, self.game.initial)]

    def _actions(self, play: PlaySoFar) -> list[Action]:
        game, state = self.game, play[-1][1]
        self.progress.say(f"Checking: {self.positions:,} positions")
        if game.is_terminal(state):
            check_value(game, state, value := game.utility(state, MAX))
            if value == 0:
                self._found(3, play, "ends in a tie")
            return []
        offered = game.actions(state)
        if isinstance(offered, InfinitelyMany):
            self.complete = False
            self.declared[5] = False, f"At “{game.show(state)}” a move is {offered}."
            return []
        actions = list(islice(offered, max(1, self.moves_left)))
        check_turn(game, state, game.player(state), actions, WITH_CHANCE)
        if game.player(state) is CHANCE:
            self._found(2, play, "comes to a chance node")
        self.most_moves = max(self.most_moves, len(actions))
        self.moves_left -= len(actions)
        if self.moves_left <= 0:
            self.complete = False
            return []
        return actions

    def _try(self, state: State, action: Action) -> list[tuple[Action, State]]:
        """The move, or none if the game declines to go on, as chess can."""
        try:
            return [(action, self.game.result(state, action))]
        except GameTreeError:
            self.complete, self.declined = False, True
            return []

    def _extend(self, play: PlaySoFar, action: Action, child: State) -> None:
        game, state = self.game, play[-1][1]
        play.append((action, child))
        check_hashable("state", child)
        movers = (game.player(before) for _, before in islice(reversed(play), 1, None))
        mover = next((each for each in movers if each is not CHANCE), None)
        if not game.is_terminal(child) and game.player(child) is mover:
            self._found(1, play, f"gives {mover} two turns running")
        again = game.result(state, action)
        if again != child and deepcopy(child) == child:  # a class may lack __eq__
            self._found(2, play, "ends with a move that gave two different results")

    def _found(self, condition: int, play: PlaySoFar, what: str) -> None:
        if condition in self.witnesses:
            return
        game, (actions, states) = self.game, zip(*play, strict=True)
        moves = list(map(str, map(game.show_action, states, actions[1:])))
        if len(moves) > 12:
            moves[5:-3] = [f"… {counted(len(moves) - 8, 'more move')} …"]
        reason = f"The play {', '.join(moves) or 'of no moves'} {what}"
        last = str(game.show(states[-1]))
        reason += f", at “{last}”." if len(last) <= 30 else "."
        self.witnesses[condition] = Witness(reason, actions[1:], states)


def _declarations(game: Game) -> dict[int, tuple[bool, str]]:
    given = getattr(game, "declared", {})
    if isinstance(given, dict) and all(
        n in range(1, 6)
        and isinstance(said, tuple)
        and [*map(type, said)] == [bool, str]
        for n, said in given.items()
    ):
        return dict(given)
    raise GameTreeError(
        f"{type(game).__name__}.declared must give conditions, from 1 to 5, a truth "
        'and a reason: {1: (False, "Hands are hidden.")}.'
    )
