"""The watcher, which a search tells what it is doing."""

import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from typing import TypeVar

from gametree.model.checks import (
    TWO_PLAYERS,
    check_movers,
    check_player,
    check_turn,
    check_value,
    endless,
    explaining_slips,
)
from gametree.model.errors import TooBig, check_count
from gametree.model.game import CHANCE, MIN, Action, Game, Mover, State, Value
from gametree.model.progress import Progress

MAX_VISITS = 5_000_000
MAX_CALLS = 12_000  # deep enough for a play of 10,000 moves, and safe for the C stack
BETWEEN_REPORTS = 4096
ADVICE = (
    "Look a few moves ahead with depth= and evaluate=, use gt.solve, which remembers "
    "positions, or raise max_nodes=."
)


Passed = TypeVar("Passed")
HandedUp = list[tuple[Action, Value]]  # each move tried, and what its child returned


@dataclass(frozen=True)
class Result:
    value: float  # from MAX's point of view
    move: Action  # the first best move; None if the game is over, or chance moves
    visited: int  # nodes entered, the root included


@dataclass(frozen=True)
class Bound(Result):
    """All that is known of a value outside the window.

    `move` gets the mover this much, and may not be the best. It is None if the mover
    can get this much at most.
    """

    sign: str  # the true value is "≤" or "≥" this one


class Watcher:
    """Records nothing. It counts nodes, and stops a search that has gone wrong.

    `enter`, `read` and `leave` hand back their last argument, so they can be wrapped
    round an expression of the search. A listing shows just that expression.
    """

    records = False

    @contextmanager
    def over(
        self,
        game: Game,
        max_nodes: int = MAX_VISITS,
        advice: str = ADVICE,
        takes: Sequence[Mover] = TWO_PLAYERS,
    ) -> Iterator[State]:
        """Every search runs in this block, from the state that it gives.

        `advice` is the way out to offer if the search passes `max_nodes`. A game
        is refused if it has a mover that the search does not take.
        """
        check_movers(game, takes)
        check_count("max_nodes", max_nodes, 1)
        self.game, self.root, self.takes = game, game.initial, takes
        self.first, self.second, self.last = takes[0], takes[1], takes[-1]
        self.max_nodes, self.advice = max_nodes, advice
        self.visited, self.next_report = 0, min(BETWEEN_REPORTS, max_nodes)
        self.handed_to_root: HandedUp = []
        with explaining_slips(game), _recursing(game), Progress() as self.progress:
            yield self.root

    def enter(
        self, state: State, player: Mover, actions: Iterable[Action]
    ) -> Sequence[Action]:
        """The search has come to a state where the game goes on."""
        actions = tuple(actions)
        # The usual movers skip the call to the gate, for speed.
        usual = player is self.first or player is self.second or player is self.last
        if not (usual and actions):
            check_turn(self.game, state, player, actions, self.takes)
        self.visited += 1
        if self.visited > self.next_report:
            self.report()
        return actions

    def check_player(self, state: State, player: Mover) -> None:
        """For a search that may stop at a state without entering it."""
        check_player(self.game, state, player, self.takes)

    def read(self, state: State, value: Passed) -> Passed:
        """The search has read the value of a leaf."""
        if type(value) is not int and (type(value) is not float or value != value):
            check_value(self.game, state, value)
        self.visited += 1
        if self.visited > self.next_report:
            self.report()
        return value

    def back_up(
        self,
        state: State,
        action: Action,
        value: Value,
        alpha: float = -inf,
        beta: float = inf,
    ) -> None:
        """A move has handed `value` to this state, whose window is now α, β."""
        if state is self.root:  # a search that comes back to its root never ends
            self.handed_to_root.append((action, value))

    def back_up_all(self, state: State, values: Sequence[Value]) -> None:
        """As `back_up` for each move here. One call is quicker than many."""
        if self.records or state is self.root:
            for action, value in zip(self.game.actions(state), values, strict=True):
                self.back_up(state, action, value)

    def cut(self, state: State) -> None:
        """The search looks at no more children of this state."""

    def leave(self, state: State, value: Passed) -> Passed:
        """The search returns from this state."""
        return value

    def choose(self, state: State, action: Action) -> None:
        """The best move here, from a search that tells of no `back_up`."""

    def fact(self, kind: str, state: State, **facts: object) -> None:
        """Anything else that one algorithm has to tell."""

    def result(self, value: Value) -> Result:
        move = first_best(self.game, self.root, self.handed_to_root)
        return Result(value, move, self.visited)

    def report(self) -> None:
        if self.visited > self.max_nodes:
            raise TooBig(
                f"The search stopped after {self.max_nodes:,} nodes: this game is too "
                f"big for it. {self.advice}"
            )
        self.next_report = min(self.visited + BETWEEN_REPORTS, self.max_nodes)
        self.progress.say(f"Searching: {self.visited:,} nodes")


def first_best(game: Game, state: State, handed_up: HandedUp) -> Action:
    """The first best move. A later one that ties may have returned only a bound."""
    if not handed_up or (player := game.player(state)) is CHANCE:
        return None
    if game.numbered_players:
        return max(handed_up, key=lambda move: move[1][int(player) - 1])[0]
    pick = min if player is MIN else max
    return pick(handed_up, key=lambda move: move[1])[0]


@contextmanager
def recursion_limit(calls: int) -> Iterator[None]:
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, calls))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)


@contextmanager
def _recursing(game: Game) -> Iterator[None]:
    """Lets a search go deep, and blames the game's play if it goes too deep."""
    try:
        with recursion_limit(MAX_CALLS):
            yield
    except RecursionError as error:
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        # The function that recursed fills the middle of the stack.
        code = frames[len(frames) // 2].f_code
        if "state" not in code.co_varnames or code.co_varnames[0] == "self":
            raise  # the game's own method calls itself
        states = [f.f_locals.get("state") for f in frames if f.f_code is code]
        raise endless(game, states, 10_000) from None
