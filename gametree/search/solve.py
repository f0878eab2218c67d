"""Solving a game: alpha-beta that remembers the positions it has met."""

from collections.abc import Callable
from math import inf

from gametree.model.errors import GameTreeError, check_count, check_option
from gametree.model.game import MAX, MIN, Game, State, check_game
from gametree.model.size import too_many_positions
from gametree.model.unfold import Unfolding
from gametree.model.watcher import MAX_VISITS, Watcher
from gametree.model.wrappers import Wrapper
from gametree.search import connect_four
from gametree.search.limits import too_big_to_solve, utility_range
from gametree.search.result import Found, Result
from gametree.search.table import TranspositionTable

BEFORE_GUESSING = 10_000  # nodes


def _solve(
    game: Game,
    state: State,
    alpha: float,
    beta: float,
    table: TranspositionTable,
    watch: Watcher,
) -> Found:
    """A result ≤ alpha is only an upper bound, and one ≥ beta a lower bound."""
    if game.is_terminal(state):
        value = game.utility(state, MAX)
        watch.read(state, value)
        return value, None
    player = game.player(state)
    actions = list(game.actions(state))
    watch.enter(state, player, actions)
    key, window = table.key(state), (alpha, beta)
    known = table.recall(key, alpha, beta)
    if known is not None:
        watch.fact("recall", state, key=key, bounds=table.bounds[key])
        watch.leave(state, known, None)
        return known, None
    best = -inf if player is MAX else inf
    move = actions[0]
    for action in actions:
        child = game.result(state, action)
        value, _ = _solve(game, child, alpha, beta, table, watch)
        if player is MAX and value > best:
            best, move = value, action
            alpha = max(alpha, best)
        if player is MIN and value < best:
            best, move = value, action
            beta = min(beta, best)
        watch.back_up(state, value, alpha, beta)
        if alpha >= beta:
            watch.cut(state)
            break
    table.record(key, best, *window)
    watch.fact("record", state, key=key, bounds=table.bounds[key])
    watch.leave(state, best, move)
    return best, move


def solve(
    game: Game,
    *,
    symmetry: bool = True,
    fast: bool = True,
    max_nodes: int | None = None,
    watch: Watcher | None = None,
) -> Result:
    """The exact value of a game, and a best move.

    With `symmetry`, states that share a `game.canonical` form are solved once.
    With `fast`, Connect Four goes to a compiled solver if numba is installed. Its
    best move is the one nearest the centre, and any other game's is the first.
    `max_nodes` replaces the usual limits on the size of the search.

    α and β start from the `utility_range` of the game's class, if it has one, so the
    search of a position ends at its first win. In a trace they start from ∓∞.
    """
    check_game(game)
    check_option("symmetry", symmetry, [True, False])
    check_option("fast", fast, [True, False])
    if max_nodes is not None:
        check_count("max_nodes", max_nodes, 1)
    searched = game
    if four := connect_four.behind(game):
        if fast and watch is None and connect_four.compiles(four):
            return connect_four.solve(four, symmetry, max_nodes)
        searched = connect_four.sensibly_played(four)
    # Nothing beats a win. A trace does without that, so its window is the taught one.
    changed = isinstance(connect_four.rules_of(game), Wrapper)
    alpha, beta = (-inf, inf) if changed else utility_range(game)
    table = TranspositionTable(_key(game, symmetry))
    watch = watch or _Limits(may_guess=max_nodes is None)
    with watch.over(game, max_nodes or MAX_VISITS):
        value, move = _solve(searched, game.initial, alpha, beta, table, watch)
    if not alpha <= value <= beta:
        raise GameTreeError(
            f"This game pays {value}, outside its utility_range of {alpha} to {beta}. "
            "Widen the range, or leave it out."
        )
    return Result(value, move, watch.visited)


def _key(game: Game, symmetry: bool) -> Callable[[State], State] | None:
    if isinstance(game, Unfolding):  # being traced: each way to a state is its own node
        real = game.game
        return lambda visit: real.canonical(visit.state) if symmetry else visit.state
    return game.canonical if symmetry else None


class _Limits(Watcher):
    """Stops a search that is out of nodes, or that a sample says will be."""

    def __init__(self, may_guess: bool) -> None:
        self.may_guess = may_guess

    def report(self) -> None:
        four, stop = connect_four.behind(self.game), self.visited > self.max_nodes
        if not stop and self.may_guess and self.visited > BEFORE_GUESSING:
            self.may_guess = False
            if four:
                stop = four.gaps(four.initial) > connect_four.PLAIN_GAPS
            else:
                stop = too_many_positions(self.game)
        if stop:
            raise too_big_to_solve(
                self.visited, connect_four.advice(four) if four else ""
            )
        super().report()
