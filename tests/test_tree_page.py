"""What tree.html is told to show for an address."""

import json
from urllib.parse import quote

import pytest
from test_pacman_tests import TIED

import gametree as gt
from gametree.browser.tree_page.answer import answer_to
from gametree.search.values import SEARCH_MENU

DICE = "max(chance(1/2: 8, 1/2: 2), chance(1/2: 0, 1/2: 9))"


def shown(tree, settings=""):
    return json.loads(answer_to(f"tree={quote(tree)}&{settings}"))


def sentences(answer):
    return [step["sentence"] for step in answer["film"]["steps"]]


@pytest.mark.parametrize("name", SEARCH_MENU)
def test_every_search_in_the_menu_runs_with_no_setting(name):
    tree = "payoffs: yes\n[(1, 2), (2, 1)]" if name == "maxn" else "[[1, -1], [1, 1]]"
    assert len(sentences(shown(tree, f"search={name}"))) > 1


@pytest.mark.parametrize(
    ("tree", "settings", "search", "options"),
    [
        ("[[10], [10, 0]]", "cut=>&colour=red", gt.alphabeta, {"cut": ">"}),
        ("[[3, 5], [2, 9]]", "fail=hard&watch=1", gt.alphabeta, {"fail": "hard"}),
        (TIED, "", gt.alphabeta, {"cut": ">"}),
        (DICE, "cut=>", gt.expectiminimax, {}),
        (DICE, "search=star1&bounds=0,+9", gt.star1, {"bounds": (0, 9)}),
        (
            "[[3, 5], 2]",
            "search=check_strategy&leaves=A",
            gt.check_strategy,
            {"leaves": "A"},
        ),
        (
            "[[3, 5], 2]",
            "search=best_strategy&player=min",
            gt.best_strategy,
            {"player": "min"},
        ),
    ],
)
def test_it_shows_the_run_that_python_would(tree, settings, search, options):
    answer, run = shown(tree, settings), gt.trace(search, gt.tree(tree), **options)
    assert sentences(answer) == [step.sentence for step in run.steps]
    assert answer["settings"]["search"] == search.__name__
    assert options.keys() <= answer["settings"].keys()


def test_a_tree_too_big_to_draw_is_refused():
    answer = shown("150x150: " + "1 " * 22_500)
    assert "film" not in answer and "20,000" in answer["refusal"]
