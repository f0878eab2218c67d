"""Predictions and found strategies outlive their widgets, and no key is lost."""

import json
from pathlib import Path

import gametree as gt
from gametree.notation.storage import write_json
from gametree.study.progress_file import merged, no_progress, read_progress
from gametree.study.record import FILE

TREE = gt.tree([[[4, 9], [7, 1]], [[2, 5], [8, 6]]])
RUN = gt.trace(gt.minimax, TREE)
FIRST, SECOND, *_ = (str(at) for at, step in enumerate(RUN.steps) if step.ask)


def test_predictions_are_kept_until_try_again():
    first = gt.stepper(RUN, predict=True)
    assert not Path(FILE).exists()
    first.answers = {FIRST: "4"}
    again = gt.stepper(gt.trace(gt.minimax, TREE), predict=True)
    assert (again.answers, again.step) == ({FIRST: "4"}, int(FIRST))
    assert gt.stepper(RUN).step == 0
    assert gt.stepper(gt.trace(gt.minimax, TREE.with_leaves({"A": 3}))).answers == {}
    assert gt.stepper(RUN, file=None).answers == {}
    again.answers = {SECOND: "7"}  # Try again and an answer, heard together
    assert gt.stepper(RUN).answers == {SECOND: "7"}
    again.answers = {}
    assert gt.stepper(RUN, predict=True).answers == {}


def test_one_stepper_undoes_no_answer_of_another():
    one, other = gt.stepper(RUN, predict=True), gt.stepper(RUN, predict=True)
    one.answers, other.answers = {FIRST: "9"}, {SECOND: "7"}
    assert gt.stepper(RUN).answers == {FIRST: "9", SECOND: "7"}


def test_loading_an_earlier_copy_loses_no_prediction():
    stepper = gt.stepper(RUN, predict=True)
    stepper.answers = {FIRST: "9"}
    earlier = read_progress(Path(FILE).read_bytes())
    stepper.answers = {FIRST: "9", SECOND: "7"}
    later = read_progress(Path(FILE).read_bytes())
    assert merged(later, earlier) == merged(earlier, later) == later


def test_loading_progress_joins_the_strategies_found_in_each():
    for file, leaves in {"one.json": "A,C", "other.json": "F,G"}.items():
        gt.strategy_checker(TREE, file=file).read(leaves)
    gt.progress(file="one.json").upload("other.json", Path("other.json").read_bytes())
    found = gt.strategy_checker(TREE, file="one.json").found
    assert list(map(str, found)) == ["A,C", "F,G"]


def test_checks_that_ask_the_same_are_told_apart():
    def check(tree, leaves):
        return gt.stepper(gt.trace(gt.check_strategy, gt.tree(tree), leaves=leaves))

    check([[1, 2], [3, 4]], "A,C").answers = {"2": "It breaks"}
    assert check([[1, 2], [3, 4]], "c a").answers
    assert check([[1, 2], [3, 4]], "A,D").answers == {}
    assert check([[1, 2], [3, 5]], "A,C").answers == {}


def test_an_arrow_in_the_workbench_skips_no_prediction():
    bench = gt.workbench(TREE, gt.minimax)
    bench.switch_view()
    bench.key("ArrowRight")
    bench.stepper.predict = True
    bench.key("ArrowRight")
    assert bench.stepper.step == 1


def test_answers_that_fit_no_question_are_passed_over():
    draft = {"0": ["4"], "x": [], FIRST: ["77"], SECOND: ["7"]}
    saved = no_progress() | {"exercises": {gt.stepper(RUN).name: {"draft": draft}}}
    Path(FILE).write_text(json.dumps(saved), encoding="utf-8")
    assert gt.stepper(RUN).answers == {SECOND: "7"}


def test_a_stepper_says_when_it_cannot_save():
    stepper = gt.stepper(RUN, predict=True, file="nowhere/progress.json")
    stepper.answers = {FIRST: "9"}
    assert "not being saved" in stepper.news


def test_found_strategies_are_kept_for_each_tree_and_player():
    def found(*arguments):
        return [row[0] for row in gt.strategy_checker(*arguments).table.data["rows"]]

    checker = gt.strategy_checker(TREE)
    for leaves in ("A,C", "A,B", "F,G"):
        checker.read(leaves)
    checker.solution_button.click()  # which finds nothing for the learner
    assert found(TREE) == ["A,C", "F,G"]
    assert found(TREE, gt.MIN) == found(TREE.mirrored()) == []
    checker.forget_button.click()
    assert found(TREE) == []


def test_keys_that_overtake_the_reply_go_to_the_leaf_that_was_clicked():
    bench = gt.workbench(TREE)
    for leaf, keys in {"A": ["4", "2"], "B": ["-", "7", "Backspace", "8"]}.items():
        bench.select(leaf)
        for key in [*keys, "Enter"]:
            bench.key(key)
    assert bench.tree == TREE.with_leaves({"A": 42, "B": -8})


def test_keys_that_overtake_the_reply_go_to_the_next_question():
    practice = gt.practice(seed=1, topics=["Minimax"])
    practice.start_exam()
    exam = practice.exam
    for key in ["4", "2", "Enter", "7", "Enter", "Enter"]:
        practice.key(key)
    assert exam.answers[0] == "42"
    assert "7" in str(exam.answers[1])


def test_a_resumed_exam_points_out_an_unreadable_box():
    practice = gt.practice(seed=1)
    practice.start_exam()
    practice.exam.quiz.form.hear(["4 or 5"], False, practice.exam.quiz.form.serial)
    resumed = gt.practice()
    resumed.start_exam()
    reply = resumed.exam.quiz.reply
    assert reply.layout.display != "none" and str(reply).startswith("Not marked.")
    resumed.exam.ask_to_finish()
    assert (
        "An unreadable answer to 1 question (1)." in resumed.exam.finishing.message.text
    )


def test_a_second_child_is_a_sibling_of_the_first():
    bench = gt.workbench([[3, 5], 2])
    bench.select("C")
    bench.add_child()
    bench.add_child()
    assert bench.tree.to_nested() == [[3, 5], [2, 0, 0]]


def test_keys_change_no_value_in_a_task_that_is_only_to_reorder():
    task = gt.ask("sss-star/catch-up")
    task.editor.select("A")
    for key in ("4", "2", "Enter"):
        task.editor.key(key)
    assert task.editor.tree == task.start
    cheat = write_json(task.start.with_leaves({"A": 42, "B": 17}))
    assert task.question.mark(cheat).status == "malformed"


def test_the_workbench_steps_through_what_its_boxes_say():
    bench = gt.workbench([3, 5], gt.check_strategy)
    bench.tree_drawer.typed.text = "[[1, 2], [3"
    bench.switch_view()
    assert bench.stepper is None and "column" in bench.message.text
    bench.tree_drawer.typed.text, bench.leaves.text = "[[1, 2], [3, 4]]", "C,D"
    bench.switch_view()
    assert bench.stepper.run.result.value == 3


def test_a_strategy_to_grow_may_be_typed_as_its_leaves():
    question = gt.ask("strategies/grow-a-strategy").question
    assert question.mark("I,J,M,N").status == "right"
    assert question.mark("A,B,I,J").status == "wrong"
