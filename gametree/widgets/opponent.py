"""The computer's side of `play`: its moves and scores, and what it says of them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, TypeVar

import gametree as gt
from gametree.model.checks import utility_range
from gametree.model.errors import GameTreeError, MetChance, TooBig, check_count
from gametree.model.game import Action, Evaluator, Game, Player, State
from gametree.model.tree import Tree
from gametree.model.walk import legal_moves
from gametree.model.words import numeral, reckoned
from gametree.model.wrappers import OutOfTime, limited, starting_at, timed
from gametree.search.moves import choose, forcing, move_values
from gametree.search.solve import plan_for

Answer = TypeVar("Answer")
DEEPEST = 6  # on the slider, unless it starts deeper
if TYPE_CHECKING:
    from gametree.topics.monte_carlo.mcts import Sampled

ITERATIONS = (10, 30, 100, 300, 1000, 3000, 10_000, 30_000)
SECONDS = 15  # for one decision


class Opponent:
    """Its `effort` is a depth, or None for perfect play. A slider offers `efforts`."""

    dial = "Depth"

    def __init__(self, game: Game, depth: int | None, evaluate: Evaluator | None):
        if depth is not None:
            check_count("depth", depth, 1)
        limited(game, depth, evaluate)  # refuses a bad game or evaluator
        self.game, self.effort, self.evaluate = game, depth, evaluate
        self.efforts: Sequence[int] = range(1, max(DEEPEST, depth or 0) + 1)
        self.has_chance = False  # as far as any search has seen
        most = utility_range(game)[1]
        self.win = 1 if most == inf else most
        # The leaves of a typed tree, or of one cut off at a depth, are only numbers.
        self.only_numbers = isinstance(game, Tree) and not all(
            (at := game[leaf].position) and at.over for leaf in game.leaves
        )

    @property
    def basis(self) -> str:
        """What its scores rest on."""
        return f"at depth {self.effort}"

    def scores(self, state: State) -> dict[Action, float]:
        """The value of each move, from MAX's point of view."""
        return self._think(move_values, _mean_values, state)

    def choose(self, state: State) -> tuple[Action, float]:
        return self._think(choose, _choose_by_mean, state)

    def hint(self, state: State, you: Player) -> tuple[Action, str]:
        action, value = self.choose(state)
        gain = you.sign * value
        if self.effort is None and self.has_chance:
            outlook = f"with best play it gets you {reckoned(gain)} on average"
        elif self.effort is None:
            outlook = f"it guarantees you {numeral(gain)}"
        else:
            outlook = (
                f"a search to depth {self.effort} scores it {signed(gain)} for you"
            )
        if self.only_numbers or self.has_chance:
            return action, outlook
        if self.effort is None and gain == 0:
            outlook = "best play from here is a draw"
        elif abs(gain) == self.win and (
            self.effort is None or forcing(self.game, value)(state, self.effort)
        ):
            outlook = "every move loses against best play"
            if gain > 0:
                outlook = "you can force a win"
        return action, outlook

    def ending(self, state: State, you: Player) -> tuple[str, str]:
        """The verdict on a finished game, and its mood."""
        gain = self.game.utility(state, you)
        lead = gain - self.game.utility(state, you.opponent)
        if self.only_numbers or abs(gain) not in (0, self.win):
            return f"Game over: you get {numeral(gain)}.", ""
        if lead == 0:
            return "A draw.", ""
        return ("You win.", "good") if lead > 0 else ("You lose.", "bad")

    def _think(
        self,
        search: Callable[..., Answer],
        with_chance: Callable[..., Answer],
        state: State,
    ) -> Answer:
        rest = timed(starting_at(self.game, state), SECONDS)
        limit = plan_for(rest).nodes_for_a_move() if self.effort is None else None
        try:
            if not self.has_chance:
                with suppress(MetChance):
                    return search(rest, self.effort, self.evaluate, max_nodes=limit)
            self.has_chance = True
            return with_chance(rest, self.effort, self.evaluate)
        except (OutOfTime, TooBig):
            raise GameTreeError(
                "This game is too big to solve while you wait. Let the computer look "
                "a few plies ahead: gt.play(game, depth=4, evaluate=f), where f "
                "estimates a state, as open_lines does in Connect Four."
                if self.effort is None
                else f"Depth {self.effort} is too slow here. Move the slider left."
            ) from None


def _mean_values(
    game: Game, depth: int | None, evaluate: Evaluator | None
) -> dict[Action, float]:
    search, below = gt.expectiminimax, depth and depth - 1
    return {
        action: search(starting_at(game, child), below, evaluate).value
        for action, child in legal_moves(game, game.initial)
    }


def _choose_by_mean(
    game: Game, depth: int | None, evaluate: Evaluator | None
) -> tuple[Action, float]:
    found = gt.expectiminimax(game, depth, evaluate)
    return found.move, found.value


def signed(score: float) -> str:
    """Two places, unless that would pass a score off as a draw or a win."""
    short = round(float(score), 2)
    shown = float(f"{float(score):.3g}") if short in (0, 1, -1) else short
    return f"+{numeral(shown)}" if 0 < score < inf else numeral(shown)


class MonteCarloOpponent(Opponent):
    dial = "Iterations"
    effort: int

    def __init__(self, game: Game, iterations: int, seed: int | str) -> None:
        check_count("iterations", iterations, 1)
        super().__init__(game, None, None)
        self.effort, self.seed = iterations, seed
        self.efforts = sorted({*ITERATIONS, iterations})

    @property
    def basis(self) -> str:
        return f"the mean of its roll-outs, from {self.effort:,} in all"

    def scores(self, state: State) -> dict[Action, float]:
        return self._sample(state).values

    def choose(self, state: State) -> tuple[Action, float]:
        found = self._sample(state)
        return found.move, found.value

    def hint(self, state: State, you: Player) -> tuple[Action, str]:
        found = self._sample(state)
        visits, mean = found.visits[found.move], signed(you.sign * found.value)
        return found.move, (
            f"it had {visits:,} of {self.effort:,} roll-outs, which averaged {mean} "
            "for you"
        )

    def _sample(self, state: State) -> "Sampled":
        rest = timed(starting_at(self.game, state), SECONDS)
        try:
            return gt.mcts(rest, self.effort, seed=self.seed)
        except OutOfTime:
            raise GameTreeError(
                f"{self.effort:,} iterations are too slow here. Move the slider left."
            ) from None
