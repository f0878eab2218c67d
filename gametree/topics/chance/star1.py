"""Star1: alpha-beta for games with chance, given bounds on the leaves."""

from dataclasses import replace
from math import inf

from gametree.model.checks import WITH_CHANCE, check_value, checked_range
from gametree.model.errors import GameTreeError
from gametree.model.game import CHANCE, MAX, Evaluator, Game, Mover, State, Value
from gametree.model.lottery import lottery_at
from gametree.model.tree import Tree
from gametree.model.watcher import MAX_VISITS, Result, Watcher
from gametree.model.words import numeral
from gametree.model.wrappers import Variation, limited
from gametree.replay.listing import shows
from gametree.replay.story import tells
from gametree.search.averaging import as_fraction, as_typed, with_exact_leaves
from gametree.topics.chance.expectiminimax import TOO_WIDE, expectiminimax
from gametree.topics.chance.star1_story import Star1Story


def _star1(
    game: Game,
    state: State,
    alpha: Value,
    beta: Value,
    low: Value,
    high: Value,
    watch: Watcher,
) -> Value:
    """A result ≤ alpha is only an upper bound, and one ≥ beta a lower bound."""
    if game.is_terminal(state):
        return watch.read(state, game.utility(state, MAX))
    player = game.player(state)
    if player is CHANCE:
        return _at_chance(game, state, alpha, beta, low, high, watch)
    best = -inf if player is MAX else inf
    for action in watch.enter(state, player, game.actions(state)):
        value = _star1(game, game.result(state, action), alpha, beta, low, high, watch)
        if player is MAX:
            best, alpha = max(best, value), max(alpha, value)
            watch.back_up(state, action, value, alpha, beta)
        else:
            best, beta = min(best, value), min(beta, value)
            watch.back_up(state, action, value, alpha, beta)
        if alpha >= beta:
            watch.cut(state)
            break
    return watch.leave(state, best)


def _at_chance(
    game: Game,
    state: State,
    alpha: Value,
    beta: Value,
    low: Value,
    high: Value,
    watch: Watcher,
) -> Value:
    actions = watch.enter(state, CHANCE, game.actions(state))
    done: Value = 0  # the weighted sum so far
    rest: Value = 1  # the probability still to come
    for action, p in zip(actions, lottery_at(game, state).probabilities, strict=True):
        rest -= p
        a = (alpha - done - (rest * high if rest else 0)) / p
        b = (beta - done - (rest * low if rest else 0)) / p
        watch.fact("window", state, alpha=max(a, low), beta=min(b, high))
        child = game.result(state, action)
        value = _star1(game, child, max(a, low), min(b, high), low, high, watch)
        watch.back_up(state, action, value, alpha, beta)
        if value <= a or value >= b:  # whatever the rest are
            watch.cut(state)
            return watch.leave(state, alpha if value <= a else beta)
        done += p * value
    return watch.leave(state, done)


@shows(_star1, _at_chance)
def star1(
    game: Game,
    bounds: tuple[float, float] = (-inf, inf),
    *,
    depth: int | None = None,
    evaluate: Evaluator | None = None,
    max_nodes: int = MAX_VISITS,
    watch: Watcher | None = None,
) -> Result:
    """Expectiminimax's value and move, from fewer leaves (Ballard, 1983).

    Every leaf, and every evaluation, must lie within `bounds`.
    """
    least, most = checked_range("bounds", bounds)
    low, high = as_fraction(least), as_fraction(most)
    game, watch = limited(game, depth, evaluate), watch or Watcher()
    with watch.over(game, max_nodes, TOO_WIDE, WITH_CHANCE) as root:
        held = with_exact_leaves(_held_to(game, least, most))
        found = watch.result(_star1(held, root, low, high, low, high, watch))
    return replace(found, value=as_typed(game, found.value))


def _held_to(game: Game, least: float, most: float) -> Game:
    """The game, refusing a value out of bounds. A tree's are all checked at once."""

    def utility(state: State, player: Mover) -> float:
        check_value(game, state, value := game.utility(state, player))
        if not least <= value <= most:
            raise GameTreeError(
                f"{game.show(state)} is worth {numeral(value)}, outside the bounds "
                f"{numeral(least)} to {numeral(most)}. Widen them to hold every leaf."
            )
        return value

    if isinstance(game, Tree):
        values = {utility(leaf, MAX) for leaf in game.leaves}
        if {-inf, inf} <= values:
            expectiminimax(game)  # refuses a mean of the two, which a cut could hide
    return Variation(game, utility=utility)


tells(star1)(Star1Story)
