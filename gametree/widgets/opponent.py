"""The computer's side of `play`: its moves and scores, and what it says of them."""

from collections.abc import Callable
from math import inf
from typing import TypeVar

from gametree.model.checks import utility_range
from gametree.model.errors import GameTreeError, TooBig
from gametree.model.game import Action, Evaluator, Game, Player, State
from gametree.model.tree import Tree
from gametree.model.words import numeral
from gametree.model.wrappers import OutOfTime, starting_at, timed
from gametree.search.moves import choose, forcing, move_values
from gametree.search.solve import plan_for

Answer = TypeVar("Answer")
SECONDS = 15  # for one decision


class Opponent:
    def __init__(self, game: Game, depth: int | None, evaluate: Evaluator | None):
        self.game, self.depth, self.evaluate = game, depth, evaluate
        most = utility_range(game)[1]
        self.win = 1 if most == inf else most
        # The leaves of a typed tree, or of one cut off at a depth, are only numbers.
        self.only_numbers = isinstance(game, Tree) and not all(
            (at := game[leaf].position) and at.over for leaf in game.leaves
        )

    def scores(self, state: State) -> dict[Action, float]:
        """The value of each move, from MAX's point of view."""
        return self._think(move_values, state)

    def choose(self, state: State) -> tuple[Action, float]:
        return self._think(choose, state)

    def hint(self, state: State, you: Player) -> tuple[Action, str]:
        action, value = self.choose(state)
        gain = you.sign * value
        if self.depth is None:
            outlook = f"it guarantees you {numeral(gain)}"
        else:
            outlook = f"a search to depth {self.depth} scores it {signed(gain)} for you"
        if self.only_numbers:
            return action, outlook
        if self.depth is None and gain == 0:
            outlook = "best play from here is a draw"
        elif abs(gain) == self.win and (
            self.depth is None or forcing(self.game, value)(state, self.depth)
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

    def _think(self, search: Callable[..., Answer], state: State) -> Answer:
        rest = timed(starting_at(self.game, state), SECONDS)
        limit = plan_for(rest).nodes_for_a_move() if self.depth is None else None
        try:
            return search(rest, self.depth, self.evaluate, max_nodes=limit)
        except (OutOfTime, TooBig):
            raise GameTreeError(
                "This game is too big to solve while you wait. Let the computer look "
                "a few plies ahead: gt.play(game, depth=4, evaluate=f), where f "
                "estimates a state, as open_lines does in Connect Four."
                if self.depth is None
                else f"Depth {self.depth} is too slow here. Move the slider left."
            ) from None


def signed(score: float) -> str:
    """Two places, unless that would pass a score off as a draw or a win."""
    short = round(score, 2)
    shown = float(f"{float(score):.3g}") if short in (0, 1, -1) else short
    return f"+{numeral(shown)}" if 0 < score < inf else numeral(shown)
