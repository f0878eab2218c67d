"""A widget does what it is asked, and nothing else."""

import pytest

import gametree as gt
from gametree import games


def type_in(entry, text):
    entry.hear([text], False, entry.serial, 0)


@pytest.mark.parametrize(
    "change",
    [
        lambda bench: setattr(bench.root, "value", gt.MIN),
        lambda bench: setattr(bench.search, "value", gt.minimax),
        lambda bench: setattr(bench.rule, "value", (">", "soft")),
        lambda bench: bench.tree_drawer.take_random(),
    ],
)
def test_a_typed_tree_is_kept_until_it_is_used(change):
    bench = gt.workbench()
    drawer = bench.tree_drawer
    drawer.typed.text = "((1 2) (3 4))"
    change(bench)
    assert drawer.typed.text == "((1 2) (3 4))"
    drawer.take_text()
    assert bench.tree.to_nested() == [[1, 2], [3, 4]]
    bench.history.undo()
    assert gt.tree(drawer.typed.text) == bench.tree


@pytest.mark.parametrize(
    ("text", "root", "value"),
    [
        ("[[1, 2], [3, 4]]", gt.MIN, 2),
        ("2x2: 1 2 3 4", gt.MIN, 2),
        ("max(min(1, 2), min(3, 4))", gt.MAX, 3),
    ],
)
def test_the_chosen_root_holds_unless_the_text_names_one(text, root, value):
    bench = gt.workbench()
    bench.root.value = gt.MIN
    bench.tree_drawer.typed.text = text
    bench.tree_drawer.take_text()
    assert (bench.root.value, bench.run.value) == (root, value)


def test_an_example_keeps_the_chosen_root():
    bench = gt.workbench()
    bench.root.value = gt.MIN
    bench.tree_drawer.example.value = "A tie"
    assert (bench.mover, len(bench.tree.leaves)) == (gt.MIN, 3)


def test_another_layout_keeps_the_step_and_the_predictions():
    bench = gt.workbench()
    bench.switch_view()
    bench.stepper.step, bench.stepper.answers = 5, {"4": "3"}
    bench.layout_choice.value = "graphviz"
    assert (bench.stepper.step, bench.stepper.answers) == (5, {"4": "3"})
    bench.search.value = gt.minimax
    assert (bench.stepper.step, bench.stepper.answers) == (0, {})


def test_a_click_in_the_strategy_checker_adds_to_what_is_typed():
    checker = gt.strategy_checker(gt.tree([[1, 2], [3, 4]]))
    type_in(checker.typed, "a")
    checker.toggle("B")
    assert (checker.chosen, checker.typed.text) == (("A", "B"), "A,B")


def test_a_click_on_what_is_already_chosen_wipes_nothing():
    explorer = gt.leaf_explorer(gt.tree([[1, 2], [3, 4]]), "A")
    explorer.slider.index = 0
    explorer.pick("A")
    assert explorer.slider.index == 0
    sorter = gt.game_sorter()
    sorter.boxes[2].value = True
    sorter.pick(0)
    assert sorter.boxes[2].value


def test_a_key_plays_only_a_move_of_that_name():
    ghost = gt.play(games.Ghost(["mist", "cat"]))
    ghost.key("z")
    assert ghost.state == "" and "“z” is not one of" in ghost.message.text
    ghost.key("M")
    assert ghost.state == "mi"
    board = gt.play(games.TicTacToe())
    board.key("a")
    assert (board.state, board.message.text) == (".........", "Your move.")
