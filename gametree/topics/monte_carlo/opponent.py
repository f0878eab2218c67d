"""Monte Carlo tree search as the computer's side of `play`."""

from gametree.model.errors import GameTreeError, check_count
from gametree.model.game import Action, Game, Player, State
from gametree.model.wrappers import OutOfTime, starting_at, timed
from gametree.topics.monte_carlo.mcts import Sampled, mcts
from gametree.widgets.opponent import SECONDS, Opponent, signed

ITERATIONS = (10, 30, 100, 300, 1000, 3000, 10_000, 30_000)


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

    def _sample(self, state: State) -> Sampled:
        rest = timed(starting_at(self.game, state), SECONDS)
        try:
            return mcts(rest, self.effort, seed=self.seed)
        except OutOfTime:
            raise GameTreeError(
                f"{self.effort:,} iterations are too slow here. Move the slider left."
            ) from None
