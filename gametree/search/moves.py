"""The worth of each move, for ties and for playing."""

from collections.abc import Callable

from gametree.model.checks import check_movers, explaining_slips
from gametree.model.errors import GameTreeError, check_count
from gametree.model.game import (
    CHANCE,
    MAX,
    MIN,
    Action,
    Evaluator,
    Game,
    State,
    check_hashable,
)
from gametree.model.walk import legal_moves
from gametree.model.watcher import MAX_VISITS
from gametree.model.wrappers import starting_at
from gametree.search.alphabeta import alphabeta
from gametree.search.solve import solve

TIE_PLIES, TIE_BUDGET = 200, 30_000  # how hard to look for the quicker of two wins


def move_values(
    game: Game,
    depth: int | None = None,
    evaluate: Evaluator | None = None,
    *,
    max_nodes: int | None = None,
) -> dict[Action, float]:
    """The value of each first move, from MAX's point of view.

    Each move gets a search of its own, since one shared search gives only bounds.
    `max_nodes` limits each of them.
    """
    check_movers(game)
    root = game.initial
    if game.is_terminal(root):
        return {}
    if depth is not None:
        check_count("depth", depth, 1)

    def value(action: Action, child: State) -> float:
        check_hashable("action", action)
        rest = starting_at(game, child)
        if depth is None:
            return solve(rest, max_nodes=max_nodes).value
        limit = MAX_VISITS if max_nodes is None else max_nodes
        return alphabeta(rest, depth - 1, evaluate, max_nodes=limit).value

    with explaining_slips(game):
        return {move[0]: value(*move) for move in legal_moves(game, root)}


def best_moves(
    game: Game, depth: int | None = None, evaluate: Evaluator | None = None
) -> list[Action]:
    """Every first move that ties for best, in the game's order."""
    return best_of(game, move_values(game, depth, evaluate))


def best_of(game: Game, values: dict[Action, float]) -> list[Action]:
    if not values:
        return []
    sign = game.player(game.initial).sign
    top = max(sign * value for value in values.values())
    return [action for action, value in values.items() if sign * value == top]


def choose(
    game: Game,
    depth: int | None = None,
    evaluate: Evaluator | None = None,
    max_nodes: int | None = None,
) -> tuple[Action, float]:
    """A best move and its value. Of equals, take the quickest win or slowest loss."""
    values = move_values(game, depth, evaluate, max_nodes=max_nodes)
    tied = best_of(game, values)
    if not tied:
        raise GameTreeError("The game is over, so there is no move to choose.")
    value, root = values[tied[0]], game.initial
    winning, forces = game.player(root).sign * value > 0, forcing(game, value)
    for plies in range(min(depth or TIE_PLIES, TIE_PLIES)):
        if value == 0 or len(tied) == 1:
            break
        soon = [action for action in tied if forces(game.result(root, action), plies)]
        if soon and (winning or soon == tied):
            return soon[0], value
        tied = [action for action in tied if action not in soon]
    return tied[0], value


def forcing(game: Game, value: float) -> Callable[[State, int], bool]:
    """A test of whether the side that `value` favours can get it within some plies.

    Only finished games count. Past its budget the test says no, so a yes is a proof.
    """
    winner, known = MAX if value > 0 else MIN, dict[tuple[State, int], bool]()

    def forces(state: State, plies: int) -> bool:
        if game.is_terminal(state):
            return winner.sign * game.utility(state, MAX) >= abs(value)
        if plies == 0 or len(known) > TIE_BUDGET or game.player(state) is CHANCE:
            return False
        if (state, plies) not in known:
            needs = any if game.player(state) is winner else all
            children = (child for _, child in legal_moves(game, state))
            known[state, plies] = needs(forces(child, plies - 1) for child in children)
        return known[state, plies]

    return forces
