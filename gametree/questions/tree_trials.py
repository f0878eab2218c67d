"""Trying a learner's `f(game, state)` on many trees, and shrinking one that fails."""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from gametree.model.errors import is_number
from gametree.model.game import MAX, MIN, Game, Player
from gametree.model.tree import Draft, Tree
from gametree.model.words import listed
from gametree.questions.coding import (
    Function,
    brief,
    code_exercise,
    compare,
    copies,
    printout,
)
from gametree.questions.guard import Attempt, guarded
from gametree.questions.marking import Mark, scene_of
from gametree.questions.written import Written
from gametree.replay.steps import Looks
from gametree.replay.trace import Trace, trace

TREES = 300
STEPS = 200_000  # for one tree; no model solution takes a twentieth of them


class ModelRun(Trace):
    title = "Model solution"


class Trial(NamedTuple):
    fault: str
    grave: bool  # the result is wrong, and not just the leaves read
    extra: Sequence[Any]
    theirs: Trace


def on_trees(
    prompt: str,
    model: Function,
    *,
    reads: bool = False,
    search: Function | None = None,
    values: Sequence[float] = range(-9, 10),
    alternate: bool = False,
    extras: Callable[[Tree], Iterable[Sequence[Any]]] = lambda tree: [()],
    explain: Callable[..., tuple[str, Looks]] | None = None,
    trees: int = TREES,
    **rest: Any,
) -> Written:
    """The function must return what `model` does and, if `reads`, read the same leaves.

    Its run is shown beside `search`, or else the model. `extras` gives the further
    arguments to try on a tree; `explain(tree, *extra)` gives words and looks for them.
    """

    def try_on(function: Function, tree: Tree) -> Trial | None:
        for extra in extras(tree):
            attempt, theirs = _spied(function, tree, extra)
            fault = compare(attempt, model(tree, tree.initial, *extra))
            misread = ""
            if reads and not attempt.fault:
                misread = _misread(theirs, trace(model, tree))
            if fault or misread:
                said = fault or f"returns {brief(attempt.result)}, which is right."
                said += misread + printout(attempt)
                return Trial(said, bool(fault), extra, theirs)
        return None

    def failures(function: Function, among: Iterable[Tree]) -> Iterator[Trial]:
        return filter(None, (try_on(function, tree) for tree in among))

    def test(function: Function) -> Mark:
        found = failures(function, _trees(trees, values, alternate))
        trial = next(found, None)
        if trial is None:
            also = ", and reads the right leaves" * reads
            said = f"On all {trees} trees it returns the right result{also}."
            return Mark("right", 1, f"{said} {rest['why']}")
        if not trial.grave:  # a wrong result says more than a wrong leaf
            trial = next((other for other in islice(found, 40) if other.grave), trial)
        while True:
            found = failures(function, _smaller(trial.theirs.tree, values))
            simpler = next((each for each in found if each.grave >= trial.grave), None)
            if simpler is None:
                return report(trial.theirs.tree, trial)
            trial = simpler

    def report(tree: Tree, trial: Trial) -> Mark:
        extra = trial.extra
        given = "".join(f", given {brief(item)}" for item in extra)
        said = f"On {_described(tree)}{given}, it {trial.fault}"
        if explain:
            reason, looks = explain(tree, *extra)
            figure = scene_of(tree, looks)
            return Mark("wrong", 0, f"{said}\n{reason}", figure=figure)
        right = trace(search, tree) if search else _spied(model, tree, extra)[1]
        if not right.read:  # so there is nothing to step through
            return Mark("wrong", 0, said, figure=scene_of(tree))
        if not search:
            right = ModelRun(**{f: getattr(right, f) for f in right.__match_args__})
        return Mark("wrong", 0, said, run=[trial.theirs, right], step=-1)

    return code_exercise(prompt, model, test, **rest)


def _spied(
    function: Function, tree: Tree, extra: Sequence[Any]
) -> tuple[Attempt, Trace]:
    attempts = []

    def run(game: Game, state: str) -> object:
        attempts.append(guarded(function, [game, state, *copies(extra)], STEPS))
        result = attempts[0].result
        return result if is_number(result) or isinstance(result, Player) else None

    recorded = trace(run, tree)
    return attempts[0], recorded


def _misread(theirs: Trace, right: Trace) -> str:
    needless = [leaf for leaf in right.pruned if leaf in theirs.read]
    missed = [leaf for leaf in theirs.pruned if leaf in right.read]
    said = f" It reads {listed(needless)}, which it should skip." * bool(needless)
    return said + f" It skips {listed(missed)}, which it should read." * bool(missed)


def _trees(count: int, values: Sequence[float], alternate: bool) -> Iterator[Tree]:
    """Ragged trees with ties, the same every time, from one leaf to five plies."""
    rng = random.Random(0)

    def pick(items: Sequence[Any]) -> Any:
        return items[int(rng.random() * len(items))]

    def grow(plies: int, widths: list[int], player: Player, regular: bool) -> Draft:
        if plies == 0:
            return Draft(pick(values))
        children = []
        for _ in range(pick(widths)):
            mover = player.opponent if regular else pick([MAX, MIN])
            below = pick([plies - 1] * 5 + [0])
            children.append(grow(below, widths, mover, regular))
        return Draft(children=children, player=player)

    for index in range(count):
        # Turns alternate at first, so that a failure is found on a familiar tree.
        familiar = count if alternate else count * 3 // 4
        regular = index < familiar
        plies = math.ceil(5 * index / familiar) if regular else 2 + index % 3
        widths = [1, 2, 2, 3, 3] if plies < 4 else [1, 2, 2, 2, 2, 2]
        yield Tree(grow(plies, widths, pick([MAX, MAX, MIN]), regular))


def _smaller(tree: Tree, values: Sequence[float]) -> Iterator[Tree]:
    """Each tree that has one part fewer, one tie fewer, or one plainer number."""

    def rebuilt(root: str, name: str = "", new: Draft | None = None) -> Tree:
        def copied(node: str) -> Draft | None:
            if node == name:
                return new
            children = list(filter(None, map(copied, tree[node].children)))
            return Draft(tree[node].value, children, player=tree[node].player)

        return Tree(copied(root) or Draft())

    root, simplest = tree.initial, sorted(values, key=lambda v: (v <= 0, abs(v)))
    for name, node in tree.nodes.items():
        if node.parent and node.children:
            yield rebuilt(name)
        if node.parent and len(tree[node.parent].children) > 1:
            yield rebuilt(root, name)
        for leaf in tree.leaves_below(name) if node.children else ():
            yield rebuilt(root, name, Draft(tree[leaf].value))
    # Equal leaves are hard to follow, so they stay only if the failure needs them.
    used = list(tree.leaves.values())
    for name, value in tree.leaves.items():
        tied, rank = used.count(value) > 1, simplest.index(value)
        for other in simplest if tied else simplest[:rank]:
            if other not in used:
                yield rebuilt(root, name, Draft(other))


def _described(tree: Tree) -> str:
    if len(tree) == 1:
        return f"a tree that is just one leaf, worth {brief(tree.to_nested())}"
    nodes = tree.nodes.values()
    twice = [n for n in nodes if n.parent and n.player is tree[n.parent].player]
    again = f" and {twice[0].player} moving again at {twice[0].name}" if twice else ""
    nested = str(tree.to_nested()).replace("-", "−")
    return f"the tree {nested}, with {tree.player(tree.initial)} at the root{again}"
