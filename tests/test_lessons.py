"""A lesson asks before it tells, and so does every widget that has an answer."""

import re
from functools import cache

import nbformat
import pytest

import gametree as gt
from gametree.notation.storage import write_json
from gametree.study import written
from gametree.study.ask import Task
from gametree.study.course_view import syllabus
from notebooks import ROOT

LESSONS = written.lessons()
NAMES = [
    name
    for lesson in LESSONS
    for name in written.exercises_of(lesson, written.IN_LESSONS)
]
each_question = pytest.mark.parametrize("name", NAMES)
each_lesson = pytest.mark.parametrize("lesson", LESSONS)


@cache
def question(name):
    return written.find(name, written.IN_LESSONS)


each_tree_task = pytest.mark.parametrize(
    "name", [name for name in NAMES if question(name).entry == "tree"]
)


def notebook(lesson):
    (path,) = ROOT.glob(f"notebooks/[0-9][0-9]-{lesson}.ipynb")
    return nbformat.read(path, 4)


def answer(widget, text):
    widget.form.load(widget.question, text)
    widget.changed()


def is_shown(part):
    return part.layout.display != "none"


@each_question
def test_the_key_is_right_and_the_wrong_answers_are_not(name):
    asked = question(name)
    assert asked.mark(asked.answer).status == "right"
    assert asked.wrong
    assert {asked.mark(each).status for each in asked.wrong} <= {"wrong", "partial"}


@each_question
def test_the_explanation_waits_for_the_solution_button(name):
    widget, why = gt.ask(name), question(name).why
    assert why not in str(widget.reply) + str(widget.poster())
    widget.solution_button.click()
    assert why in str(widget.reply)
    assert is_shown(widget.reply)
    widget.solution_button.click()
    assert not is_shown(widget.reply) or why not in str(widget.reply)


@each_lesson
def test_a_lesson_shows_each_of_its_questions_once(lesson):
    code = "\n".join(cell.source for cell in notebook(lesson).cells)
    shown = re.findall(r'gt\.ask\("(.*?)"\)', code)
    assert sorted(shown) == sorted(written.exercises_of(lesson, written.IN_LESSONS))
    assert not set(shown) & set(written.exercises_of(lesson))  # they share a file
    builds = [isinstance(question(name), Task) for name in shown]
    assert not all(builds)
    assert any(builds) or "gt.invariant_painter" in code


@each_lesson
def test_no_lesson_relies_on_the_reader_not_looking(lesson):
    prose = " ".join(cell.source for cell in notebook(lesson).cells)
    assert not re.findall(
        r"(?i)before you (?:read on|scroll|look:)|, then check", prose
    )


def test_a_prediction_is_explained_right_or_wrong_and_kept():
    name = "alpha-beta/under-your-thumb"
    widget = gt.ask(name)
    widget.submit()
    assert "Answer" not in str(widget.reply)
    answer(widget, "5")
    assert not widget.solution_button.shown
    widget.submit()
    for shown in (widget, gt.ask(name)):
        assert str(shown.reply).startswith("✗ Not right. Answer: 3")
    widget.clear()
    assert not is_shown(widget.reply)
    again = gt.ask(name)
    assert not (is_shown(again.reply) or is_shown(again.last))


def test_the_leaves_that_were_missed_are_marked_too():
    widget = gt.ask("sss-star/where-it-starts")
    answer(widget, "A,C")
    widget.submit()
    fills = {
        p.pick: p.elements[0].fill for p in widget.picker.scene.parts.values() if p.pick
    }
    assert [leaf for leaf in "ABCDEFGHI" if fills[leaf] == "good_fill"] == list("ABEFH")
    assert fills["C"] == "bad_fill"


@each_question
def test_an_explanation_names_only_nodes_that_are_in_its_tree(name):
    asked = question(name)
    for node in re.findall(r"\bN\d+\b", asked.why + asked.prompt):
        assert node in asked.picture.nodes


def test_the_tree_of_lesson_1_can_be_grown_with_the_tools_on_offer():
    widget = gt.ask("games-and-trees/grow-the-tree")
    editor = widget.editor
    add, remove = editor.edits["shape"].children
    edits = [("Root", add), ("A", add), ("A", add), ("B", remove)]
    for name, tool in [*edits, ("C", add), ("D", remove)]:
        editor.select(name)
        tool.click()
        assert list(editor.tree.leaves) == sorted(editor.tree.leaves)
    for leaf, value in zip("ABC", ["1", "-1", "-1"], strict=True):
        assert str(widget.reply).startswith("Not yet.")
        editor.select(leaf)
        editor.set_value(value)
    assert str(widget.reply).startswith("✓ Done.")


def test_a_new_choice_in_a_strategy_replaces_the_old_one():
    widget = gt.ask("strategies/grow-a-strategy")
    for name in ("N1", "N7", "N9", "N8"):
        widget.form.pick(name)
    assert sorted(widget.form.picked) == ["N1", "N8", "N9"]
    widget.form.pick("N2")
    assert widget.form.picked == ["N2"]


