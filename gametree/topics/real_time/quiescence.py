"""Quiescence: judge a position only once the captures have died down."""

from math import inf

from gametree.model.checks import checked_evaluator
from gametree.model.game import MAX, Evaluator, Game, State
from gametree.model.watcher import Watcher
from gametree.replay.listing import shows

MAX_NOISE = 50_000  # nodes, below one position
NO_QUIET = (
    "Quiescence found no quiet: use the plain evaluator here, or let noisy_actions() "
    "give fewer moves."
)


def _quiescence(
    game: Game,
    state: State,
    alpha: float,
    beta: float,
    evaluate: Evaluator,
    watch: Watcher,
) -> float:
    if game.is_terminal(state):
        return game.utility(state, MAX)
    player = game.player(state)
    watch.check_player(state, player)
    pick = max if player is MAX else min
    if game.must_move(state):  # in check: try every way out
        best = -inf if player is MAX else inf
        actions = game.actions(state)
    else:  # the mover may stand on the estimate
        best = watch.read(state, evaluate(state))
        actions = game.noisy_actions(state)
    for action in actions:
        if player is MAX:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        if alpha >= beta:
            break
        child = game.result(state, action)
        best = pick(best, _quiescence(game, child, alpha, beta, evaluate, watch))
    return best


@shows(_quiescence)
def quiescence(game: Game, evaluate: Evaluator | None = None) -> Evaluator:
    """A better evaluator, which first plays out the game's `noisy_actions`."""
    static = checked_evaluator(game, evaluate)

    def quiet(state: State) -> float:
        watch = Watcher()
        with watch.over(game, MAX_NOISE, NO_QUIET):
            return _quiescence(game, state, -inf, inf, static, watch)

    return quiet
