"""Iterative deepening: alpha-beta to depth 1, 2, 3, … until the clock stops it."""

import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from gametree.model.checks import checked_evaluator, utility_range
from gametree.model.errors import GameTreeError, check_count, check_option, is_number
from gametree.model.game import MAX, Action, Evaluator, Game, Player, State
from gametree.model.watcher import MAX_VISITS, Result, Watcher
from gametree.model.words import counted, numeral
from gametree.model.wrappers import OutOfTime, timed
from gametree.replay.listing import shows
from gametree.replay.recording import Event
from gametree.replay.story import Story, prediction, tells
from gametree.search.transposition_table import TranspositionTable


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

    def search(
        self, state: State, depth: int, alpha: float, beta: float
    ) -> tuple[float, Action]:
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
        watch.choose(state, move)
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


@shows(_iterative_deepening)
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


@tells(iterative_deepening)
class DeepeningStory(Story):
    """A step for each pass. In a tree no position comes twice, so no table helps."""

    opening = "Alpha-beta will search to depth 1, then start again one ply deeper."
    shows_unmet_nodes = False

    def title(self) -> str:
        ordering = "with" if self.run.options.get("ordering", True) else "without"
        return f"Iterative deepening ({ordering} move ordering)"

    def begin(self) -> None:
        self.root = self.tree.initial
        self.met: dict[str, float | None] = {}  # in this pass, with the values read
        for name in self.tree:
            self.set(name, tone="hidden")
        self.set(self.root, tone="plain", text="")
        super().begin()

    def on_enter(self, event: Event) -> None:
        self.met[event.node] = None

    def on_read(self, event: Event) -> None:
        self.met[event.node] = event.facts["value"]

    def on_pass(self, event: Event) -> None:
        depth, result = event.facts["depth"], self.run.result
        found, children = result.passes[depth], self.tree[self.root].children
        for name in self.tree:
            parent = self.tree[name].parent
            if name in self.met:
                value = self.met[name]
                text = "" if value is None else numeral(value)
                self.set(name, text=text, tone="done", edge="plain")
            elif parent in self.met and self.met[parent] is None:
                self.set(name, text="", tone="pruned", edge="pruned")
            else:
                self.set(name, tone="hidden")
        self.set(self.root, text=numeral(found.value))
        said = f"The pass to depth {depth} enters {counted(found.visited, 'node')}"
        said += f", and finds the value {numeral(found.value)}"
        ask = None
        if children:
            best = event.facts["best"]
            self.set(best, tone="chosen", edge="chosen")
            first = next(name for name in self.met if name in children)
            said += f" by way of {best}. It tries {first} first"
            prompt = (
                f"Which child of the root does the pass to depth {depth} try first?"
            )
            ask = (
                prediction(self.tree.initial, prompt, children, first)
                if depth > 1
                else None
            )
        last = depth == result.depth
        if last:
            said += ". That is exact" if result.exact else ". It is the last to finish"
        self.status, self.met = f"Depth {depth}", {}
        kind = "finish" if last else "read"
        self.step(kind, None, said + ".", ask)
