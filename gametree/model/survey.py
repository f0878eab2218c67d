"""Looking through a game for a play that shows it is not totally finite."""

import random
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from gametree.model.checks import check_turn, check_value, explaining_slips
from gametree.model.errors import GameTreeError, check_count
from gametree.model.game import MAX, Action, Game, State, check_game, check_hashable
from gametree.model.progress import Progress
from gametree.model.words import counted

MAX_POSITIONS = 50_000
PlaySoFar = list[tuple[Action, State]]  # the first state has no action before it


@dataclass(frozen=True)
class InfinitelyMany:
    """Moves that can be tested with `in`, but that no search can go through."""

    words: str
    test: Callable[[Any], bool]

    def __contains__(self, action: Any) -> bool:
        return self.test(action)

    def __iter__(self) -> Iterator[Any]:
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
        check_game(game)
        check_count("max_positions", max_positions, 1)
        self.game, self.budget = game, max_positions
        self.witnesses: dict[int, Witness] = {}
        self.seen, self.complete = {game.initial}, True
        self.most_moves, self.declared = 0, _declarations(game)
        self.moves_left = 50 * max(max_positions, 1000)  # a turn's list may never end
        with explaining_slips(game), Progress() as self.progress:
            self._depth_first()
            if not self.complete:
                self._at_random()

    def _depth_first(self) -> None:
        play: PlaySoFar = [(None, self.game.initial)]
        on_path, untried = {self.game.initial}, [iter(self._moves(play))]
        while play and self.moves_left > 0:
            for action in untried[-1]:
                if not self._step(play, action):
                    return
                if (child := play[-1][1]) in on_path:
                    self._found(4, play, "closes a loop that can go on for ever")
                elif child not in self.seen:
                    if len(self.seen) == self.budget:
                        self.complete = False
                        return
                    self.seen.add(child)
                    on_path.add(child)
                    untried.append(iter(self._moves(play)))
                    break
                play.pop()
            else:
                on_path.remove(play.pop()[1])
                untried.pop()

    def _at_random(self) -> None:
        """Going depth first sees one corner of a big game. Random plays see more."""
        rng, play, self.moves_left = random.Random(0), PlaySoFar(), 10 * self.budget
        for _ in range(self.budget):
            if 3 in self.witnesses or self.moves_left <= 0:
                break
            actions = self._moves(play) if play else []
            if not (actions and self._step(play, rng.choice(actions))):
                play = [(None, self.game.initial)]

    def _moves(self, play: PlaySoFar) -> list[Action]:
        game, state = self.game, play[-1][1]
        self.progress.say(f"Checking: {len(self.seen):,} positions")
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
        check_turn(game, state, game.player(state), actions)
        self.most_moves = max(self.most_moves, len(actions))
        self.moves_left -= len(actions)
        if self.moves_left <= 0:
            self.complete = False
            return []
        return actions

    def _step(self, play: PlaySoFar, action: Action) -> bool:
        """Add a move to the play, unless the game declines to go on, as chess can."""
        game, state = self.game, play[-1][1]
        try:
            child, mover = game.result(state, action), game.player(state)
        except GameTreeError:
            self.complete = False
            return False
        play.append((action, child))
        check_hashable("state", child)
        if not game.is_terminal(child) and game.player(child) is mover:
            self._found(1, play, f"gives {mover} two turns running")
        again = game.result(state, action)
        if again != child and deepcopy(child) == child:  # a class may lack __eq__
            self._found(2, play, "ends with a move that gave two different results")
        return True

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
