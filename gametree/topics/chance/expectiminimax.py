"""Expectiminimax: minimax, with a weighted mean wherever chance moves."""

from dataclasses import replace

from gametree.model.checks import WITH_CHANCE
from gametree.model.game import CHANCE, MAX, Evaluator, Game, State, Value
from gametree.model.lottery import weighted_mean
from gametree.model.watcher import MAX_VISITS, Result, Watcher
from gametree.model.wrappers import limited
from gametree.replay.listing import shows
from gametree.replay.story import tells
from gametree.search.averaging import AveragingStory, as_typed, with_exact_leaves

TOO_WIDE = "Look a few moves ahead with depth= and evaluate=, or raise max_nodes=."


def _expectiminimax(game: Game, state: State, watch: Watcher) -> Value:
    if game.is_terminal(state):
        return watch.read(state, game.utility(state, MAX))
    player = game.player(state)
    values = []
    for action in watch.enter(state, player, game.actions(state)):
        values.append(_expectiminimax(game, game.result(state, action), watch))
    watch.back_up_all(state, values)
    if player is CHANCE:  # each value times game.probability(state, action), summed
        return watch.leave(state, weighted_mean(game, state, values))
    return watch.leave(state, max(values) if player is MAX else min(values))


@shows(_expectiminimax)
def expectiminimax(
    game: Game,
    depth: int | None = None,
    evaluate: Evaluator | None = None,
    *,
    max_nodes: int = MAX_VISITS,
    watch: Watcher | None = None,
) -> Result:
    """What a game of MAX, MIN and chance is worth on average, and its first best move.

    With `depth`, stop after that many plies, chance's included, and trust
    `evaluate(state)`.
    """
    game, watch = limited(game, depth, evaluate), watch or Watcher()
    with watch.over(game, max_nodes, TOO_WIDE, WITH_CHANCE) as root:
        found = watch.result(_expectiminimax(with_exact_leaves(game), root, watch))
    return replace(found, value=as_typed(game, found.value))


@tells(expectiminimax)
class ExpectiminimaxStory(AveragingStory):
    opening = (
        "Values will be backed up from the leaves. A player takes the child that suits "
        "it best, and a chance node takes the mean, weighted by the probabilities."
    )

    def title(self) -> str:
        return "Expectiminimax"
