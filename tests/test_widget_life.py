"""Every widget arrives whole, and leaves nothing behind when it is closed."""

import comm
import pytest
from ipywidgets.widgets.widget import _instances

import gametree as gt
from gametree import games
from gametree.widgets.component import Component

TREE = gt.tree([[3, 12], [2, 4]])


def stepping():
    bench = gt.workbench()
    for _ in range(3):
        bench.switch_view()
    return bench


def solved():
    exercise = gt.exercise("alpha-beta/first-cut")
    exercise.reveal()
    exercise.reply.toggle()
    return exercise


WIDGETS = {
    "stepper": lambda: gt.stepper(gt.trace(gt.minimax, TREE)),
    "workbench": gt.workbench,
    "workbench, stepping": stepping,
    "strategy_checker": lambda: gt.strategy_checker(TREE),
    "explore": lambda: gt.explore(lambda n: gt.tree([n, 1]), n=range(3)),
    "play": lambda: gt.play(games.TakeAway(5, 3)),
    "play, real-valued": lambda: gt.play(games.RealTakeAway(6, 3)),
    "play, Hypergame": lambda: gt.play(games.Hypergame()),
    "play, with dice": lambda: gt.play(games.Pig(), you="MIN"),
    "play, Monte Carlo": lambda: gt.play(games.TakeAway(5, 3), iterations=10),
    "leaf_explorer": lambda: gt.leaf_explorer(TREE),
    "evaluator_board": lambda: gt.evaluator_board("XO.X.O..."),
    "conspiracy_explorer": lambda: gt.conspiracy_explorer(TREE),
    "invariant_painter": lambda: gt.invariant_painter(games.TakeAway(3, 3)),
    "game_sorter": gt.game_sorter,
    "solver_board": lambda: gt.solver_board(games.ConnectFour(3, 3)),
    "exercise": solved,
    "practice": gt.practice,
    "progress": gt.progress,
}
each_widget = pytest.mark.parametrize("make", WIDGETS.values(), ids=WIDGETS)


@each_widget
def test_its_scripts_are_born_with_their_data(make, monkeypatch):
    born, create = {}, comm.create_comm

    def record(**arguments):
        made = create(**arguments)
        born[made.comm_id] = arguments["data"]["state"].get("data")
        return made

    monkeypatch.setattr(comm, "create_comm", record)
    assert make().model_id in born
    parts = {key: _instances.get(key) for key in born}
    data = {
        key: part.data for key, part in parts.items() if isinstance(part, Component)
    }
    assert any(data.values())
    assert {key: born[key] for key in data} == data


@each_widget
def test_closing_it_closes_its_parts(make):
    before = set(_instances)
    widget = make()
    assert widget.model_id in set(_instances) - before
    widget.close()
    assert [type(_instances[key]) for key in set(_instances) - before] == []
