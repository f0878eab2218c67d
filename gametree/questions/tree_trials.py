"""Trying a learner's `f(game, state)` on many trees, and shrinking one that fails."""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from gametree.model.drafts import Draft
from gametree.model.editing import share_out
from gametree.model.errors import is_value
from gametree.model.game import (
    CHANCE,
    MAX,
    MIN,
    Game,
    Mover,
    Player,
    Value,
    next_player,
)
from gametree.model.tree import Tree
from gametree.model.words import listed
from gametree.notation.writing import write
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
    values: Sequence[Value] = range(-9, 10),
    alternate: bool = False,
    chance: bool = False,
    extras: Callable[[Tree], Iterable[Sequence[Any]]] = lambda tree: [()],
    explain: Callable[..., tuple[str, Looks]] | None = None,
    trees: int = TREES,
    **rest: Any,
) -> Written:
    """The function must return what `model` does and, if `reads`, read the same leaves.

    Its run is shown beside `search`, or else the model. `extras` gives the further
    arguments to try on a tree; `explain(tree, *extra)` gives words and looks for them.
    The leaves hold `values`: numbers, or tuples of payoffs.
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
        found = failures(function, _trees(trees, values, alternate, chance))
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
        return result if is_value(result) or isinstance(result, Player) else None

    recorded = trace(run, tree)
    return attempts[0], recorded


def _misread(theirs: Trace, right: Trace) -> str:
    needless = [leaf for leaf in right.pruned if leaf in theirs.read]
    missed = [leaf for leaf in theirs.pruned if leaf in right.read]
    said = f" It reads {listed(needless)}, which it should skip." * bool(needless)
    return said + f" It skips {listed(missed)}, which it should read." * bool(missed)


def _trees(
    count: int, values: Sequence[Value], alternate: bool, chance: bool
) -> Iterator[Tree]:
    """Ragged trees with ties, the same every time, from one leaf to five plies."""
    rng = random.Random(0)
    numbered = len(values[0]) if isinstance(values[0], tuple) else 0
    players: Sequence[Mover] = range(1, numbered + 1) or [MAX, MIN]

    def pick(items: Sequence[Any]) -> Any:
        return items[int(rng.random() * len(items))]

    def grow(plies: int, widths: list[int], player: Mover, regular: bool) -> Draft:
        if plies == 0:
            return Draft(pick(values))
        children, by_chance = [], chance and pick([True, False, False])
        for _ in range(pick(widths)):
            mover = player if by_chance else next_player(player, numbered)
            mover = mover if regular else pick(players)
            below = pick([plies - 1] * 5 + [0])
            children.append(grow(below, widths, mover, regular))
            if by_chance:
                children[-1].probability = Fraction(pick([1, 1, 2, 3]))
        made = Draft(children=children, player=CHANCE if by_chance else player)
        share_out(made)
        return made

    for index in range(count):
        # Turns alternate at first, so that a failure is found on a familiar tree.
        familiar = count if alternate else count * 3 // 4
        regular = index < familiar
        plies = math.ceil(5 * index / familiar) if regular else 2 + index % 3
        widths = [1, 2, 2, 3, 3] if plies < 4 else [1, 2, 2, 2, 2, 2]
        yield Tree(grow(plies, widths, pick([players[0], *players]), regular))


def _smaller(tree: Tree, values: Sequence[Value]) -> Iterator[Tree]:
    """Each tree that has one part fewer, one tie fewer, or one plainer number."""

    def rebuilt(root: str, name: str = "", new: Draft | None = None) -> Tree:
        def copied(node: str) -> Draft | None:
            copy = new
            if node != name:
                children = list(filter(None, map(copied, tree[node].children)))
                copy = Draft(tree[node].value, children, player=tree[node].player)
                share_out(copy)
            if copy and node != root:
                copy.probability = tree[node].probability
            return copy

        return Tree(copied(root) or Draft())

    root, simplest = tree.initial, sorted(values, key=_complexity)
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


def _complexity(value: Value) -> tuple[bool, float]:
    return (False, sum(value)) if isinstance(value, tuple) else (value <= 0, abs(value))


def _described(tree: Tree) -> str:
    if len(tree) == 1:
        return f"a tree that is just one leaf, worth {brief(tree.to_nested())}"
    if not tree.is_two_player:
        return "the tree " + " ".join(write(tree).removeprefix("payoffs: yes").split())
    nodes = tree.nodes.values()
    twice = [n for n in nodes if n.parent and n.player is tree[n.parent].player]
    again = f" and {twice[0].player} moving again at {twice[0].name}" if twice else ""
    nested = str(tree.to_nested()).replace("-", "−")
    return f"the tree {nested}, with {tree.player(tree.initial)} at the root{again}"
