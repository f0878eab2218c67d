"""Iterative deepening: alpha-beta to depth 1, 2, 3, … until the clock stops it."""

import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from gametree.model.checks import is_number
from gametree.model.errors import GameTreeError, check_count, check_option
from gametree.model.game import MAX, Action, Evaluator, Game, Player, State
from gametree.model.watcher import MAX_VISITS, Watcher
from gametree.search.limits import OutOfTime, checked_evaluator, timed, utility_range
from gametree.search.result import Found, Result
from gametree.search.table import TranspositionTable


@dataclass(frozen=True)
class Deepened(Result):
    depth: int  # of the last pass that finished, which gave the value and the move
    passes: dict[int, Result]  # each finished pass by its depth, with its own nodes
    exact: bool  # whether the value is the game's own, and no estimate


class Passes:
    """Alpha-beta to a depth, and what one pass leaves for the next."""

    def __init__(
        self, evaluate: Evaluator, ordering: bool, table: bool, watch: Watcher
    ) -> None:
        self.evaluate, self.watch = evaluate, watch
        self.ordering, self.remembering = ordering, table
        self.found: dict[int, Result] = {}
        self.best_at: dict[State, Action] = {}
        self.often_best: Counter[tuple[Player, Action]] = Counter()

    def run(self, game: Game, depth: int) -> None:
        self.game, self.table, before = game, TranspositionTable(), self.watch.visited
        self.boldest = -inf  # the size of the largest estimate in this pass
        value, move = self.search(game.initial, depth, -inf, inf)
        over = game.is_terminal(game.initial)
        best = None if over else game.result(game.initial, move)
        self.watch.fact("pass", game.initial, depth=depth, best=best)
        self.found[depth] = Result(value, move, self.watch.visited - before)
        # Exact if it used no estimate, or found a win that no estimate explains.
        won = value in utility_range(game) and abs(value) > self.boldest
        self.exact = won or self.boldest == -inf

    def ordered(self, state: State, player: Player) -> list[Action]:
        """The last pass's best move here, then the moves most often best elsewhere."""
        actions = list(self.game.actions(state))
        if self.ordering:
            best = self.best_at.get(state)
            actions.sort(key=lambda a: (a != best, -self.often_best[player, a]))
        return actions

    def search(self, state: State, depth: int, alpha: float, beta: float) -> Found:
        game, watch = self.game, self.watch
        if (over := game.is_terminal(state)) or depth == 0:
            value = game.utility(state, MAX) if over else self.evaluate(state)
            watch.read(state, value)
            if not over:
                self.boldest = max(self.boldest, abs(value))
            return value, None
        player = game.player(state)
        actions = self.ordered(state, player)
        watch.enter(state, player, actions)
        key, window = (state, depth), (alpha, beta)
        if (known := self.table.recall(key, alpha, beta)) is not None:
            return known, None
        best, move = -inf if player is MAX else inf, actions[0]
        for action in actions:
            value, _ = self.search(game.result(state, action), depth - 1, alpha, beta)
            if player is MAX and value > best:
                best, move, alpha = value, action, max(alpha, value)
            if player is not MAX and value < best:
                best, move, beta = value, action, min(beta, value)
            if alpha >= beta:
                break
        if self.remembering:
            self.table.record(key, best, *window)
        # If no move reached the window, which of them is best is not known.
        if self.ordering and (best > window[0] if player is MAX else best < window[1]):
            self.best_at[state] = move
            self.often_best[player, move] += depth * depth
        watch.leave(state, best, move)
        return best, move


def _iterative_deepening(
    game: Game, passes: Passes, seconds: float, max_depth: float
) -> None:
    hurried = timed(game, seconds)
    passes.run(game, 1)  # off the clock
    depth = 1
    with suppress(OutOfTime):  # drops that pass
        while depth < max_depth and not passes.exact:
            depth += 1
            passes.run(hurried, depth)


def iterative_deepening(
    game: Game,
    evaluate: Evaluator | None = None,
    *,
    seconds: float | None = None,
    max_depth: int | None = None,
    ordering: bool = True,
    table: bool = True,
    watch: Watcher | None = None,
) -> Deepened:
    """The result of the deepest pass that finishes in `seconds`, up to `max_depth`.

    With neither, it has one second. `ordering` tries first the moves that did well
    before, and `table` searches a position once in a pass. Neither changes a value.
    """
    evaluate = checked_evaluator(game, evaluate)
    check_option("ordering", ordering, [True, False])
    check_option("table", table, [True, False])
    if max_depth is not None:
        check_count("max_depth", max_depth, 1)
    if seconds is None:
        seconds = inf if max_depth else 1
    elif not is_number(seconds) or not 0 <= seconds < inf:
        raise GameTreeError(f"seconds must be a number, 0 or more, not {seconds!r}.")
    watch = watch or Watcher()
    passes = Passes(evaluate, ordering, table, watch)
    advice = "Give it a smaller max_depth=, or a clock with seconds=."
    with watch.over(game, MAX_VISITS if seconds == inf else sys.maxsize, advice):
        _iterative_deepening(game, passes, float(seconds), max_depth or inf)
    depth, last = len(passes.found), passes.found[len(passes.found)]
    return Deepened(
        last.value, last.move, watch.visited, depth, passes.found, passes.exact
    )
