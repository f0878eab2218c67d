"""Exercises whose answer is a function, checked against a model solution."""

import ast
import inspect
import linecache
import math
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from fractions import Fraction
from typing import Any

from gametree.model.errors import GameTreeError, is_number
from gametree.model.game import Game
from gametree.model.tree import Tree
from gametree.model.words import counted, numeral
from gametree.questions.answers.answer_type import AsGiven
from gametree.questions.marks import Mark, scene_of
from gametree.study.guard import Attempt, guarded
from gametree.study.written import Written

Function = Callable[..., Any]
Edit = tuple[str, str]  # a piece of the model solution, and what to put in its place


def code_exercise(
    prompt: str,
    model: Function,
    test: Callable[[Function], Mark],
    bugs: Sequence[Edit] = (),
    planted: Edit | Function | None = None,
    called: str = "",
    **rest: Any,
) -> Written:
    """With `planted`, an edit or a faulty function, it is a bug hunt.

    Its notebook may have it `called` otherwise than the model, lest two cells clash.
    """
    given = edited(model, planted) if isinstance(planted, tuple) else planted
    wrong = [edited(model, bug) for bug in bugs] + ([given] if given else [])
    if called:
        prompt = prompt.replace(f"{model.__name__}(", f"{called}(")
        model = _compiled(_renamed(model, called), called, model)

    def judge(function: Any) -> Mark:
        if not callable(function):
            raise GameTreeError(
                f"Give the function itself, uncalled: .check({model.__name__})."
            )
        mark = test(function)
        if mark.status != "right" and _has_gaps(function):
            return Mark("unanswered", 0, "Replace each ... and run the cell again.")
        if given and function is not given and _syntax(function) == _syntax(given):
            said = "This is the function as given. Mend it and run the cell again."
            return Mark(
                "unanswered", 0, said, run=mark.run, step=mark.step, figure=mark.figure
            )
        return mark

    rest |= {"form": AsGiven(entry="code"), "source": source_of(model)}
    return Written(prompt, model, judge, wrong, **rest)


def coding(
    prompt: str,
    model: Function,
    cases: Sequence[Sequence[Any]],
    steps: int = 1_000_000,
    **rest: Any,
) -> Written:
    """`cases` are tuples of arguments, the smallest first. `steps` limits each call."""

    def test(function: Function) -> Mark:
        for passed, case in enumerate(cases):
            attempt = guarded(function, copies(case), steps)
            if fault := compare(attempt, model(*copies(case))):
                call = call_of(function, case, {})
                before = f"It passes {counted(passed, 'case')}. " * bool(passed)
                said = f"{before}Called as {call}, it {fault}{printout(attempt)}"
                tree = next((item for item in case if isinstance(item, Tree)), None)
                return Mark("wrong", 0, said, figure=scene_of(tree))
        passes = f"It passes all {counted(len(cases), 'case')}."
        return Mark("right", 1, f"{passes} {rest['why']}")

    return code_exercise(prompt, model, test, **rest)


def call_of(function: Function, given: Sequence[Any], named: Mapping[str, Any]) -> str:
    arguments = [*map(brief, given), *(f"{k}={brief(v)}" for k, v in named.items())]
    return f"{getattr(function, '__name__', 'f')}({', '.join(arguments)})"


def copies(case: Sequence[Any]) -> list[Any]:
    """So that a function which changes its arguments spoils no later check."""
    return list(map(_copy_of, case))


def _copy_of(item: Any) -> Any:
    if type(item) is set and all(isinstance(member, str) for member in item):
        return _Alphabetical(item)
    return item.copy() if hasattr(item, "copy") else copy(item)


class _Alphabetical(set[str]):
    """A plain set of texts has another order in each run of Python."""

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(super().__iter__()))


def compare(attempt: Attempt, expected: Any) -> str:
    """What is wrong with an attempt, as the rest of a sentence. Empty if nothing is."""
    fault = attempt.fault
    if not fault and not same(attempt.result, expected):
        fault = f"returns {brief(attempt.result)}, and should return {brief(expected)}."
        fault += " Does every path end in a return?" * (attempt.result is None)
    return fault


def printout(attempt: Attempt) -> str:
    lines = attempt.printed[:1000].splitlines()
    shown = ["", "It printed:", *lines[:12], *["…"] * bool(lines[12:])]
    return "\n".join(shown) if lines else ""


def same(given: Any, expected: Any) -> bool:
    if is_number(expected) and is_number(given):
        rounded = isinstance(expected, float | Fraction) and abs(given) < 1e300
        close = rounded and math.isclose(given, expected, abs_tol=1e-12)
        return given == expected or close
    if isinstance(given, list | tuple | set | frozenset | range):
        if isinstance(expected, set | frozenset):
            return all(x in given for x in expected) and len(given) == len(expected)
        if isinstance(expected, list | tuple) and not isinstance(given, set):
            return len(given) == len(expected) and all(map(same, given, expected))
    if isinstance(given, Mapping) and isinstance(expected, Mapping):
        keys = given.keys() == expected.keys()
        return keys and all(same(given[key], expected[key]) for key in expected)
    return (given == expected) is True or str(given == expected) == "True"


def brief(value: Any) -> str:
    if isinstance(value, set | frozenset) and value:
        text = f"{{{', '.join(sorted(map(brief, value)))}}}"
    elif hasattr(value, "successors"):
        text = f"the graph {', '.join(f'{a}→{b}' for a, b in value.edges)}"
    elif isinstance(value, Tree) and value.is_two_player:
        text = f"the tree {value.to_nested()}"
    elif isinstance(value, Game) and " at 0x" in repr(value):
        text = type(value).__name__
    elif isinstance(value, int) and value.bit_length() > 600:
        text = "a huge number"
    else:
        text = numeral(value) if is_number(value) else repr(value)
    return text if len(text) <= 200 else text[:199] + "…"


def source_of(function: Function) -> str:
    return textwrap.dedent(inspect.getsource(function))


def edited(model: Function, edit: Edit) -> Function:
    """The model solution with a bug put in."""
    source, (old, new) = source_of(model), edit
    if old not in source:
        raise GameTreeError(f"{model.__name__} has no {old!r} to replace.")
    return _compiled(source.replace(old, new), model.__name__, model)


def _compiled(source: str, name: str, model: Function) -> Function:
    """The function that this defines, among the names that the model can see."""
    file = f"<{name} {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    names = {**model.__globals__, **inspect.getclosurevars(model).nonlocals}
    exec(compile(source, file, "exec"), names)
    function: Function = names[name]
    return function


def _renamed(function: Function, name: str) -> str:
    return re.sub(rf"\b{function.__name__}\(", f"{name}(", source_of(function))


def _parsed(function: Function) -> ast.AST:
    """Whatever it is called."""
    try:
        return ast.parse(_renamed(function, "f"))
    except (OSError, TypeError, SyntaxError, AttributeError):  # it has no source
        return ast.parse("")


def _syntax(function: Function) -> str:
    return ast.dump(_parsed(function))


def _has_gaps(function: Function) -> bool:
    """Whether a `...` stands where it could be run."""
    parsed = _parsed(function)
    for node in ast.walk(parsed):
        if isinstance(body := getattr(node, "body", None), list):
            ends = [at for at, statement in enumerate(body) if _returns(statement)]
            del body[ends[0] + 1 if ends else len(body) :]
    return any(getattr(node, "value", None) is ... for node in ast.walk(parsed))


def _returns(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If):
        return any(map(_returns, statement.body)) and any(
            map(_returns, statement.orelse)
        )
    return isinstance(statement, ast.Return)
