"""Trying a learner's `f(game, state)` on many trees, and shrinking one that fails."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, NoReturn

from gametree.model.errors import is_value
from gametree.model.game import CHANCE, Game, Player, Value, called, players_of
from gametree.model.tree import Tree
from gametree.model.watcher import Result
from gametree.model.words import listed
from gametree.model.wrappers import Wrapper
from gametree.notation.writing import write
from gametree.questions.marks import Mark, joined, scene_of
from gametree.replay.learner import HOW_IT_IS_CALLED, first_arguments
from gametree.replay.steps import Looks
from gametree.replay.trace import Trace, trace
from gametree.search.values import best_children, exact_values
from gametree.study.coding import (
    Function,
    brief,
    call_of,
    code_exercise,
    compare,
    copies,
    printout,
    same,
)
from gametree.study.guard import Attempt, guarded
from gametree.study.trial_trees import TEXTBOOK, smaller_trees, strangeness, trial_trees
from gametree.study.written import Written

TREES = 300
STEPS = 200_000  # for one tree; no model solution takes a twentieth of them
LEAVES = (*range(-9, 10), -500, 500)  # so that 99 will not do for infinity
READ_NOTHING = (
    "It read no leaf. Does it stop too soon, or keep values from an earlier tree in a "
    "global or a default argument?"
)
COUNTS_UP = "It is right here if depth starts at 0, so give it that default: depth=0."


class ModelRun(Trace):
    title = "Model solution"


class TrialGame(Wrapper):
    """With any more, a function could read leaves and not be seen to."""

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(
            f"game has no {name}. Here it has only a game's six parts: initial, "
            "player, actions, result, is_terminal and utility; and probability."
        )

    def __deepcopy__(self, copied: object) -> "TrialGame":
        return self  # a copy would not be watched

    def __repr__(self) -> str:
        return "game"


class Call(NamedTuple):
    attempt: Attempt
    run: Trace
    text: str  # as it would be written
    filled: dict[str, object]  # the arguments that were given by name


class Failure(NamedTuple):
    said: str
    grave: bool  # the result is wrong, and not just the leaves read
    extra: Sequence[Any]
    run: Trace


def on_trees(
    prompt: str,
    model: Function,
    *,
    reads: bool = False,
    search: Function | None = None,
    values: Sequence[Value] = LEAVES,
    alternate: bool = False,
    chance: bool = False,
    extras: Callable[[Tree], Iterable[Sequence[Any]]] = lambda tree: [()],
    explain: Callable[..., tuple[str, Looks]] | None = None,
    trees: int = TREES,
    also_on: Sequence[Tree] = (),
    **rest: Any,
) -> Written:
    """The function must return what `model` does and, if `reads`, read the same leaves.

    If it is a `search`, a best move will do as well, or a pair that holds the result.
    `extras` gives the further arguments to try on a tree, and `explain(tree, *extra)`
    words and looks for them. The leaves hold `values`: numbers, or tuples of payoffs.
    It is tried `also_on` any trees that show what random ones seldom do.
    """

    def test(function: Function) -> Mark:
        every = [*trial_trees(trees, values, alternate, chance), *also_on]
        every.sort(key=_rank)
        trial = Trial(function, model, reads, search, extras, values, explain)
        if search and _returns_moves(function, every):
            trial = replace(trial, by_move=True)
            every = list(filter(_has_a_choice, every))
        return trial.mark(every, rest["why"])

    return code_exercise(prompt, model, test, **rest)


@dataclass(frozen=True)
class Trial:
    function: Function
    model: Function
    reads: bool
    search: Function | None
    extras: Callable[[Tree], Iterable[Sequence[Any]]]
    values: Sequence[Value]
    explain: Callable[..., tuple[str, Looks]] | None
    by_move: bool = False

    def mark(self, trees: list[Tree], why: str) -> Mark:
        failure = next(self.failures(trees), None)
        if failure is None:
            said = f"On all {len(trees)} trees it returns {self.passed(trees[0])}."
            return Mark("right", 1, f"{said} {why}")
        mark, tree = self.report(self.simplest(failure, trees)), failure.run.tree
        if strangeness(tree) == TEXTBOOK:
            return mark
        returns = self.passed(trees[0])
        usual = sum(strangeness(each) == TEXTBOOK for each in trees)
        turns = "go round in order" if tree.numbered_players else "alternate"
        first = called(players_of(tree)[0])
        said = (
            f"On all {usual} trees where {first} starts and turns {turns}, it returns "
            f"{returns}.\nNote: in other games anyone may start, or move twice "
            "running, as game.player(state) tells. It cannot play all those yet. "
            f"{mark.feedback}"
        )
        return replace(mark, status="right", score=1, feedback=said)

    def passed(self, tree: Tree) -> str:
        """What has been checked, on a tree that it passes."""
        said = "a best move" if self.by_move else "the right result"
        said += ", and reads the right leaves" if self.reads else ""
        result = _call(self.function, tree, ()).attempt.result if self.search else None
        if _is_pair(result) and not same(result, self.model(tree, tree.initial)):
            said += ". Of its pair, only the value is checked"
        return said

    def failures(self, trees: Iterable[Tree]) -> Iterator[Failure]:
        for tree in filter(_has_a_choice, trees) if self.by_move else trees:
            found = (self.failure(tree, extra) for extra in self.extras(tree))
            yield from islice(filter(None, found), 1)

    def failure(self, tree: Tree, extra: Sequence[Any]) -> Failure | None:
        attempt, run, text, filled = _call(self.function, tree, extra, self.by_move)
        fault = re.sub(r"\b(?:TrialGame|Wrapper)\b", "Game", attempt.fault)
        fault = fault or self.fault_in(attempt, tree, extra)
        misread = ""
        if self.reads and not attempt.fault:
            misread = _misread(run, trace(self.model, tree))
        if not fault and not misread:
            return None
        if fault and self.search and is_value(attempt.result) and not run.read:
            misread = READ_NOTHING
        elif not run.events and _took_it_for_a_list(attempt):
            misread = HOW_IT_IS_CALLED
        said = f"{text} {fault or f'returns {brief(attempt.result)}, which is right.'}"
        from_0 = replace(self, function=partial(self.function, depth=0))
        counts_up = "depth" in filled and not from_0.failure(tree, extra)
        notes = joined(misread, COUNTS_UP if counts_up else "")
        said += ("\n" if attempt.fault else " ") + notes if notes else ""
        return Failure(said + printout(attempt), bool(fault), extra, run)

    def fault_in(self, attempt: Attempt, tree: Tree, extra: Sequence[Any]) -> str:
        result, expected = attempt.result, self.model(tree, tree.initial, *extra)
        got, due = brief(result), brief(expected)
        if self.by_move:
            best = best_children(tree, tree.initial, exact_values(tree))
            moves = [tree[tree.initial].children.index(child) for child in best]
            if any(same(result, move) for move in moves):
                return ""
            offer = listed(map(str, moves), "or")
            return (
                f"returns {got}, which is taken for a move. The best move is {offer}."
            )
        if self.search and _is_pair(result) and not same(result, expected):
            holds_it = any(same(part, expected) for part in result)
            return (
                "" if holds_it else f"returns {got}, and one of those should be {due}."
            )
        return compare(attempt, expected)

    def simplest(self, failure: Failure, trees: list[Tree]) -> Failure:
        """On a tree that is no stranger, and has no part that can go."""

        def no_stranger(others: Iterable[Tree]) -> Iterator[Failure]:
            rank = _rank(failure.run.tree)
            return self.failures(tree for tree in others if _rank(tree) <= rank)

        if not failure.grave:  # a wrong result says more than a wrong leaf
            failure = next(
                (f for f in islice(no_stranger(trees), 40) if f.grave), failure
            )
        while True:
            found = no_stranger(smaller_trees(failure.run.tree, self.values))
            simpler = next(
                (each for each in found if each.grave >= failure.grave), None
            )
            if simpler is None:
                return failure
            failure = simpler

    def report(self, failure: Failure) -> Mark:
        tree, extra = failure.run.tree, failure.extra
        said = f"On {_described(tree)}, {failure.said}"
        if self.explain:
            reason, looks = self.explain(tree, *extra)
            return Mark("wrong", 0, f"{said}\n{reason}", figure=scene_of(tree, looks))
        mark = Mark("wrong", 0, said, figure=scene_of(tree))
        if self.search:
            right = trace(self.search, tree)
        else:
            run = _call(self.model, tree, extra).run
            right = ModelRun(**{f: getattr(run, f) for f in run.__match_args__})
        # With no leaf read, there is nothing to step through.
        return replace(mark, run=[failure.run, right], step=-1) if right.read else mark


def _rank(tree: Tree) -> tuple[int, bool]:
    """A bug is shown on the most familiar tree that has it. A lone leaf shows least."""
    return strangeness(tree), len(tree) == 1


def _has_a_choice(tree: Tree) -> bool:
    return tree[tree.initial].player not in (None, CHANCE)


def _is_pair(result: object) -> bool:
    return isinstance(result, tuple | list) and len(result) == 2


def _took_it_for_a_list(attempt: Attempt) -> bool:
    misused = attempt.fault.startswith("raised TypeError")
    return misused or isinstance(attempt.result, Game)


def _returns_moves(function: Function, trees: list[Tree]) -> bool:
    """Whether all that it returns, until it first fails to return, is a legal move."""
    has_returned = False
    for tree in filter(_has_a_choice, trees):
        result, fault, *_ = _call(function, tree, ()).attempt
        if fault:
            break
        if type(result) is not int or result not in tree.actions(tree.initial):
            return False
        has_returned = True
    return has_returned


def _call(
    function: Function, tree: Tree, extra: Sequence[Any], by_move: bool = False
) -> Call:
    filled = first_arguments(function, 2 + len(extra), tree.player(tree.initial))
    attempts = []

    def run(game: Game, state: str) -> object:
        arguments = [TrialGame(game), state, *copies(extra)]
        attempts.append(guarded(partial(function, **filled), arguments, STEPS))
        result = attempts[0].result
        if _is_pair(result) and not tree.numbered_players:
            return tuple(each if is_value(each) else None for each in result)
        if is_value(result) and not by_move:
            return Result(result, None, 0)  # so that it is not taken for a move
        return result if isinstance(result, Player | int) else None

    text = call_of(function, [TrialGame(tree), tree.initial, *extra], filled)
    recorded = trace(run, tree)
    return Call(attempts[0], recorded, text, filled)


def _misread(theirs: Trace, right: Trace) -> str:
    needless = [leaf for leaf in right.pruned if leaf in theirs.read]
    missed = [leaf for leaf in theirs.pruned if leaf in right.read]
    return joined(
        f"It reads {listed(needless)}, which it should skip." if needless else "",
        f"It skips {listed(missed)}, which it should read." if missed else "",
    )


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
