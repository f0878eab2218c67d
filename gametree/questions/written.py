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
from gametree.model import words
from gametree.model.errors import GameTreeError
from gametree.model.files import COURSE
from gametree.model.tree import Tree
from gametree.notation.names import NameReader
from gametree.questions.answers import amid_words, read_numeric_answer
from gametree.questions.base import Options, Question
from gametree.questions.marking import Mark, Solution, credit, scene_of
from gametree.questions.node_answers import read_leaves_meant
from gametree.replay.steps import Look, Looks

CONTENT = COURSE / "exercises" / "content"
IN_LESSONS = CONTENT / "lessons"  # for `ask`
SHORT = 20  # an option no longer than this is its own label


@dataclass(frozen=True)
class Written(Question):
    """An exercise. `judge` marks an answer, or raises GameTreeError if it cannot."""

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
    entry: str = "text"
    example: str = ""
    options: Options = ()
    pickable: Sequence[str] = ()
    source: str = ""  # of the model solution, if that is code
    working: str = ""  # such as a table, which `ask` shows with the solution

    if_blank = "Give an answer, then check it."

    @cached_property
    def stem(self) -> str:
        return self.prompt

    @cached_property
    def solution(self) -> Solution:
        answer = dict(self.options).get(self.answer, self.answer)
        lines = (self.why,) if self.source else (f"Answer: {answer}", self.why)
        return Solution(lines, {}, self.run, self.figure, self.source)

    def assess(self, answer: object) -> Mark:
        return self.judge(answer)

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
    **rest: Any,
) -> Written:
    """`mistakes` gives the feedback for each wrong number that is to be expected."""
    known = dict(mistakes or {})

    def judge(answer: object) -> Mark:
        given = read_numeric_answer(answer, isinstance(key, int), [key, *known])
        if given == key or abs(given - key) <= tolerance:
            return Mark("right", 1, rest["why"])
        other = " ".join(
            [f"It is not {words.numeral(given)}.", *rest.get("hints", [])[:1]]
        )
        return Mark("wrong", 0, known.get(given, other))

    wrong = [*known, key + tolerance + 1 if abs(key) < 1e15 else 0]
    rest = {"example": "a number", **rest}
    return Written(prompt, words.numeral(key), judge, wrong, entry="number", **rest)


def choice(prompt: str, options: Mapping[str, str], key: str, **rest: Any) -> Written:
    """`options` gives, for each option, the reason that it is right or wrong."""
    labels = _labels(options)
    rest = {"why": options[key], **rest}

    def judge(answer: object) -> Mark:
        chosen = amid_words(NameReader(options, aliases=labels).read, answer)
        if len(chosen) != 1:
            raise GameTreeError(f"Choose one of {words.listed(labels, 'or')}.")
        right = chosen[0] == key
        return Mark("right" if right else "wrong", int(right), options[chosen[0]])

    wrong = [label for label, text in labels.items() if text != key]
    (answer,) = set(labels) - set(wrong)
    pairs = list(labels.items())
    return Written(prompt, answer, judge, wrong, entry="choice", options=pairs, **rest)


def choices(
    prompt: str, options: Mapping[str, str], keys: Iterable[str], **rest: Any
) -> Written:
    """As `choice`, but any number of the options may be right."""
    labels, right = _labels(options), set(keys)
    reasons = {label: options[text] for label, text in labels.items()}
    key = [label for label, text in labels.items() if text in right]
    if len(key) != len(right):
        raise GameTreeError(f"The keys {right} are not all among the options.")
    why = "\n".join(f"{label}: {reason}" for label, reason in reasons.items())
    rest = {"why": why, "entry": "choices", "options": list(labels.items()), **rest}
    return things(prompt, key, labels, reasons.__getitem__, **rest)


def things(
    prompt: str,
    key: Iterable[Any],
    among: Iterable[Any],
    reason: Callable[[Any], str] = lambda thing: "",
    **rest: Any,
) -> Written:
    """A set, typed or clicked. `reason(thing)` says why a thing is in it or is not."""
    every, picture = {str(thing): thing for thing in among}, rest.get("picture")
    right = {str(thing) for thing in key}
    contents = {text: label for label, text in rest.get("options", ())}
    leaves = isinstance(picture, Tree) and set(every) == set(picture.leaves)

    def judge(answer: Any) -> Mark:
        if leaves and picture:
            given = set(read_leaves_meant(picture, answer))
        else:
            given = set(amid_words(NameReader(every, contents).read, answer))
        if given == right:
            return Mark("right", 1, rest["why"])
        first = next(name for name in every if name in (given - right or right - given))
        fault = "does not belong" if first in given else "is missing"
        score = credit(given, right, every.keys() - right)
        found = f"You found {len(given & right)} of {len(right)}, but " if right else ""
        noun = ""
        if "options" in rest and first.isdigit():
            noun = "option " if found else "Option "
        said = f"{found}{noun}{first} {fault}. {reason(every[first])}"
        looks = {
            name: Look(tone="chosen" if name in right else "wrong")
            for name in given.intersection(pickable)
        }
        return Mark("partial" if score else "wrong", score, said, looks=looks)

    def typed(names: set[str]) -> str:
        return ", ".join(name for name in every if name in names) or "none"

    wrong = [typed(right ^ {name}) for name in every]
    pickable = [name for name in every if name in map(str, _nodes(picture))]
    example = "a list with commas, or none"
    rest = {"entry": "things", "pickable": pickable, "example": example, **rest}
    return Written(prompt, typed(right), judge, wrong, **rest)


def _labels(options: Iterable[str]) -> dict[str, str]:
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
        offer = f"That lesson has {words.listed(known, most=30)}."
    guess = f"Did you mean {near[0]!r}? " if near else ""
    raise GameTreeError(f"There is no exercise called {name!r}. {guess}{offer}")
