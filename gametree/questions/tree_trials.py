"""Trying a learner's `f(game, state)` on many trees, and shrinking one that fails."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, NoReturn

from gametree.model.errors import is_number, is_value
from gametree.model.game import (
    Game,
    Player,
    Value,
    called,
    players_of,
)
from gametree.model.tree import Tree
from gametree.model.watcher import Result
from gametree.model.words import listed
from gametree.model.wrappers import Wrapper
from gametree.notation.reading import tree as read_tree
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
from gametree.questions.trial_trees import (
    ANY_TURNS,
    OTHER_START,
    TEXTBOOK,
    smaller_trees,
    strangeness,
    trial_trees,
)
from gametree.questions.written import Written
from gametree.replay.learner import first_arguments
from gametree.replay.steps import Looks
from gametree.replay.trace import Trace, trace

TREES = 300
STEPS = 200_000  # for one tree; no model solution takes a twentieth of them
READ_NOTHING = (
    " It read no leaf. Does it keep values from an earlier tree, in a global or a "
    "default argument?"
)


class ModelRun(Trace):
    title = "Model solution"


class Trial(NamedTuple):
    fault: str
    grave: bool  # the result is wrong, and not just the leaves read
    extra: Sequence[Any]
    theirs: Trace

    @property
    def strangeness(self) -> int:
        return strangeness(self.theirs.tree)


class _SixParts(Wrapper):
    """With any more, a function could read leaves and not be seen to."""

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(
            f"game has no {name}. Here it has only a game's six parts: initial, "
            "player, actions, result, is_terminal and utility; and probability."
        )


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

    def try_on(function: Function, tree: Tree, place: int | None) -> Trial | None:
        for extra in extras(tree):
            attempt, theirs = _spied(function, tree, extra, place)
            expected = model(tree, tree.initial, *extra)
            fault, misread = compare(attempt, expected), ""
            if reads and not attempt.fault:
                misread = _misread(theirs, trace(model, tree))
            if fault and search and is_value(attempt.result) and not theirs.read:
                misread = READ_NOTHING
            if fault or misread:
                said = fault or f"returns {brief(attempt.result)}, which is right."
                said += misread + printout(attempt)
                return Trial(said, bool(fault), extra, theirs)
        return None

    def test(function: Function) -> Mark:
        place = _place_of_value(function) if search and is_number(values[0]) else None

        def failures(among: Iterable[Tree], at_most: int) -> Iterator[Trial]:
            plain = (tree for tree in among if strangeness(tree) <= at_most)
            return filter(None, (try_on(function, tree, place) for tree in plain))

        # A bug is shown on the most familiar kind of tree that has it.
        every = sorted(trial_trees(trees, values, alternate, chance), key=strangeness)
        trial = next(failures(every, ANY_TURNS), None)
        if trial is None:
            also = ", and reads the right leaves" * reads
            said = f"On all {trees} trees it returns the right result{also}."
            pair = "" if place is None else " Of its pair, only the value is checked."
            return Mark("right", 1, f"{said}{pair} {rest['why']}")
        if not trial.grave:  # a wrong result says more than a wrong leaf
            others = islice(failures(every, trial.strangeness), 40)
            trial = next((other for other in others if other.grave), trial)
        while True:
            found = failures(
                smaller_trees(trial.theirs.tree, values), trial.strangeness
            )
            simpler = next((each for each in found if each.grave >= trial.grave), None)
            if simpler is None:
                return _with_credit(report(trial.theirs.tree, trial), trial)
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
        return Mark(
            "wrong", 0, said, run=[trial.theirs, right], step=-1, figure=scene_of(tree)
        )

    return code_exercise(prompt, model, test, **rest)


def _with_credit(mark: Mark, trial: Trial) -> Mark:
    """For a function that fails only where turns are not as textbooks have them."""
    if trial.strangeness == TEXTBOOK:
        return mark
    tree = trial.theirs.tree
    turns = "go round in order" if tree.numbered_players else "alternate"
    said = (
        f"It is right whenever turns {turns}. Here they need not, so ask "
        "game.player(state) at every node."
    )
    if trial.strangeness == OTHER_START:
        first = called(players_of(tree)[0])
        said = (
            f"It is right whenever turns {turns} and {first} moves first. Here anyone "
            "may start, and the result is from the same point of view whoever does."
        )
    return replace(
        mark, status="partial", score=0.5, feedback=f"{said}\n{mark.feedback}"
    )


def _place_of_value(function: Function) -> int | None:
    """Where the value stands, if it returns that and a move as a pair."""
    result = _spied(function, read_tree([71, 73]), ())[0].result
    if not (isinstance(result, tuple | list) and len(result) == 2):
        return None
    found = (at for at in (0, 1) if is_number(result[at]) and abs(result[at]) > 2)
    return next(found, None)


def _spied(
    function: Function, tree: Tree, extra: Sequence[Any], place: int | None = None
) -> tuple[Attempt, Trace]:
    attempts = []

    def run(game: Game, state: str) -> object:
        arguments = [_SixParts(game), state, *copies(extra)]
        more = first_arguments(function, len(arguments), tree.player(state))
        attempt = guarded(partial(function, **more), arguments, STEPS)
        result = attempt.result
        if place is not None and isinstance(result, tuple | list) and len(result) == 2:
            result = result[place]
        attempts.append(attempt._replace(result=result))
        if is_value(result):
            return Result(result, None, 0)  # so that it is not taken for a move
        return result if isinstance(result, Player) else None

    recorded = trace(run, tree)
    return attempts[0], recorded


def _misread(theirs: Trace, right: Trace) -> str:
    needless = [leaf for leaf in right.pruned if leaf in theirs.read]
    missed = [leaf for leaf in theirs.pruned if leaf in right.read]
    said = f" It reads {listed(needless)}, which it should skip." * bool(needless)
    return said + f" It skips {listed(missed)}, which it should read." * bool(missed)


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