def test_a_built_tree_is_checked_at_each_edit_and_kept():
    name = "alpha-beta/prune-just-one"
    widget = gt.ask(name)
    assert str(widget.reply) == "Not yet. Alpha-beta prunes nothing."
    widget.editor.select("G")
    widget.editor.set_value("8")
    again = gt.ask(name)
    assert str(widget.reply) == str(again.reply) == "✓ Done. Alpha-beta prunes H."
    again.solution_button.click()
    again.solution_button.click()
    assert again.editor.tree.leaves["G"] == 8
    assert again.editor.history.button.disabled
    again.clear()
    assert gt.ask(name).editor.tree.leaves["G"] == 1
    again.editor.history.undo()
    assert gt.ask(name).editor.tree.leaves["G"] == 8


@each_tree_task
def test_a_kept_tree_that_is_not_the_tasks_own_is_left_alone(name):
    widget, other = gt.ask(name), gt.tree([1, 2])
    widget.keep(draft=write_json(other))
    again = gt.ask(name)
    assert again.editor.tree == (other if ("shape" in again.edits) else again.start)
    assert str(again.reply).startswith("Not yet. ")
    assert again.record.work(name)["draft"] == write_json(other)


@pytest.mark.parametrize("typed", ["0", "-1", "99", "inf", "-inf", "2.5", "1, 2", "x"])
@each_tree_task
def test_any_value_in_a_task_gets_an_answer(name, typed):
    widget = gt.ask(name, file=None)
    for leaf in widget.editor.tree.leaves:
        widget.editor.select(leaf)
        widget.editor.set_value(typed)
        assert widget.reply.message.text.startswith(("Not yet. ", "✓ Done. "))
        assert widget.form.answer in ("", write_json(widget.editor.tree))


def test_a_grown_strategy_is_done_exactly_when_it_is_optimal():
    asked = question("strategies/grow-a-strategy")
    tree = asked.picture
    for strategy in gt.strategies(tree):
        nodes = {name for leaf in strategy.leaves for name in tree.path(leaf)}
        choices = sorted(nodes & set(asked.pickable))
        done = asked.mark(",".join(choices)).status == "right"
        assert done == (strategy.value == gt.minimax(tree).value)
        assert asked.mark(",".join(choices[1:])).status == "wrong"


def test_a_lessons_answers_go_with_its_exercises(tmp_path, monkeypatch):
    for folder in ("notebooks", "exercises"):
        (tmp_path / folder).mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    for name in ("minimax/the-biggest-prize", "more-players/two-firms"):
        answer(gt.ask(name), question(name).answer)
    assert list((tmp_path / "notebooks").iterdir()) == []
    monkeypatch.chdir(tmp_path / "exercises")
    view = gt.progress()
    view.ask_to_reset(syllabus()[2])
    view.reset()
    assert list(view.record.data["exercises"]) == ["more-players/two-firms"]


def test_the_strategy_checker_lists_only_what_has_been_found():
    checker = gt.strategy_checker(gt.tree([[[5, 1], [3, 8]], [[2, 9], [4, 0]]]))
    assert checker.table.data["rows"] == []
    checker.read("A,C")
    assert checker.table.data["rows"] == [["A,C", "3"]]
    assert "5" not in checker.message.text
    checker.solution_button.click()
    assert (len(checker.table.data["rows"]), checker.chosen) == (8, ("A", "D"))
    checker.solution_button.click()
    assert (len(checker.table.data["rows"]), checker.chosen) == (1, ("A", "C"))


def test_the_painter_gives_the_learners_paint_back():
    painter = gt.invariant_painter({2: [1, 0], 1: [0]}, init={2}, my_pos={0})
    painter.solution_button.click()
    assert (painter.my_pos, painter.your_pos) == ({1, 2}, {0})
    painter.solution_button.click()
    assert (painter.my_pos, painter.your_pos) == ({0}, set())


def test_paint_that_follows_the_solution_is_the_learners_own():
    painter = gt.invariant_painter({2: [1, 0], 1: [0]}, init={2}, my_pos={0})
    painter.solution_button.click()
    painter.clear()
    painter.pick("1")
    assert painter.solution_button.description == "Solution"
    painter.solution_button.click()
    painter.solution_button.click()
    assert (painter.my_pos, painter.your_pos) == ({1}, set())


def code_of(lesson, *beginnings):
    names = {}
    for cell in notebook(lesson).cells:
        if cell.cell_type == "code" and cell.source.startswith(beginnings):
            exec(cell.source, names)
    return names


def test_the_textbook_searches_read_what_ours_does():
    names = code_of("alpha-beta", "from math", "def max_value", "def negamax")
    for seed in range(50):
        tree = gt.random_tree("3x2x3x2", seed)
        tree = tree.with_leaves({leaf: v % 7 for leaf, v in tree.leaves.items()})
        ours = gt.trace(gt.alphabeta, tree)
        for search in ("max_value", "negamax"):
            run = gt.trace(names[search], tree)
            assert (run.value, run.read) == (ours.value, ours.read)


def test_sss_star_does_jump_back_where_lesson_6_says():
    race = code_of("sss-star", "import", "race")["race"]
    assert gt.trace(gt.sss_star, race).read == tuple("ADGHBI")
