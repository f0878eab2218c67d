"""Exercises that are written one by one, and finding them by name."""

import runpy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from gametree.drawing.film import Runs
from gametree.drawing.scene import Scene
from gametree.model.errors import GameTreeError
from gametree.model.files import COURSE
from gametree.model.tree import Tree
from gametree.model.words import listed, numeral
from gametree.questions.answers.answer_type import AnswerType, AsGiven
from gametree.questions.answers.nodes import LeafSet
from gametree.questions.answers.numbers import Number
from gametree.questions.answers.sets import Choice, Choices, Names, NameSet
from gametree.questions.marks import Mark, Solution, joined, scene_of
from gametree.questions.question import Question
from gametree.replay.steps import Looks

CONTENT = COURSE / "exercises" / "content"
IN_LESSONS = CONTENT / "lessons"  # for `ask`
SHORT = 20  # an option no longer than this is its own label
WORDS = AsGiven()


@dataclass(frozen=True)
class Written(Question):
    """An exercise. `judge` marks what its `form` has read, or raises GameTreeError."""

    prompt: str
    answer: Any = field()  # with no default: Question's property is not one
    judge: Callable[[Any], Mark]
    wrong: Sequence[object]  # answers that the tests must see fail
    why: str
    hints: Sequence[str] = ()
    picture: object = None  # anything that `draw` takes
    looks: Looks | None = None  # for the picture, if it is a tree or a graph
    figure: object = None  # the solution's picture
    run: Runs | None = None  # the solution's stepper
    form: AnswerType = WORDS
    source: str = ""  # of the model solution, if that is code
    working: str = ""  # such as a table, which `ask` shows with the solution

    @cached_property
    def stem(self) -> str:
        return self.prompt

    @cached_property
    def solution(self) -> Solution:
        answer = dict(self.options).get(self.answer, self.answer)
        lines = (self.why,) if self.source else (f"Answer: {answer}", self.why)
        return Solution(lines, {}, self.run, self.figure, self.source)

    def assess(self, given: Any) -> Mark:
        return self.judge(given)

    def scene(self, looks: Looks | None = None) -> Scene | None:
        named = {str(node): node for node in _nodes(self.picture)}  # a graph's states
        over = {named.get(name, name): look for name, look in (looks or {}).items()}
        return scene_of(self.picture, {**(self.looks or {}), **over})


def _nodes(subject: object) -> list[object]:
    return list(getattr(subject, "nodes", ()))


def number(
    prompt: str,
    key: float,
    mistakes: Mapping[float, str] | None = None,
    tolerance: float = 0,
    example: str = "a number",
    **rest: Any,
) -> Written:
    """`mistakes` gives the feedback for each wrong number that is to be expected."""
    known, whole = dict(mistakes or {}), isinstance(key, int)
    form = Number(
        lambda: [key, *known],
        whole,
        tolerance=tolerance,
        slack=tolerance,
        example=example,
    )

    def judge(given: float) -> Mark:
        other = joined(f"It is not {numeral(given)}.", *rest.get("hints", [])[:1])
        said = rest["why"] if form.score(given, key) else known.get(given, other)
        return form.mark(given, key, said)

    wrong = [*known, key + tolerance + 1 if abs(key) < 1e15 else 0]
    return Written(prompt, numeral(key), judge, wrong, form=form, **rest)


def choice(prompt: str, options: Mapping[str, str], key: str, **rest: Any) -> Written:
    """`options` gives, for each option, the reason that it is right or wrong."""
    texts = _labelled(options)
    form, wrong = Choice(list(texts.items())), [k for k in texts if texts[k] != key]
    [answer] = texts.keys() - wrong

    def judge(given: Names) -> Mark:
        return form.mark(given, frozenset([answer]), options[texts[min(given)]])

    return Written(
        prompt, answer, judge, wrong, **{"why": options[key], **rest}, form=form
    )


def choices(
    prompt: str, options: Mapping[str, str], keys: Iterable[str], **rest: Any
) -> Written:
    """As `choice`, but any number of the options may be right."""
    texts, right = _labelled(options), set(keys)
    if not right <= set(options):
        raise GameTreeError(f"The keys {right} are not all among the options.")
    why = "\n".join(f"{label}: {options[text]}" for label, text in texts.items())

    def reason(label: str, fault: str) -> str:
        name = f"Option {label}" if label.isdigit() else label
        return f"{name} {fault}. {options[texts[label]]}"

    key = [label for label, text in texts.items() if text in right]
    return _set(prompt, key, Choices(list(texts.items())), reason, {"why": why, **rest})


def things(
    prompt: str,
    key: Iterable[Any],
    among: Iterable[Any],
    reason: Callable[[Any], str] = lambda thing: "",
    **rest: Any,
) -> Written:
    """A set, typed or clicked. `reason(thing)` says why a thing is in it or is not."""
    every, picture = {str(thing): thing for thing in among}, rest.get("picture")
    form = NameSet(every, [name for name in every if name in map(str, _nodes(picture))])
    if isinstance(picture, Tree) and set(every) == set(picture.leaves):
        form = LeafSet(picture)

    def why(name: str, fault: str) -> str:
        return joined(f"{name} {fault}.", reason(every[name]))

    return _set(prompt, key, form, why, rest)


def _set(
    prompt: str,
    found: Iterable[Any],
    form: NameSet,
    reason: Callable[[str, str], str],
    rest: Mapping[str, Any],
) -> Written:
    key = form.held(found)

    def judge(given: Names) -> Mark:
        if given == key:
            return form.mark(given, key, rest["why"])
        first = form.disputed(given, key)[0]
        fault = "does not belong" if first in given else "is missing"
        return form.mark(given, key, reason(first, fault))

    wrong = [form.write(key ^ {name}) for name in form.among]
    return Written(prompt, form.write(key), judge, wrong, form=form, **rest)


def _labelled(options: Iterable[str]) -> dict[str, str]:
    short = all(len(text) <= SHORT and "," not in text for text in options)
    return {text if short else str(i): text for i, text in enumerate(options, 1)}


def exercise(build: Callable[[], Question]) -> Callable[[], Question]:
    """Marks a function of a content file as one that builds an exercise."""
    build.is_exercise = True  # type: ignore[attr-defined]
    return build


def lessons() -> list[str]:
    return sorted(path.stem.replace("_", "-") for path in CONTENT.glob("[a-z]*.py"))


@cache
def exercises_of(
    lesson: str, folder: Path = CONTENT
) -> dict[str, Callable[[], Question]]:
    """`def deep_cut` in content/alpha_beta.py builds "alpha-beta/deep-cut"."""
    found = runpy.run_path(str(folder / f"{lesson.replace('-', '_')}.py"))
    return {
        f"{lesson}/{name.replace('_', '-')}": build
        for name, build in found.items()
        if getattr(build, "is_exercise", False)
    }


def find(name: str, folder: Path = CONTENT) -> Question:
    lesson = str(name).partition("/")[0]
    searched = [lesson] if lesson in lessons() else lessons()
    known = {
        k: build for each in searched for k, build in exercises_of(each, folder).items()
    }
    if isinstance(name, str) and name in known:
        return known[name]()
    near = get_close_matches(str(name).lower(), known, 1)
    offer = f"A name is lesson/exercise, and the lessons are {', '.join(lessons())}."
    if lesson in lessons():
        offer = f"That lesson has {listed(known, most=30)}."
    guess = f"Did you mean {near[0]!r}? " if near else ""
    raise GameTreeError(f"There is no exercise called {name!r}. {guess}{offer}")
