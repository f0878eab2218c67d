"""Holds every exercise in exercises/content/ to the same standard."""

import ast
import linecache
import re
from functools import cache

import nbformat
import pytest

import gametree as gt
from gametree.study import written
from gametree.study.exercise import Checked

pytestmark = pytest.mark.slow

LESSONS = written.lessons()
NAMES = [name for lesson in LESSONS for name in written.exercises_of(lesson)]
each_exercise = pytest.mark.parametrize("name", NAMES)
each_lesson = pytest.mark.parametrize("lesson", LESSONS)
find = cache(written.find)


def code_cells(lesson):
    (path,) = written.CONTENT.parent.glob(f"[0-9][0-9]-{lesson}.ipynb")
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def run_cell(source, names):
    """Runs code as a notebook does, and gives its last expression."""
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    module = ast.parse(source)
    last = module.body.pop() if isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, file, "exec"), names)
    return last and eval(compile(ast.Expression(last.value), file, "eval"), names)


@cache
def untouched(lesson):
    """The notebook's variables, and what each cell shows, with nothing filled in."""
    names = {"__name__": "notebook"}
    return names, [run_cell(cell.source, names) for cell in code_cells(lesson)]


def wrong_answers(exercise):
    if isinstance(exercise, written.Written):
        return exercise.wrong
    if exercise.options:
        return [label for label, _ in exercise.options if label != exercise.answer]
    if exercise.entry == "fields":
        return [{node: ["1234"] * len(cells) for node, cells in exercise.fields}]
    if exercise.entry == "node":
        return [name for name in exercise.pickable if name != exercise.answer]
    if exercise.entry in ("profile", "profiles", "things", "move"):
        return ["none"]
    leaves = list(exercise.tree.leaves)
    return [{"number": "1234", "inequality": "x < 1234"}.get(exercise.entry, leaves)]


@each_exercise
def test_the_model_answer_passes(name):
    mark = find(name).mark(find(name).answer)
    assert (mark.status, mark.score) == ("right", 1), mark.feedback


@each_exercise
def test_wrong_answers_and_planted_bugs_fail(name):
    assert wrong_answers(find(name))
    for answer in wrong_answers(find(name)):
        mark = find(name).mark(answer)
        assert mark.status in ("wrong", "partial"), (answer, mark.feedback)
        assert mark.score < 1
        assert len(mark.feedback) > 15


@each_exercise
def test_has_hints_and_a_solution(name):
    exercise = find(name)
    assert not isinstance(exercise.hints, str)
    assert len(set(exercise.hints)) >= 2
    shown = gt.exercise(name)
    assert len(str(shown.solution())) > 30
    assert [shown.check(blank).status for blank in (None, ..., "")] == [
        "unanswered"
    ] * 3


@each_lesson
def test_the_notebook_shows_each_exercise_once_with_its_prompt(lesson):
    shown = []
    for cell in code_cells(lesson):
        for name in re.findall(r'gt\.exercise\(\s*"(.*?)"', cell.source):
            shown.append(name)
            saved = cell.outputs[-1].data
            prompt = "".join(find(name).stem.split())
            assert prompt in "".join(saved["text/plain"].split())
            assert ("image/png" in saved) == (find(name).scene() is not None)
    assert sorted(shown) == sorted(written.exercises_of(lesson))
    assert len(shown) >= 6


@each_lesson
def test_an_untouched_notebook_is_unanswered_and_gives_nothing_away(lesson):
    exercises = [find(name) for name in written.exercises_of(lesson)]
    checks = [shown for shown in untouched(lesson)[1] if isinstance(shown, Checked)]
    assert len(checks) >= sum(exercise.entry == "code" for exercise in exercises)
    assert [check.feedback for check in checks if check.status != "unanswered"] == []
    saved = str([cell.outputs for cell in code_cells(lesson)])
    assert not re.search(r"Hint 1:|Solution\.|✓ Right", saved)


@each_lesson
def test_a_solution_pasted_into_the_notebook_passes(lesson):
    for name in written.exercises_of(lesson):
        if find(name).entry == "code":
            names = dict(untouched(lesson)[0])
            run_cell(find(name).source, names)
            mark = find(name).mark(names[find(name).answer.__name__])
            assert mark.status == "right", (name, mark.feedback)


def test_every_exercise_notebook_has_its_content():
    notebooks = written.CONTENT.parent.glob("[0-9][0-9]-*.ipynb")
    assert sorted(path.stem[3:] for path in notebooks) == LESSONS
